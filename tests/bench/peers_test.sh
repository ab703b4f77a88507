#!/bin/bash
# Peers that Debian does not package: absent by default, and run if a copy is named.
# shellcheck source=tests/tap.sh
source tests/tap.sh
sendlab=$BUILD/bin/sendlab

runs_beside_the_floor() {
    "$sendlab" run --quick --backends "$1" --out "$scratch/$1" \
        --workloads super,class-method,nil,cold,swizzle-1024,responds-negative,trace-plparse &&
        grep -q "^trace-plparse,$1,[a-z]*,memory,[1-9]" "$scratch/$1/summary.csv" &&
        grep -Eq '"sha256": "[0-9a-f]{64}"' "$scratch/$1/manifest.json"
}

for peer in libobjc2 objfw; do
    variable=${peer^^}_PREFIX
    check "$peer is listed as absent" \
        exits 0 "absent: set $variable" env -u "$variable" "$sendlab" list backends
    check "$peer is refused when its folder holds no copy" \
        exits 2 "$variable has no lib/" \
        env "$variable=$scratch" "$sendlab" run --backends "$peer" --out "$scratch/none"
    if [[ -n ${!variable:-} ]]; then
        check "$peer runs, and the manifest says which copy" runs_beside_the_floor "$peer"
    else
        skip "$peer runs" "$variable is not set"
    fi
done
finish
