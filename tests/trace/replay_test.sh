#!/bin/bash
# Replay, on each kind of site, against counts worked out from the traces.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
zoo=tests/trace/format-1/zoo
subjects=(floor/direct gcc/lookup hash/lookup hash/send pic/inline)

# ask SUBJECT/PATH TRACE OPERATION...: see bench/worker/protocol.h. The layout wraps around every pool.
ask() {
    {
        printf '{"op":"open","protocol":1,"workload":"%s","seed":1,"layout":65534}\n' "$2"
        printf '{"op":"%s"}\n' "${@:3}"
    } | "$BUILD/workers/$1-shared" --serve
}

# counted SUBJECT/PATH TRACE METRIC
counted() {
    ask "$1" "$2" census | sed -nE "s/.*\"$3\",\"value\":([0-9]+).*/\1/p"
}

timed_sends() {
    ask "$1" "$2" slice | sed -nE 's/^\{"sends":([0-9]+).*/\1/p'
}

# write_trace FILE AWK-STATEMENTS: A has a method -x, and B is its subclass.
write_trace() {
    awk 'BEGIN { print "sendlab-trace 1\nclass A\nmethod A -x\nclass B A"; '"$2"'; print "end" }' \
        >"$scratch/$1"
}

# B has a method of its own beside -x, so GCC gives it a private copy of that part of A's table.
write_trace inherited 'print "method B -y"
    for (lap = 0; lap < 3; lap++) print "send s B -x\nsend t B -y\nmethod A -x\nsend s B -x"'

# A class answers with the root's instance method, which changes, until it has one of its own.
write_trace root 'print "send s B +x\nmethod A -x\nsend s B +x\nmethod A -y\nsend s B +y"
    print "method A +y\nsend s B +y\nmethod A -y\nsend s B +y"'

replays() {
    ask "$1" "$2" census slice slice && ask "$1" "$2" slice
}
for subject in "${subjects[@]}"; do
    check "$subject replays the zoo" replays "$subject" $zoo.trace
    check "$subject sees an inherited method replaced" replays "$subject" "$scratch/inherited"
    check "$subject sees the root's methods from the class side" replays "$subject" "$scratch/root"
    check "$subject replays trace-ours-kvo" ask "$subject" traces/ours-kvo.trace slice
done

check "the census covers the whole trace" equal "$(counted hash/send $zoo.trace sends)" 20
check "a short trace that changes is timed twice over" equal \
    "$(timed_sends floor/direct $zoo.trace)" 40
write_trace long 'for (send = 0; send < 300000; send++) print "send s A -x"'
check "a long one is timed in 32 windows of 8,192" equal \
    "$(timed_sends floor/direct "$scratch/long")" 262144

write_trace one 'for (send = 0; send < 100; send++) print "send s A -x"'
write_trace hundred 'for (site = 0; site < 100; site++) print "send s" site " A -x"'
write_trace nil-one 'print "nil s -x"'
write_trace nil-three 'print "nil s -x\nnil t -x\nnil u -x"'
check "a site's code is counted once" equal "$(counted pic/inline "$scratch/hundred" code_bytes)" \
    $((100 * $(counted pic/inline "$scratch/one" code_bytes)))
check "each site has a cell of its own" equal \
    "$(counted pic/inline "$scratch/one" misses) $(counted pic/inline "$scratch/hundred" misses)" \
    "1 100"
check "a cell counts as memory" equal "$(counted pic/inline "$scratch/nil-three" bytes)" \
    $(($(counted pic/inline "$scratch/nil-one" bytes) + 2 * 32))
check "a cache in the class has none" equal "$(counted hash/send "$scratch/hundred" bytes)" \
    "$(counted hash/send "$scratch/one" bytes)"

# Changing -y flushes hash's cache of A, so -x misses again, but only if it is sent afterwards.
write_trace change-between 'print "send s A -x\nmethod A -y\nsend s A -x"'
write_trace change-after 'print "send s A -x\nsend s A -x\nmethod A -y"'
check "a change comes between the sends that it did" equal \
    "$(for name in between after; do counted hash/send "$scratch/change-$name" misses; done)" $'2\n1'

for sites in 100 250000; do
    write_trace "sites-$sites" "for (site = 0; site < $sites; site++)"'
        print (site % 10 ? "send" : site % 20 ? "super" : "responds"), "s" site, "B -x"'
done
for subject in "${subjects[@]}"; do
    check "$subject replays 250,000 sites" ask "$subject" "$scratch/sites-250000" census slice
done
check "19 in 20 of which have a cell, each its own" equal \
    "$(counted pic/inline "$scratch/sites-250000" misses)" \
    $(($(counted pic/inline "$scratch/sites-100" misses) + (250000 - 100) * 19 / 20))

run_zoo() {
    "$sendlab" run --quick --backends "$1" --paths lookup --workloads $zoo.txt --out "$scratch/run" "${@:2}"
}
check "run takes the text form" run_zoo hash
check "and names the workload after the file" grep '^zoo,hash,lookup,time,[0-9]' \
    "$scratch/run/summary.csv"
check "a stale hit fails the run" exits 1 "reached a wrong method" \
    run_zoo tests/broken/no-invalidation.c --unchecked

check "sites call through the PLT" grep -m1 '<objc_msg_lookup_super@plt>' \
    <(objdump --disassemble=replay_super_sites "$BUILD/workers/modules/lookup.so")
write_trace names 'print "responds 1 A -.cxx_destruct\nsend 2 A -x"'
SENDLAB_TRACE=1 run ask hash/lookup "$scratch/names" census
check "a selector with a shortcut keeps its name" grep -E '[ -]\.cxx_destruct' <<<"$stderr"
check "and no other does" contains "$stderr" '~x'

finish
