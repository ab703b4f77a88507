#!/bin/bash
# A run in the formats of Bencher and github-action-benchmark.
source tests/tap.sh
source tests/report/fixture.bash

begin_run "$scratch/run"
workload='my "log"'
row floor direct time 1.5 1.4 1.6 ns clock
row floor direct bytes 0 '' '' bytes exact
row hash send time 3 2.9 3.2 ns clock
row hash send time_vs_floor 2 1.9 2.25 ratio clock
row hash send instructions 14.5 '' '' count/send simulated
row hash send misses 0 '' '' count exact
row hash send hits 9 '' '' count exact
row gcc lookup bytes 123456789 '' '' bytes exact
row gcc lookup misses '' '' '' count exact 'a peer does not report its misses'
one_line() { tr -d '\n' <<<"$1" | sed -E 's/ {2,}//g'; }

run "$sendlab" report "$folder" --export bencher
check 'Bencher gets ratios with their intervals, and counts' equal "$status $(one_line "$stdout")" \
    '0 {"my \"log\"/hash:send": {"time_vs_floor": {"value": 2.0,"lower_value": 1.9,"upper_value": 2.25},'\
'"simulated_instructions": {"value": 14.5},"misses": {"value": 0.0}},'\
'"my \"log\"/gcc:lookup": {"bytes": {"value": 123456789.0}}}'
check 'an empty cell is named' contains "$stderr" \
    'left out misses (a peer does not report its misses): my "log"/gcc:lookup'
check "the run's folder is left alone" test ! -e "$folder/report.html"

run "$sendlab" report "$folder" --export github-action-benchmark --out "$scratch/new/out.json"
check '--out takes the place of standard output' equal "$status $stdout" '0 '
entries=$(one_line "$(<"$scratch/new/out.json")")
check 'the action gets a list, with intervals as ranges' contains "$entries" \
    '[{"name": "my \"log\"/hash:send time_vs_floor","unit": "ratio","value": 2.0,"range": "1.9 to 2.25","extra": "Test CPU"},'
check 'a count has no range' contains "$entries" '"unit": "bytes","value": 123456789.0,"extra": "Test CPU"}]'
check 'it has the same four figures' equal "$(grep -c '"name"' "$scratch/new/out.json")" 4

sed -i 's/"shared"/"static"/' "$folder/manifest.json"
check 'a static run has names of its own' exits 0 hash:send-static "$sendlab" report "$folder" --export bencher
check 'the run is not written over' exits 2 summary.csv \
    "$sendlab" report "$folder" --export bencher --out "$folder/summary.csv"
check 'an unknown format is refused' exits 2 'bencher or github' "$sendlab" report "$folder" --export csv
check "so are a paper's options" exits 2 'only with --out' "$sendlab" report "$folder" --export bencher --no-title

begin_run "$scratch/bare"
row hash send time 3 2.9 3.2 ns clock
check 'a run with nothing comparable is refused' exits 2 'no ratio or count' "$sendlab" report "$folder" --export bencher
finish
