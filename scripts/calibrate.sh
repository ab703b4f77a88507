#!/usr/bin/env bash
# Measures the gate and the intervals against changes whose truth is known (docs/gate.md, "Calibration").
#
# Each step's verdicts are kept under build/calibration/, so a second call goes on from where the
# first stopped, on the commit that the first found at HEAD.
#
#   CALIBRATE_SECONDS=N   start no step after N seconds
#   CALIBRATE_PHASES=...  run only some of: exact size repeat coverage
set -euo pipefail
cd "$(dirname "$0")/.."

readonly state=build/calibration sendlab=build/calibration/trees/base/build/bin/sendlab
readonly pairs=20 exact=3
# The row that is slowed down. Its entry point serves no other timed row.
readonly workload=trace-plparse backend=hash path=lookup entry=objc_msg_lookup
readonly row=$workload,$backend,$path
readonly target=1.03 sizing_sets=400 pilot_added=4

# Like masking a tag out of the receiver, it adds a cycle to the chain of loads. It is short, since the
# cost leaps once the hit path spills into another cache line.
case $(uname -m) in
aarch64) readonly instruction='add x0, x0, 0' ;;
*) readonly instruction='and %rdi, %rdi' ;;
esac

# copy NAME ADDED: the commit in a folder of its own, with that many instructions added to $entry.
copy() {
    local -r tree=$state/trees/$1 assembly=asm/$(uname -m) commit=$(<"$state/commit")
    if [[ ! -d $tree ]]; then
        mkdir -p "$tree.partial"
        git archive "$commit" | tar -xm -C "$tree.partial"
        echo 0 >"$tree.partial/added"
        mv "$tree.partial" "$tree"
    fi
    (($2 == $(<"$tree/added"))) && return
    local -r patch="#ifdef ADDED\n.ifc \\\\name,$entry\n.rept ADDED\n$instruction\n.endr\n.endif\n#endif"
    git show "$commit:./$assembly/entry.inc" | sed "/\.cfi_startproc/a $patch" \
        >"$tree/$assembly/entry.inc"
    git show "$commit:./$assembly/$backend.S" | sed "1i #define ADDED $2" \
        >"$tree/$assembly/$backend.S"
    echo "$2" >"$tree/added"
}

fail_with() {
    cat "$1" >&2
    exit 2
}

# step NAME TREE OPTION...: one run of the gate, unless its verdicts are there already.
step() {
    local -r name=$1 tree=$2 start=$SECONDS
    [[ -e $state/$name.csv ]] && return
    if ((SECONDS >= ${CALIBRATE_SECONDS:-SECONDS + 1})); then
        echo "Stopped before $name; 'make calibrate' goes on from there." >&2
        exit 0
    fi
    "$sendlab" gate --base "$state/trees/base" --new "$state/trees/$tree" --csv "$state/$name.csv" \
        "${@:3}" >"$state/$name.log" 2>&1 || [[ -e $state/$name.csv ]] ||
        fail_with "$state/$name.log"
    echo "$name,$((SECONDS - start))" >>"$state/seconds"
    echo "$name: $(tail -n 1 "$state/$name.log") $((SECONDS - start)) s" >&2
}

# With so large a least effect, the gate stops at the sets that it is given.
measure_row() {
    sed 's/^time-percent.*/time-percent = 100/' "$state/trees/base/gate.ini" >"$state/sizing.ini"
    step "$1" slowed --thresholds "$state/sizing.ini" --only time --workloads "$workload" --backends "$backend/$path" --sets "$2"
}

# Counts repeat, so a few runs on the changed back end tell as much as many would.
phase_exact() {
    copy longer 1
    for ((run = 1; run <= exact; run++)); do
        step "exact-identical-$run" twin --only exact --backends "$backend"
        step "exact-longer-$run" longer --only exact --backends "$backend"
    done
}

# A pilot says how many instructions come to the target, and that many are sized in a run of their own.
# Another is added for as long as they fall short.
phase_size() {
    [[ ! -e $state/identical-1.csv ]] || return 0
    [[ -e $state/pilot.csv ]] || copy slowed "$pilot_added"
    measure_row pilot "$sizing_sets"
    copy slowed "$(awk -F, -v target="$target" -v added="$pilot_added" \
        'NR == 2 { printf "%.0f", added * (target - 1) / (($9 > 1.005) ? $9 - 1 : 0.005) }' "$state/pilot.csv")"
    measure_row size "$sizing_sets"
    while awk -F, -v target="$target" 'NR == 2 { exit $9 >= target }' "$state/size.csv"; do
        rm "$state/size.csv"
        copy slowed $(($(<"$state/trees/slowed/added") + 1))
        measure_row size "$sizing_sets"
    done
}

# The two kinds take turns, so that both meet the same weather. In both, any row but the slowed one
# that gives another status than 0 is a false alarm.
phase_repeat() {
    [[ -e $state/size.csv ]] || phase_size
    for ((run = 1; run <= pairs; run++)); do
        step "identical-$((2 * run - 1))" twin --only time --seed $((2 * run - 1))
        step "identical-$((2 * run))" twin --only time --seed $((2 * run))
        step "slowed-$run" slowed --only time --seed "$run"
    done
}

# Two copies of one back end, on two paths and 50 workloads, stopping at a precision as a run does.
phase_coverage() {
    [[ -e $state/coverage.txt ]] && return
    cp "$state/trees/base/impls/hash.c" "$state/one.c"
    cp "$state/trees/base/impls/hash.c" "$state/other.c"
    # Not --names: it builds nothing, so it knows no workloads where no other phase has run.
    local -r workloads=$("$sendlab" list workloads | cut -d' ' -f1 | grep -vE '^(program|threads|class|trace-.*-)' |
        head -n 50 | paste -sd,)
    "$sendlab" run --backends "$state/one.c,$state/other.c" --workloads "$workloads" --versus other --unchecked \
        --precision 3 --rounds 8 --time-limit 150 --out "$state/coverage" >"$state/coverage.log" 2>&1 ||
        fail_with "$state/coverage.log"
    awk -F, '$2 == "one" && $4 == "time_vs_other" && $1 !~ /^geomean/ && $6 != "" { rows++; held += $6 <= 1 && 1 <= $7 }
        END { printf "A subject against itself: the 95%% interval held 1 in %d of %d comparisons\n", held, rows }' \
        "$state/coverage/summary.csv" >"$state/coverage.txt"
}

mkdir -p "$state"
[[ -s $state/commit ]] || git rev-parse HEAD >"$state/commit"
echo "Calibrating $(<"$state/commit"); remove $state to start again." >&2
copy base 0
copy twin 0
make --silent -C "$state/trees/base" build/bin/sendlab >/dev/null
for phase in ${CALIBRATE_PHASES:-exact size repeat coverage}; do
    "phase_$phase"
done
[[ ! -e $state/coverage.txt ]] || cat "$state/coverage.txt"
[[ ! -e $state/exact-longer-1.csv && ! -e $state/size.csv ]] ||
    awk -F, -v row="$row" -v added="$(cat "$state/trees/slowed/added" 2>/dev/null)" \
    -f scripts/calibrate.awk "$state/seconds" "$state"/*.csv
