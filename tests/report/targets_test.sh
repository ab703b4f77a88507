#!/usr/bin/env bash
# The table of targets follows from the samples.
. tests/tap.sh
. tests/report/fixture.bash

facts='"backends": [{"name": "gcc", "role": "peer"}, {"name": "objfw", "role": "peer"}],
"workloads": [{"name": "geomean-traces", "kind": "mean", "family": "geomean-traces"},
    {"name": "trace-a", "kind": "trace"}, {"name": "trace-b", "kind": "trace"},
    {"name": "cold", "family": "cold"}, {"name": "swizzle-32", "family": "swizzle", "parameter": "n", "value": 32},
    {"name": "swizzle-128", "family": "swizzle", "parameter": "n", "value": 128}]'

# traces BACKEND PATH BYTES RATIO
traces() {
    for workload in trace-a trace-b geomean-traces; do
        subject "$@"
    done
}

# against WORKLOAD RATIO...: hybrid's time, where gcc's is 1.
against() {
    workload=$1
    subject hybrid lookup 1 "${@:2}"
    subject gcc lookup 1 1
}

begin_run "$scratch/study/bench" "$facts"
traces floor direct '' 1
traces gcc lookup 900 2.5
traces objfw lookup 600 2
traces hash inline 100 1.2
traces hybrid inline 300 1.3
traces hybrid lookup 100 1.5
traces hash lookup 100 1.6
begin_run "$scratch/study/shelf" "$facts"
traces hybrid lookup 100 1.5
traces hybrid-c lookup 100 0.5
traces cuckoo lookup 100 1.25
begin_run "$scratch/study/changes" "$facts"
against cold 0.9 0.95 0.98 0.98 1.02 1.1
against swizzle-32 1.5
against swizzle-128 0.5

"$sendlab" targets "$scratch"/study/{bench,shelf,changes} >"$scratch/table"
says() {
    check "$1" has "$scratch/table" "$2"
}
says "a target is missed" '| 1.10× | hash / floor | 1.200× | missed |'
says "the fastest peer is the rival" '| 0.70× | hash / objfw | 0.600× | met |'
says "the best comes from the main run" '| 0.90× | hybrid / gcc | 0.600× | met |'
says "an absent peer is no verdict" 'libobjc2 | 0.70× | – | – | not measured |'
says "memory is the largest path's, against the smallest peer" '| hybrid / objfw | 0.500× | missed |'
says "a variant is a rival, and hybrid's twin is not" '| hybrid / cuckoo | 1.200× | missed |'
says "an interval that includes the limit is noise" '0.980× \[0.900, 1.100] | met, within noise |'
says "the worst rate decides" '| hybrid / gcc, swizzle-32 | 1.500× | missed |'

check "one run will do" exits 0 'hybrid / hash | 0.938×' "$sendlab" targets "$scratch/study/bench"
check "every pair is there for the paper, means too" \
    exits 0 geomean-traces,hybrid,lookup,hash,lookup,0.9375, "$sendlab" ratio "$scratch/study/bench"
mkdir -p "$scratch/build/bin" && ln -s "$sendlab" "$scratch/build/bin"
check "the paper names a missing run" \
    exits 2 'make study RUNS=classes' scripts/build-paper.sh "$scratch/build" "$scratch/study" true
sed -i 's/Test CPU/Other CPU/' "$scratch/study/shelf/manifest.json"
check "runs from two machines are refused" \
    exits 2 machine.cpu "$sendlab" targets "$scratch"/study/{bench,shelf,changes}
check "a missing typst is named, with the way to get it" \
    exits 2 'micromamba create' scripts/build-paper.sh "$BUILD" "$scratch/study" no-such-typst

# By all twelve sets hash is the best, at 1.0. The odd ones choose it, and the even ones give 2.0.
begin_run "$scratch/halved" "$facts, \"sets\": 12"
for workload in trace-a trace-b geomean-traces; do
    # shellcheck disable=SC2046 # Twelve samples.
    subject hash inline 1 $(printf '0.5 2 %.0s' {1..6})
    # shellcheck disable=SC2046
    subject pic inline 1 $(printf '1.5 %.0s' {1..12})
    # shellcheck disable=SC2046
    subject floor direct '' $(printf '1 %.0s' {1..12})
done
check 'the best is measured on sets that did not choose it' \
    exits 0 'hash / floor | 2.000×' "$sendlab" targets "$folder"

finish
