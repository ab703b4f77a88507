#!/bin/bash
# Precision, time limits, and what a run keeps when it is cut short. No time is asserted.
source tests/cli/support.sh

subjects=(--backends hash --paths lookup --rounds 2 --slice 0.01)
out=$scratch/out journal=$scratch/.out.unfinished
# Without gnuplot no time goes on plots.
mkdir "$scratch/bin" && printf '#!/bin/sh\nexit 1\n' >"$scratch/bin/gnuplot" && chmod +x "$scratch/bin/gnuplot"
PATH=$scratch/bin:$PATH
take() { "$sendlab" run "${subjects[@]}" --workloads monomorphic --out "$out" "$@"; }
sets() { grep -c '"set":[1-9]' "$out/sets.jsonl"; }

check '--exact prints the counts' exits 0 misses take --exact
check 'and has them' equal "$(cell out monomorphic,hash,lookup,misses)" 1
check 'but no time' equal "$(grep -c ,clock, "$out/summary.csv")" 0

check 'a time limit ends a run, which says how far it got' \
    exits 0 'Precision: there are too few sets' take --precision 0.01 --time-limit 0.001
check 'after one set' equal "$(sets)" 1
first=$(grep '"set":1,' "$out/sets.jsonl")
check 'a finished run can be resumed' exits 0 'from 1 finished set' take --precision 100 --resume
check 'a loose precision is reached' contains "$stdout" 'the median ratio is within'
check 'but not before the least number of sets' test "$(sets)" -ge 16
check 'of which the first is the earlier one' equal "$(grep '"set":1,' "$out/sets.jsonl")" "$first"
check 'and the counts and the memory were each taken once' equal "$(grep -c '"set":0,' "$out/sets.jsonl")" 2
check '--sets fixes the schedule' take --precision 100 --sets 2
check 'whatever the precision' equal "$(sets)" 2
check 'another seed is not resumed' exits 2 'seed differs' take --resume --seed 2
check 'nor other workloads' exits 2 'the workload nil differs' take --resume --workloads nil
check 'nor other subjects' exits 2 'the subject gcc:lookup differs' take --resume --backends gcc
check 'nor on another CPU' exits 2 '--cpu differs' take --resume --cpu 60000
check 'and that cost nothing' equal "$(sets) $(find "$scratch" -name '*.unfinished')" '2 '

lines_in_journal() { wc -l <"$journal"; }
# cut_short SIGNAL LINES: ends an endless run once its journal has that many lines.
cut_short() {
    set -m # Or a job in the background would ignore SIGINT.
    "$sendlab" run "${subjects[@]}" --workloads monomorphic --out "$out" --sets 10000 "${@:3}" 2>"$scratch/said" &
    local -r command=$!
    set +m
    until [[ -e $journal ]] && (($(lines_in_journal) >= $2)); do
        kill -0 $command || return 1
        sleep 0.02
    done
    exits 2 'another sendlab is writing' "$sendlab" merge tests/cli/format-1 --out "$scratch/../${scratch##*/}/out/"
    local -r refused=$?
    kill "-$1" $command
    wait $command
    return $refused
}
check 'a second command cannot take the folder' cut_short INT 6
check 'an interrupt says how to go on' grep -F -- --resume "$scratch/said"
check 'and leaves the earlier results' equal "$(sets)" 2
check 'a resumed run can be killed in turn' cut_short KILL $(($(lines_in_journal) + 2)) --resume
finished=$(($(lines_in_journal) - 3))
kept=$(sed -n "4,$((finished + 3))p" "$journal")
printf '{"workload":"monom' >>"$journal"
check 'even in the middle of a line' exits 0 "from $finished finished sets" take --resume --sets $((finished + 1))
check 'every finished set is in the result' equal "$(sed -n "3,$((finished + 2))p" "$out/sets.jsonl")" "$kept"
check 'with one more' equal "$(sets)" $((finished + 1))
check 'and the journal is gone' test ! -e "$journal"

without_room() (trap '' XFSZ && ulimit -f 3 && take --resume --sets $((finished + 2)))
check 'a resumed run that finds no room fails' exits 2 'cannot write' without_room
check 'and loses no set' exits 0 "from $((finished + 1)) finished sets" take --resume --sets $((finished + 2))

# The page is over 4 kB, and the files of the measurements are not.
on_a_full_disk() (trap '' XFSZ && ulimit -f 4 && take --sets 1 --counters task_clock)
check 'a report that cannot be written is an error' exits 2 report.html on_a_full_disk
check 'that leaves the measurements' equal "$(sets)" 1
finish
