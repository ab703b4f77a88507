#!/bin/bash
# `sendlab sweep`, and shards.
source tests/cli/support.sh
write_trace "$scratch/short.txt" 100
write_trace "$scratch/long.txt" 400

sweep() {
    "$sendlab" sweep "${brief[@]}" --workloads "$scratch/short.txt" --out "$scratch/grid" "$@"
}

check 'a grid has a point for each combination' exits 0 'hash: 4 points' \
    sweep hash --vary FIRST_SLOTS=4,64 --vary growth --beside gcc
small=$(cell grid 'short,hash[FIRST_SLOTS=4 GROWTH=REHASH],lookup,bytes')
large=$(cell grid 'short,hash[FIRST_SLOTS=64 GROWTH=REHASH],lookup,bytes')
check 'the values reach the cache: 60 more buckets of 16 bytes in 2 classes' \
    equal $((large - small)) 1920
check 'a point is paired with what is beside it' \
    test -n "$(cell grid 'short,hash[FIRST_SLOTS=4 GROWTH=DISCARD],lookup,time_vs_gcc')"
check 'there is a miss-ratio curve' test -s "$scratch/grid/plots/misses-FIRST_SLOTS-short.svg"
check 'and a Pareto front' grep -q Pareto "$scratch/grid/plots/memory-short.svg"
check "without --vary, each parameter of a user's file is varied alone" \
    exits 0 'ballast: 3 points' sweep tests/cli/ballast.c
small=$(cell grid 'short,ballast[BALLAST=1000],lookup,bytes')
large=$(cell grid 'short,ballast[BALLAST=2000],lookup,bytes')
check 'over its declared values' equal $((large - small)) 1000

sweep tests/cli/ballast.c --vary BALLAST=1000,123456789 --vm-seconds 1000 >"$scratch/printed" 2>&1
check "each point's misses are printed" grep -qE '^ *ballast\[BALLAST=1000\] .* 100 +[0-9.]+ kB' "$scratch/printed"
check "so is the choice's worth" grep -qF 'all 100 lookups of short, from cold' "$scratch/printed"
check 'against the point that has the defaults' \
    grep -qF '"reference": "ballast[BALLAST=123456789]"' "$scratch/grid/manifest.json"
worth() { measure worth --backends hash --vm-seconds 1 "$@"; }
check "a VM's time with two traces" exits 2 'names short, long' worth --workloads "$scratch/short.txt,$scratch/long.txt"
check 'with none' exits 2 'names none' worth --workloads nil
check 'with no timing' exits 2 '--exact takes none' worth --workloads "$scratch/short.txt" --exact
check 'in a shard' exits 2 '--shard divides' worth --workloads "$scratch/short.txt" --shard 1/2

check "a point has one name, in a sweep and in a run" measure point --exact --paths lookup \
    --backends 'hash[first_slots=64,GROWTH=rehash],tests/cli/ballast.c[BALLAST=2000]' \
    --workloads "$scratch/short.txt" --versus 'tests/cli/ballast.c[BALLAST=2000]'
check 'and the same figures' equal "$(cell point 'short,ballast[BALLAST=2000],lookup,bytes')" "$large"
check 'whatever the letter case' test -n "$(cell point 'short,hash[FIRST_SLOTS=64 GROWTH=REHASH],lookup,bytes')"
point() { measure point --exact --paths lookup --workloads nil --backends "$1"; }
check 'a setting with no value' exits 2 NAME=VALUE point 'hash[GROWTH]'
check 'one that is given twice' exits 2 twice point 'hash[GROWTH=REHASH growth=DISCARD]'
check 'none at all' exits 2 'sets no parameter' point 'hash[]'
printf '%s\n' '#undef SENDLAB_SET_BALLAST' '#include "tests/cli/ballast.c"' >"$scratch/fixed.c"
check 'one that the file overrides' exits 2 'sets BALLAST itself' point "$scratch/fixed.c"'[BALLAST=1000]'

check 'a misspelt parameter' exits 2 'nearest: LOAD_PERCENT' sweep hash --vary LOAD_PERCNT
check 'a value that is no constant' exits 2 'whole numbers' sweep hash --vary LOAD_PERCENT=0.5
check "a value that the back end refuses" exits 2 'power of two' sweep hash --vary FIRST_SLOTS=3
check 'too many points' exits 2 'over 256 points' sweep hash --vary "LOAD_PERCENT=$(seq -s, 257)"
check 'a peer' exits 2 'no source to vary' sweep gcc

options=(--backends hash --paths lookup --workloads "$scratch/short.txt,$scratch/long.txt,nil")
exact_rows() { grep ',exact,' "$scratch/$1/summary.csv" | sort; }
row_names() { cut -d, -f1-4 "$scratch/$1/summary.csv" | sort; }
merge() { (cd "$scratch" && "$sendlab" merge "$@" --out joined); }

run measure whole "${options[@]}"
for shard in 1 2 3 4; do
    check "shard $shard of 4, for 3 workloads" measure "s$shard" "${options[@]}" --shard $shard/4
done
check 'the shards merge' merge s4 s3 s2 s1
check "into the whole run's rows, means included" equal "$(row_names joined)" "$(row_names whole)"
check 'and its exact figures' equal "$(exact_rows joined)" "$(exact_rows whole)"
check 'a missing shard is a finding' exits 1 'shard 2/4 is missing' merge s1 s3 s4
check 'a shard given twice is refused' exits 2 'a second time' merge s1 s2 s3 s4 s1
run measure s4 "${options[@]}" --workloads super --shard 4/4
check 'so is one of other workloads' exits 2 'different lists' merge s1 s2 s3 s4
run measure s4 "${options[@]}" --backends gcc --shard 4/4
check 'or other back ends' exits 2 'differ in their back ends' merge s1 s2 s3 s4
finish
