#!/usr/bin/env bash
# What the terminal and the page say to use, and how much they say is at stake.
. tests/tap.sh
. tests/report/fixture.bash

# A tree of its own, so that the stored study is the test's.
tree=$scratch/tree
mkdir -p "$tree/include/sendlab"
touch "$tree/Makefile" "$tree/include/sendlab/backend.h"
cp "$sendlab" "$tree"

readonly listed='"backends": [{"name": "gcc", "role": "peer"},
    {"name": "fast", "summary": "writes <code>"}, {"name": "scan", "summary": "has no cache"},
    {"name": "site", "probes": {"inline": "assembly"}},
    {"name": "lean", "probes": {"inline": "C"}}, {"name": "wide", "probes": {"inline": "C"}}],
    "workloads": [{"name": "trace-plparse", "kind": "trace", "hash": "ours"}, {"name": "program-plparse", "kind": "program"}]'

# replayed BACKEND PATH BYTES CODE RATIO, where the floor takes 1 ns.
replayed() {
    subject "$1" "$2" "$3" "$5"
    row "$1" "$2" time "$5" '' '' ns clock
    row "$1" "$2" code_bytes "$4" '' '' bytes exact
    row "$1" "$2" sends 10000000 '' '' count exact
}

add_trace() {
    workload=trace-plparse
    replayed floor direct '' 1000 1
    replayed fast lookup 9000 1000 2
    row fast lookup stub_bytes 4000 '' '' bytes exact
    replayed lean lookup 3000 1000 3
    replayed scan lookup 10 1000 30
    replayed gcc lookup '' 1000 4
    replayed site inline 5000 8000 1.2
    replayed wide inline 7000 2000 1.5
    replayed lean inline 3000 9000 1.52
}

# add_program RATIO MS: those of `fast`, where `lean` takes 0.8 of gcc's time, which is 100 ms.
add_program() {
    workload=program-plparse
    row gcc lookup cpu_time 125 '' '' ms clock
    row lean lookup cpu_time 100 '' '' ms clock
    row fast lookup cpu_time "$2" '' '' ms clock
    sampled lean lookup cpu_time_vs_gcc 0.8 0.8 0.8 0.8 0.8 0.8
    sampled fast lookup cpu_time_vs_gcc "$1" "$1" "$1" "$1" "$1" "$1"
}

# Leaves the terminal's words in $said, on one line.
said=$scratch/said
advise() {
    "$tree/sendlab" merge "$1" --out "$scratch/out" 2>&1 | tr -s '\n ' ' ' >"$said"
}

begin_run "$scratch/replay" "$listed"
add_trace
advise "$folder"
check "the terminal opens with the advice, and describes a back end where it first names it" \
    grep -q '^For unmodified programs (the lookup path), use fast (writes <code>)\.' "$said"
check "and there alone" equal "$(grep -o 'writes <code>' "$said" | wc -l)" 1
check "one that only the table names is described beneath it" has "$said" 'scan: has no cache'
check "the page says the same" has "$scratch/out/report.html" \
    'For unmodified programs (the lookup path), use fast (writes &lt;code&gt;).'
check "the cost includes generated code" has "$said" '9 kB of dispatch data and 5 kB of code'
check "the lead is over the next and the peer" has "$said" '33% less time than lean, and 50% less time than gcc'
check "with no whole program, the stake is unknown" has "$said" "50% less time than gcc. - How much of a whole program's time is at stake is unknown."
check "a rebuilt program may have assembly" has "$said" 'inline path), use site inline.'
check "an interpreter may not, and of a tie it gets the least data" has "$said" 'in C, inline), use lean.'
check "the terminal ends with the choices" has "$said" \
    'In short, use fast for unmodified programs; site inline for programs that can be rebuilt; lean for'
check "a tie is called one" has "$said" 'It ties with wide, which is no smaller.'

begin_run "$scratch/noisy" "$listed"
workload=trace-plparse
replayed floor direct '' 1000 1
replayed fast lookup 9000 1000 2
replayed wide lookup 7000 1000 2.01
sampled lean lookup time_vs_floor 1.9 2.05 2.1 2.1 2.15 2.3
row lean lookup bytes 10 '' '' bytes exact
advise "$folder"
check "one that seems 5% slower is not advised because its interval is wide" has "$said" 'lookup path), use wide.'
check "nor said to tie" has "$said" 'It ties with fast (writes <code>), which is no smaller.'
check "it is the runner-up, with its doubt" has "$said" 'It takes 5% less time than lean, which may be noise.'
check "the page's findings do not call it a tie either" has "$scratch/out/report.html" 'ties with wide<'
check "and the doubt names it, though it is not second" has "$said" 'fast and lean on the lookup path are neither'

begin_run "$scratch/precise" "$listed"
replayed floor direct '' 1000 1
replayed fast lookup 9000 1000 2
sampled lean lookup time_vs_floor 2.03 2.04 2.05 2.05 2.06 2.07
row lean lookup bytes 10 '' '' bytes exact
advise "$folder"
check "a narrow interval that reaches 2% is a tie" has "$said" 'lookup path), use lean.'

begin_run "$tree/results/reference/programs" "$listed"
add_trace
add_program 0.808 101
advise "$scratch/replay"
check "whole programs overrule replay" has "$said" 'use lean. - It takes 3.00 ns a send'
check "and say so" has "$said" 'It ties in whole programs with fast'
check "the estimate is sends times the saving" has "$said" \
    "about 10.0% of a whole program's time, by the sends and CPU times in the stored study"
check "the measurement is beside it" has "$said" 'fast takes 1.01 of the time of lean'
check "what rebuilding buys" has "$said" '0.40 of the time on lean unmodified, and a whole program an estimated 0.82'

begin_run "$scratch/namesake" "${listed/ours/theirs}"
add_trace
advise "$folder"
check "the study says nothing of another trace that has the name of its own" lacks "$said" 'stored study'

begin_run "$scratch/both" "$listed"
add_trace
add_program 0.72 90
advise "$folder"
check "a run's own programs come before the study's" has "$said" \
    'Measured in this run, on 1 whole program of about 90.0 ms, fast takes 0.90 of the time of lean'
check "and may confirm the leader" has "$said" 'lookup path), use fast'

# Each path has a build of gcc's of its own, so the ratios to those do not rank the paths.
begin_run "$tree/results/reference/paths" "$listed"
workload=program-plparse
for figures in 'lean lookup 100 0.8' 'site inline 90 0.9' 'lean inline 99 0.99' 'gcc inline 100 1'; do
    read -r backend path time ratio <<<"$figures"
    sampled "$backend" "$path" cpu_time "$time" "$time" "$time" "$time" "$time" "$time"
    sampled "$backend" "$path" cpu_time_vs_gcc "$ratio" "$ratio" "$ratio" "$ratio" "$ratio" "$ratio"
done
advise "$scratch/replay"
check "rebuilt programs are set against unmodified ones by their times" has "$said" \
    'In the stored study, a whole program takes 0.90 of its time on lean unmodified.'

begin_run "$tree/results/reference/paths" "$listed"
for backend in site lean gcc; do
    sampled "$backend" inline cpu_time 100 100 100 100 100 100
    sampled "$backend" inline cpu_time_vs_gcc 1 1 1 1 1 1
done
begin_run "$scratch/close" "$listed"
workload=trace-plparse
replayed floor direct '' 1000 1
replayed site inline 1000 1000 1.2
replayed wide inline 7000 2000 1.21
replayed lean inline 3000 9000 1.52
advise "$folder"
check "one that ran no whole program is not said to tie in them" has "$said" \
    'It ties, in whole programs or else in replay, with wide inline and lean inline'

finish
