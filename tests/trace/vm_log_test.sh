#!/bin/bash
# Replay of a VM's log, against misses worked out by hand for the 16 entries of vm_cache.c.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
model=tests/trace/vm_cache.c

# log NAME 'EVENT CLASS CLASS-KEY SELECTOR SELECTOR-KEY'...
log() {
    {
        echo site,event,class,class_key,selector,selector_key
        printf '%s\n' "${@:2}" | awk -v OFS=, '{ print "s", $1, $2, $3, $4, $5 }'
    } | "$sendlab" convert --from csv - "$scratch/$1.trace" >/dev/null
}

# cells RUN WORKLOAD BACKEND-PATTERN METRIC: the value, low and high.
cells() {
    grep -E "^$2,$3,lookup,$4," "$scratch/$1/summary.csv" | cut -d, -f5-7
}

ax='send A 0 x 1'
log apart "$ax" 'send B 1 x 1' "$ax" 'send B 1 x 1'
log collide "$ax" 'send B 0x10 x 1' "$ax" 'send B 0x10 x 1'
log selectors "$ax" 'send A 0 y 17' "$ax" 'send A 0 z 2' "$ax"
log rekey "$ax" 'send B 1 x 1' 'send B 16 x 1' "$ax"
log missing "$ax" 'missing A 0 y 17' 'missing A 0 y 17' 'missing A 0 y 17' "$ax"
log unfilled "$ax" 'change B 1 y 2' "$ax" 'change B 1' "$ax" 'send B 1 y 2'
log free "$ax" 'send B 1 x 1' 'free B 1' "$ax" 'send B 1 x 1' 'send B 1 x 1'
log added 'missing A 0 y 2' 'change A 0 y 2' 'send A 0 y 2' 'send A 0 y 2'
logs=(apart collide selectors rekey missing unfilled free added)
traces=$(printf "$scratch/%s.trace," "${logs[@]}")

check "a model counts the logs" "$sendlab" run --exact --explain --paths lookup --unchecked \
    --backends "$model,${model}[KEEPS_FAILURES=1]" --workloads "${traces%,}" --out "$scratch/model"
misses() {
    equal "$(cells model "$1" vm_cache misses) $(cells model "$1" 'vm_cache\[.*\]' misses)" "$2,, ${3:-$2},,"
}
check "with one count and no range" misses apart 2
check "class keys collide as the VM's did" misses collide 4
check "so do selector keys" misses selectors 4
check "a class moves with its key" misses rekey 4
check "a failure misses each time, or takes an entry" misses missing 4 3
check "and its misses are a kind apart" equal \
    "$(cells model missing 'vm_cache[^,]*' uncacheable_misses | xargs)" '3,, 1,,'
check "a kept failure gives way to the method" misses added 2
check "a change to a class with no fill is heard" misses unfilled 4
check "a free is told from a change" misses free 3
check "and detaches the class and its metaclass" equal "$(cells model free vm_cache own_detached)" 2,,
check "each lookup is one probe" equal "$(cells model missing vm_cache own_probes)" 5,,

refused() {
    "$sendlab" run --exact --paths lookup --unchecked --backends $model \
        --workloads "$scratch/$1.trace" --out "$scratch/$1"
}
log zero 'send A 1 x 0'
check "a selector key of 0 is refused" exits 2 "'x' has the key 0" refused zero

# Long enough to be condensed, with every kind of event in every window.
awk 'BEGIN {
    print "site,event,class,class_key,selector,selector_key,superclass"
    for (lap = 0; lap < 300; lap++) {
        for (n = 0; n < 1000; n++)
            printf "s%d,send,C%d,%d,m%d,%d,Root\n", n % 5, n % 7, n % 7 + (n % 7 == 3) * 8 * lap, n % 11, n % 11 + 1
        print "s,missing,C2,2,none,99,\ns,change,C1,1,m1,2,\ns,change,C2,2,,,\ns,free,C4,4,,,"
    }
}' | "$sendlab" convert --from csv - "$scratch/long.trace" >/dev/null
check "every sort of subject times those events, warm and cold, with the checksum holding" \
    "$sendlab" run --quick --cold --sets 2 --unchecked --paths lookup,inline \
    --backends "gcc,hash,pic,$model" --workloads "$scratch/long.trace" --out "$scratch/timed"

# 12 selectors of one class, and one selector of 12 classes, among the model's 16 entries.
for name in m C; do
    awk -v name=$name 'BEGIN {
        print "site,class,selector"
        for (n = 0; n < 600; n++) print "s," (name == "C" ? "C" n % 12 ",m" : "C,m" n % 12 "\ns,D,m" n % 5)
    }' | "$sendlab" convert --from csv - "$scratch/bare-$name.trace" >/dev/null
done
count_bare() {
    "$sendlab" run --exact --paths lookup --unchecked --backends "hash,global-direct[ENTRIES=16]" \
        --workloads "$scratch/bare-m.trace,$scratch/bare-C.trace" --out "$scratch/$1"
}
is_range() {
    awk -F, '{ exit !($2 <= $1 && $1 <= $3 && $2 < $3) }' <<<"$(cells bare "$1" 'global-direct[^,]*' misses)"
}
run count_bare bare
check "without keys, a run prints a range" grep -E 'global-direct.* [0-9]+ \[[0-9]+, [0-9]+\]' <<<"$stdout"
check "over the places of selectors" is_range bare-m
check "and of classes' versions" is_range bare-C
check "which is one number where no place matters" equal "$(cells bare bare-C hash misses)" 12,12,12
count_bare again &>/dev/null
check "and repeats" equal "$(grep ,misses, "$scratch/again/summary.csv")" \
    "$(grep ,misses, "$scratch/bare/summary.csv")"

finish
