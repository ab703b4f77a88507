#!/bin/bash
# The counters in a report: net of the floor, labelled if simulated, and never a cause unmeasured.
# shellcheck source=tests/tap.sh
source tests/tap.sh
# shellcheck source=tests/report/fixture.bash
source tests/report/fixture.bash

# counted SOURCE METRIC FLOOR QUICK SLOW [NOTE]
counted() {
    row floor direct "$2" "$3" '' '' count/send "$1" "${6:-}"
    row quick send "$2" "$4" '' '' count/send "$1" "${6:-}"
    row slow send "$2" "$5" '' '' count/send "$1" "${6:-}"
}
timed() {
    workload=$1
    subject floor direct 0 1
    subject quick send 100 2
    subject slow send 100 3
}
traces='"workloads": [{"name": "trace-a", "kind": "trace"}, {"name": "trace-b", "kind": "trace"},
    {"name": "trace-c", "kind": "trace"}, {"name": "geomean-traces", "kind": "mean"}]'

begin_run "$scratch/pmu" "$traces"
timed geomean-traces
for extra in 1 2 6; do
    timed "trace-$(tr 126 abc <<<"$extra")"
    counted pmu cycles 10 $((20 + extra)) 40
    counted pmu instructions 5 15 14
    counted pmu branch_misses 0.1 0.2 0.5
    counted pmu l1_misses 0.25 0.25 0.5
    counted simulated data_cache_misses 1 7 9
done
check 'a run with a PMU' "$sendlab" report "$folder"
check 'has the mean of all four' grep -E 'quick .*\| +13.0 +\| +10.0 +\| +0.100 +\| +0.000 +\|$' "$folder/tables/tables.md"
check 'in a plot too' draws "$folder/plots/counters-geomean-traces.svg" 0.400
check 'and the largest saving as the reason' has "$folder/report.html" 'it saves most in branch misses'

begin_run "$scratch/simulated" "$traces"
for name in geomean-traces trace-b trace-c trace-a; do timed "$name"; done
counted pmu cycles '' '' '' 'no PMU'
counted simulated instructions 5 15 14
counted simulated data_cache_misses 0.1 0.3 0.2
check 'a run without' "$sendlab" report "$folder"
check 'names the one trace, and labels the counts' has "$folder/report.html" \
    'On trace-a, net of the floor, a send by quick takes 10.0 simulated instructions'
check 'and gives no reason that they do not bear out' has "$folder/report.html" 'do not explain the lead'
check 'the plot is named for that trace, and labelled' draws "$folder/plots/counters-trace-a.svg" 'simulated instructions'
check 'the page says what is lacking' has "$folder/report.html" 'No hardware counts (no PMU). To get them: use a'

begin_run "$scratch/slight" "$traces"
timed trace-a
counted simulated instructions 5 23 24.5
check 'a run in which the leader saves a little' "$sendlab" report "$folder" --brief
check 'does not explain a third of the time by a thirteenth of the instructions' \
    has "$folder/report.html" 'do not explain the lead'

measure() { "$sendlab" run --stand-in --sets 1 --rounds 2 --backends hash --paths send --workloads super,nil "$@"; }
run measure --out "$scratch/real"
if contains "$stdout" 'No hardware counts'; then
    check 'callgrind stands in' grep -E 'path +simulated instructions +simulated L1 misses' <<<"$stdout"
    check 'on one workload' equal "$(grep -c 'hash,send,instructions,[0-9]' "$scratch/real/summary.csv")" 1
    mkdir "$scratch/bin"
    printf '#!/bin/sh\necho broken >&2\nexit 1\n' >"$scratch/bin/valgrind"
    chmod +x "$scratch/bin/valgrind"
    PATH=$scratch/bin:$PATH check 'or the line says why not' \
        exits 0 'Nor are there simulated ones (valgrind failed: broken)' measure --out "$scratch/none"
    "$sendlab" compare "$scratch/none" "$scratch/none" &>"$scratch/verdict"
    check 'compare does not miss what only stood in' lacks "$scratch/verdict" valgrind
else
    check "the PMU's counts are shown" grep -E 'path +cycles +instructions' <<<"$stdout"
fi

run "$sendlab" run --cold --sets 1 --rounds 2 --backends hash --paths send --workloads trace-plparse --out "$scratch/cold"
check 'a cold trace says why it has no counts' grep -- '-cold,hash,send,cycles,,.*cold only once' "$scratch/cold/summary.csv"
finish
