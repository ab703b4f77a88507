#!/usr/bin/env bash
# What a choice is worth to a VM, from made-up times. A nanosecond in each of 50 million lookups is
# 0.05 s. The sets differ far more than the subjects, so only pairing gives these intervals.
. tests/tap.sh
. tests/report/fixture.bash

trace=vm

# timed BACKEND PATH NANOSECONDS...
timed() {
    workload=$trace
    subject "$1" "$2" 1000 1
    sampled "$1" "$2" time 1 1 1 1 1 1
    row "$1" "$2" sends 50000000 '' '' count exact
    workload=$trace-cold
    sampled "$1" "$2" time_vs_floor "${@:3}"
    sampled "$1" "$2" time "${@:3}"
}

# made_up SECONDS [MEMBERS]
made_up() {
    begin_run "$scratch/$trace" \
        '"vm": {"seconds": '"$1"', "trace": "'"$trace"'", "reference": "old", "path": "inline"}'"${2:+, $2}"
    timed floor direct 1 1 1 1 1 1
    timed new inline 10 20 30 40 50 60
    timed old inline 11 22 32 42 52 63
    timed bad inline 18 28 38 48 58 72
}

says() {
    "$sendlab" report "$folder" >/dev/null && sed "s/&apos;/'/g; s/&#39;/'/g" "$folder/report.html" | grep -qF -- "$1"
}

made_up 2
check 'the saving is that from cold, over all lookups' says \
    "the reference (old on inline), new on inline saves 5.00% of the VM's time (2.00 ns a send; 95% interval 2.50% to 7.50%)"
check 'the slowest is the other yardstick' has "$folder/report.html" '(bad on inline), new on inline saves 20.0%'
check 'it is called an estimate' has "$folder/report.html" 'an estimate from replay: all 50000000 lookups'
check 'and not called small' lacks "$folder/report.html" 'under 1%'
rm "$folder/samples.csv"
check 'without samples there is no figure' says 'new on inline has no figure: samples.csv lacks their samples'
check 'and no unpaired one stands in' lacks "$folder/report.html" 'ns a send;'

made_up 100
check 'a small choice is called so' says 'The whole choice is worth under 1%'
made_up 50
check 'but not for certain, if the interval passes 1%' says 'cannot rule out more'
made_up 0.1
check 'a time that cannot be right is questioned' says 'more than the whole run'
made_up 2 '"tuning": {"winner": "bad", "path": "inline"}'
check "tune's winner may lose from cold" says "bad on inline costs 15.0% of the VM's time (6.00 ns a send; 95% interval 15.0% to 22.5%)"

trace=second
made_up 4
trace=third
made_up 8 '"tuning": {"winner": "bad", "path": "inline"}'
"$sendlab" merge "$scratch"/{second,third} --out "$scratch/two" >/dev/null 2>&1
folder=$scratch/three
"$sendlab" merge "$scratch"/{vm,two} --out "$folder" >/dev/null 2>&1
check 'merged runs keep their own seconds' says 'bad on inline costs 15.0%'
check 'and their own winners' says 'new on inline saves 2.50%'
check 'through a second merge' says 'bad on inline costs 3.75%'
finish
