#!/bin/bash
# `sendlab explain` names what differs between two caches that differ in one known thing.
source tests/cli/support.sh
explain() { "$sendlab" explain --exact --unchecked --out "$scratch/why" "$@"; }

adds_up() {
    local metric sum=0
    for metric in hits misses nil_sends answered_elsewhere; do
        sum=$((sum + $(cell why "$1,$metric")))
    done
    equal $sum "$(cell why "$1,sends")"
}

check 'a load factor' exits 0 'difference is in entries examined' \
    explain 'hash[LOAD_PERCENT=90]' 'hash[LOAD_PERCENT=25]'
check "every send of a real trace is in one column" adds_up 'trace-plparse,hash[LOAD_PERCENT=90],lookup'
check 'the page has the probe lengths' grep -q 'plots/probes-trace-plparse.svg' "$scratch/why/report.html"

# One site sees A and B in turn, 100 times each. Another sends to nil, and a third asks in vain.
{
    printf '%s\n' 'sendlab-trace 1' 'class A' 'class B' 'method A -one' 'method B -one'
    for _ in {1..100}; do
        printf '%s\n' 'send both A -one' 'send both B -one' 'nil quiet -one' 'responds asking A -two'
    done
    echo end
} >"$scratch/calls.txt"
check 'entries at the site' exits 0 'difference is in sends answered at the site' \
    explain 'pic[ENTRIES=1]' pic --workloads "$scratch/calls.txt"
check 'and the site that has too few' grep -E '^ +site +both +100% +-99 ' <<<"$stdout"
check 'each send is where it belongs' equal \
    "$(for metric in site_hits hits misses nil_sends answered_elsewhere; do cell why "calls,pic,inline,$metric"; done | xargs)" \
    '198 198 3 100 99'

sed -e 's/^    return key;/    __asm__ volatile("nop\\n nop\\n nop\\n nop\\n nop");\n&/' \
    -e 's/^enum { FIRST_SLOTS.*/&\nSENDLAB_COUNTER(fills, "Entries added");/' \
    -e 's/^    table->count += .*/    SENDLAB_COUNT(fills);\n&/' examples/backend.c >"$scratch/padded.c"
if command -v valgrind >/dev/null; then
    check 'instructions in the probe' exits 0 'difference is in instructions' \
        explain "$scratch/padded.c" examples/backend.c --workloads "$scratch/calls.txt"
    check 'simulated figures say so' grep -E '^ +data cache lines touched .* simulated' <<<"$stdout"
    check "a back end's own counter" equal "$(cell why calls,padded,lookup,own_fills)" 2
else
    skip 'instructions in the probe' 'needs valgrind'
fi

check 'one subject' exits 2 'two back ends' explain hash
check 'the same one twice' exits 2 'same subject' explain hash hash:lookup
check 'a path that one lacks' exits 2 'does not run on that path' explain pic:lookup hash
finish
