#!/bin/bash
# One measure of memory: no way of taking it escapes, and it is not mixed with an older one.
# shellcheck source=tests/tap.sh
source tests/tap.sh
sendlab=$BUILD/bin/sendlab
ways=(malloc strdup sbrk shared syscall static)

# runtime NAME WAY: prints the word for tiny with that hoard.
runtime() {
    mkdir -p "$scratch/$2"
    cc -D_GNU_SOURCE -DHOARD="\"$2\"" -D"HOARD_$2" -fPIC -pthread -shared -Wl,-soname,libtiny.so,-z,now \
        tests/bench/hoard.c examples/tiny/tiny.c -o "$scratch/$2/libtiny.so"
    echo "$1=$scratch/$2/libtiny.so+examples/tiny/adapter.c"
}

# measure FOLDER BACKENDS
measure() {
    "$sendlab" run --quick --workloads monomorphic --backends "$2" --out "$scratch/$1"
}

# memory FOLDER BACKEND
memory() {
    awk -F, -v name="$2" '$2 == name && $4 == "memory" { print $5 }' "$scratch/$1/summary.csv"
}

words=$(runtime mine nothing)
for way in "${ways[@]}"; do
    words+=,$(runtime "by-$way" "$way")
done
check "runtimes are weighed" measure all "$words"
for way in "${ways[@]}"; do
    check "a mebibyte by $way counts as one" \
        equal "$(($(memory all "by-$way") - $(memory all mine)))" 1048576
done
check "a peer has no bytes" exits 1 "" grep ',mine,lookup,bytes,' "$scratch/all/summary.csv"

PADDING=$(printf '%9000s' '') run measure again "$(runtime mine nothing)"
check "the figure repeats" equal "$(memory again mine)" "$(memory all mine)"

# stored FOLDER SCRIPT: the second run's memory alone, edited by sed.
stored() {
    mkdir "$scratch/$1"
    cp "$scratch/again/manifest.json" "$scratch/$1"
    sed -nE -e 1p -e "/,mine,lookup,memory,/{$2;p}" "$scratch/again/summary.csv" >"$scratch/$1/summary.csv"
}
stored new ''
stored larger 's/,memory,/,memory,1/'
stored old 's/,memory,[0-9]+/,bytes,384/'
check "compare fails a peer whose memory grew" \
    exits 1 grew "$sendlab" compare "$scratch/new" "$scratch/larger"
check "heap growth is not set against memory" \
    exits 2 "not judged" "$sendlab" compare "$scratch/old" "$scratch/new"

check "an old run still reports" "$sendlab" report tests/bench/heap-growth --out "$scratch/report"
check "and says what its figures are" grep -rq 'a peer: heap growth' "$scratch/report"
finish
