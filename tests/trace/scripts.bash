# shellcheck shell=bash
# What the tests of the recorders for interpreters share.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
trace="$scratch/a trace"

record() {
    rm -f "$trace"
    "$sendlab" record --out "$trace" "$@"
}

as_text() {
    "$sendlab" convert --to text "$trace" "$scratch/text" && cat "$scratch/text"
}

# reached SELECTORS: a pattern.
reached() {
    as_text | awk -v wanted="$1" -f tests/trace/reached.awk
}

# Methods are numbered in order of appearance, by whatever follows the owner and the selector.
numbered() {
    awk '{ if (!($0 in number)) number[$0] = ++count; print $1, $2, number[$0] }'
}

# A worker fails if a send reaches another body than the trace gives.
replays_on() {
    printf '{"op":"open","protocol":1,"workload":"%s","seed":1,"layout":1}\n{"op":"census"}\n' \
        "$trace" | "$BUILD/workers/$1-shared" --serve | grep '"sends"'
}

# check_zoo INTERPRETER SCRIPT
check_zoo() {
    run record -- "$@"
    local -r printed=$stdout notices=$stderr
    check "the zoo prints what it does unrecorded" equal "$printed" "$("$@")"
    check "and record has nothing to warn of" equal "$(grep -cv 'recorded [0-9]' <<<"$notices")" 0
    check "each send in the trace reaches the method that the interpreter ran" equal \
        "$(reached 'speak|walk|make' | numbered)" "$(numbered <<<"$printed")"
    for subject in gcc/lookup hash/send pic/inline; do
        check "and so does each that $subject replays" replays_on $subject
    done
}

# Owners are left out, for the script's have no names.
follows_shuffle() {
    run record -- "$@"
    ((status == 0)) && equal "$(grep -v 'recorded [0-9]' <<<"$stderr")" '' && equal \
        "$(reached 'speak|walk|make' | awk '{ print "-", $2, $3 }' | numbered)" \
        "$(awk '{ print "-", $0 }' <<<"$stdout" | numbered)"
}

# check_shuffles INTERPRETER SCRIPT
check_shuffles() {
    for seed in $(seq "${SHUFFLES:-3}"); do
        check "the trace follows random changes, with seed $seed" follows_shuffle "$@" "$seed"
    done
}

# check_ending WHAT STATUS COMMAND...: the command sends `ping` three times before it ends.
check_ending() {
    check "a program that $1 gives its status" exits "$2" "recorded" record -- "${@:3}"
    check "and is recorded up to its end" equal "$(reached ping | wc -l)" 3
}
