#!/bin/bash
# `sendlab run`, end to end.
source tests/cli/support.sh

label="<b>it's\`touch ran\` =1+1"
write_trace "$scratch/$label.txt" 100
write_trace "$scratch/longer.txt" 400
mkdir "$scratch/my caches" && cp tests/cli/ballast.c "$scratch/my caches/mine.c"

check "a user's file runs beside a back end and a peer" exits 0 'x gcc' measure first --sets 6 \
    --backends "hash,linear,$scratch/my caches/mine.c,gcc" --paths lookup --versus hash \
    --workloads "monomorphic,resolver,$scratch/$label.txt,$scratch/longer.txt"
for file in manifest.json samples.csv report.html plots/time-monomorphic.svg; do
    check "it leaves $file" test -s "$scratch/first/$file"
done
check 'a label stays text' test ! -e ran -a ! -e "$scratch/first/ran"
front_end_bytes=$(cell first monomorphic,linear,lookup,bytes)
check 'a metric that the first subject lacks is present and exact' \
    equal "$(cell first monomorphic,mine,lookup,bytes)" $((front_end_bytes + 123456789))
check "and the floor's cell is empty, with the reason" \
    equal "$(cell first monomorphic,floor,direct,bytes 5,10)" ',the floor looks nothing up'
check 'every send is counted' equal "$(cell first "$label,mine,lookup,misses")" 100
check 'a cache misses once for each class' equal "$(cell first longer,hash,lookup,misses)" 2
for metric in time time_vs_floor time_vs_gcc time_vs_hash; do
    check "the mean of the traces has $metric, with an interval" grep -qE \
        "^geomean-traces,mine,lookup,$metric(,[0-9.]+){3}," "$scratch/first/summary.csv"
done
check 'each set is a sample' \
    equal "$(grep -c ^longer,mine,lookup,time_vs_floor, "$scratch/first/samples.csv")" 6

faulty() {
    printf '#define SENDLAB_SET_FAULT ~, %s\n#include "mine.c"\n' "$1" >"$scratch/my caches/bad.c"
    measure first --backends "$scratch/my caches/bad.c" --paths lookup --workloads "$2" --unchecked
}
cp -R "$scratch/first" "$scratch/before"
check 'a wrong IMP fails the run' exits 1 'reached a wrong method' faulty WRONG_IMP poly-cyclic-4
check 'and on a trace' exits 1 'reached a wrong method' faulty WRONG_IMP "$scratch/longer.txt"
check 'so does a crash' exits 1 'bad (lookup) on monomorphic: the worker crashed' \
    faulty CRASH monomorphic
check "a compiler's message names the user's file" exits 2 'my caches/bad.c:' faulty TYPO monomorphic

is_alive() { grep -qs '^State:.[^Z]' "/proc/$1/status"; }

# The slices are so long that the run cannot end first.
interrupt() {
    set -m # Or a job in the background would ignore SIGINT.
    "$sendlab" run --backends hash --paths lookup --workloads monomorphic --slice 1000 \
        --out "$scratch/first" 2>"$scratch/progress" &
    local -r command=$!
    set +m
    local workers=() worker
    until grep -q Timing "$scratch/progress" && ((${#workers[@]} >= 2)); do
        is_alive $command || return 1
        sleep 0.05
        read -ra workers <"/proc/$command/task/$command/children"
    done
    kill "-$1" $command
    wait $command
    equal "$(kill -l $?)" "$1" || return 1
    for worker in "${workers[@]}"; do
        for _ in {1..600}; do
            is_alive "$worker" || break
            sleep 0.05
        done
        ! is_alive "$worker" || return 1
    done
}
for signal in INT TERM KILL; do
    : >"$scratch/progress"
    check "SIG$signal leaves no worker behind" interrupt $signal
done
check 'none of those touched the earlier results' diff -r "$scratch/before" "$scratch/first"
check 'or left anything beside them' equal "$(find "$scratch" -name 'first.*')" ''

check 'both linkages run together' measure both --backends hash --paths lookup --link both \
    --workloads monomorphic --versus hash:lookup
check 'and are paired' test -n "$(cell both monomorphic,hash,lookup-static,time_vs_hash:lookup)"
check 'too few sets give no interval, and say so' equal \
    "$(cell both monomorphic,floor,direct,time 6,7,10 | sed 's/"on a busy core; \(.*\)"/\1/')" ',,an interval needs 6 sets'

check '--explain counts' exits 0 'kinds of miss' measure why --backends hash --paths lookup \
    --workloads "$scratch/longer.txt" --explain
check 'its hits' equal "$(cell why longer,hash,lookup,hits)" 398
check 'and its cold misses' equal "$(cell why longer,hash,lookup,cold_misses)" 2

sed '/^method/d' "$scratch/longer.txt" >"$scratch/lost.txt"
check 'a trace whose sends find no method draws a warning' exits 0 '100% of its sends find no method' \
    measure lost --exact --backends hash --paths lookup --workloads "$scratch/lost.txt"
check "each language's traces have a mean of their own" measure languages --exact --backends hash \
    --paths lookup --workloads ruby-traces,trace-plparse
check 'and stay out of the first' equal "$(grep -o '^geomean[^,]*' "$scratch/languages/summary.csv" | sort -u)" \
    geomean-ruby-traces

check 'the bound runs' measure bound --backends bound --workloads "nil,$scratch/longer.txt"
check 'on traces alone' equal "$(grep ',bound,direct,time_vs_floor,[0-9]' "$scratch/bound/summary.csv" | cut -d, -f1)" longer

check 'and says so elsewhere' equal "$(cell bound nil,bound,direct,time 5,10)" ',the bound is for traces only'
check 'a word takes one path, with either sign' measure words --exact --workloads nil --backends hash/send,hash:lookup,pic \
    --paths lookup
check 'whatever --paths says' equal "$(grep -o '^nil,hash,[a-z]*,bytes' "$scratch/words/summary.csv" | wc -l)" 2
check 'a back end that --paths leaves out has a row with the reason' grep -q '^nil,pic,inline,time,,.*--paths' \
    "$scratch/words/summary.csv"
check 'and the page does not list it as measured' grep -q 'Not measured: --paths' "$scratch/words/report.html"

check 'a trace is timed from cold and under pressure' measure harder --backends hash,gcc --paths lookup \
    --workloads trace-ours-kvo --cold --pressure 0,4
for way in cold pressure-0 pressure-4; do
    check "as $way" test -n "$(cell harder "trace-ours-kvo-$way,hash,lookup,time_vs_gcc")"
done
check 'with a hash of its own' equal "$(grep '"hash": ' "$scratch/harder/manifest.json" | sort -u | wc -l)" 3
check 'and a plot of the ranking' test -s "$scratch/harder/plots/curve-trace-ours-kvo-pressure-cost.svg"

refused() { exits 2 "$1" measure none --backends hash --paths lookup --workloads nil "${@:2}"; }
check 'a back end that matches nothing' refused 'nearest: vtable' --backends vtabel
check 'a workload that matches nothing' refused 'nearest: trace-unar' --workloads trace-unra
check 'a path that matches nothing' refused 'nearest: inline' --paths inlined
check 'a counter that matches nothing' refused cycels --counters cycels
check 'a baseline that is not in the run' refused 'in this run named' --versus gcc
check 'or not on that path' refused 'on that path' --versus hash:send
check 'filters that leave nothing' exits 2 'none of these' measure none --backends gcc --paths send
check 'a path that a back end lacks' refused 'does not run on the send path' --backends pic/send
check 'an absent peer' refused OBJFW_PREFIX --backends objfw
check 'a file that is not a trace' refused LICENSE --workloads ./LICENSE
check 'a missing trace' refused 'No such file' --workloads ./absent.trace
check 'a misspelt option' refused 'nearest: --quick' --qiuck
check 'spaces between names' refused 'put commas' gcc
check 'a shard past the last' refused 'from 1 to 2' --shard 3/2
check 'an odd number of rounds' refused 'must be even' --rounds 3
check 'a CPU that is not there' refused 'CPU 60000' --cpu 60000
check 'no destination' exits 2 '--out DIR' "$sendlab" run
check 'no refusal made a folder' test ! -e "$scratch/none"

for list in backends:hash workloads:trace-unar counters:cycles; do
    check "list ${list%:*} puts the name first" grep -q "^${list#*:} " <("$sendlab" list "${list%:*}")
done
run "$sendlab" list parameters hash
check 'list parameters gives a default that is a number' contains "$stdout" '32 (default 4)'
check 'and one that is an enumerator' contains "$stdout" 'ALIGNED (default PACKED)'
finish
