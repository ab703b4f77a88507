#!/bin/bash
# `sendlab tune`. Memory decides every winner here, so no time is asserted.
source tests/cli/support.sh
write_trace "$scratch/calls.txt" 800
tune() { "$sendlab" tune "${brief[@]}" --unchecked --workloads "$scratch/calls.txt" --out "$scratch/best" "$@"; }

run measure sizes --exact --unchecked --paths lookup --workloads "$scratch/calls.txt" \
    --backends 'tests/cli/ballast.c[BALLAST=1000]'
least=$(cell sizes 'calls,ballast[BALLAST=1000],lookup,bytes')
check "a user's file is varied, and only one point fits" exits 0 'The winner of 3 tried is ballast[BALLAST=1000] on lookup.' \
    tune --backends tests/cli/ballast.c --max-bytes "$least"
check 'it is confirmed on half of the sends' equal "$(cell best 'calls-held-out,floor,direct,sends')" 400
check 'and on all' equal "$(cell best 'calls,floor,direct,sends')" 800
check 'with a byte less, nothing fits' exits 2 'nothing that was tried' \
    tune --backends tests/cli/ballast.c --max-bytes $((least - 1))

check 'one that always misses is pruned, with its points' exits 0 'is hash[' tune tests/cli/ballast.c \
    --backends 'hash[FIRST_SLOTS=4 LOAD_PERCENT=75 KEYS=DENSE HASH=IDENTITY]'
check 'and is not in the last run' equal "$(grep -c ballast "$scratch/best/summary.csv")" 0

check 'a default is not tried as a point' exits 0 'The winner of 5 tried' tune --backends vtable
check 'so it cannot be named as one' equal "$(grep -cF 'PAGE_SLOTS=128' "$scratch/best/summary.csv")" 0

run "$sendlab" tune --backends linear --workloads "$scratch/calls.txt" --time-limit 0.001 --out "$scratch/best"
check 'what the search spends of the limit is not spent again' \
    grep -qE '"time_limit_seconds": 0\.0,?$' "$scratch/best/manifest.json"

interpreter() { tune --for interpreter "$@"; }
check 'an interpreter is told which kind won' exits 0 'on inline, a global cache.' \
    interpreter --backends tests/cli/ballast.c --max-bytes "$least"
interpreter --vm-seconds 1000 --backends linear,pic,binary >"$scratch/kinds" 2>&1
check 'the worth is that of the whole trace, and of no half' grep -qF 'all 800 lookups of calls, from cold' "$scratch/kinds"
check 'the first that was named is the reference' grep -qF '"reference": "linear"' "$scratch/best/manifest.json"
# A site cache in assembly gives way to its twin.
for line in 'linear +search with no cache' 'pic-c.* site cache' 'binary +class cache'; do
    check "the fastest of each kind is a finalist: $line" grep -qE "$line" "$scratch/kinds"
done
check 'an interpreter patches no code' exits 2 'patches machine code' interpreter --backends patch
check 'and has one path' exits 2 'inline path' interpreter --backends hash --paths lookup
check 'however another is named' exits 2 'inline path' interpreter --backends hash/send

check 'a workload that is no trace' exits 2 'needs traces' tune --backends hash --workloads nil
check 'a peer' exits 2 'nothing to tune' tune --backends gcc
check 'a path that none has' exits 2 'none of these' tune --backends tests/cli/ballast.c --paths send
finish
