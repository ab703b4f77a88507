#!/bin/bash
# What the emulated PMU counts reaches the report. The guest's sends take 2, 6 and 16 instructions,
# at two cycles each. The arguments are boot_guest.sh's.
# shellcheck source=tests/tap.sh
source tests/tap.sh
# shellcheck source=tests/report/fixture.bash
source tests/report/fixture.bash

begin_run "$scratch/run" '"workloads": [{"name": "trace-a", "kind": "trace"}]'
workload=trace-a
subject floor direct 0 1
subject quick send 100 3
subject slow send 100 8
while read -r _ _ backend path metric value; do
    row "$backend" "$path" "$metric" "$value" '' '' count/send pmu
done < <(tests/bench/boot_guest.sh "$@" | grep '^# row ')

run "$sendlab" merge "$folder" --out "$scratch/merged"
check 'the terminal has cycles and instructions, net of the floor' grep -E 'quick +send +8.0 +4.0$' <<<"$stdout$stderr"
check 'and neither simulates nor misses a PMU' equal "$(grep -E 'simulated|No hardware' <<<"$stdout")" ''
check 'the report' "$sendlab" report "$folder"
check 'its table' grep -E 'slow .*\| +28.0 +\| +14.0 +\|' "$folder/tables/tables.md"
check 'its plot' draws "$folder/plots/counters-trace-a.svg" 28.0
check 'its reason' has "$folder/report.html" '4.0 instructions against 14.0; of these it saves most in instructions'
finish
