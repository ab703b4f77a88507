#!/bin/bash
# From one log, the model in examples/interpreter/ gets the interpreter's own misses at any size.
# shellcheck source=tests/cli/support.sh
source tests/cli/support.sh

example=examples/interpreter
interpret() { "$scratch/interpreter" "$1" "$example/zoo.script"; }

check 'the interpreter builds' cc -std=c99 -I include "$example/interpreter.c" -o "$scratch/interpreter"
VM_LOG=$scratch/zoo.csv check 'it runs its script' exits 0 'sum 47805' interpret 8
check 'its log has each kind of event' equal "$(cut -d, -f1 "$scratch/zoo.csv" | sort -u | xargs)" \
    'change event free missing send'
check 'the log imports' "$sendlab" convert "$scratch/zoo.csv" "$scratch/zoo.trace"
check 'the model is swept' "$sendlab" sweep "$example/model.c" --vary ENTRIES=4,8,16 --exact --unchecked \
    --workloads "$scratch/zoo.trace" --out "$scratch/sizes"
for entries in 4 8 16; do
    check "both miss as often with $entries entries" equal \
        "misses $(cell sizes "zoo,model[ENTRIES=$entries],lookup,misses")" "$(interpret "$entries" | grep misses)"
done
finish
