#!/bin/bash
# What `sendlab` reports of a back end that patches, and that its parameters take effect.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh
source tests/patch/support.bash

sendlab=$BUILD/bin/sendlab

# cell FOLDER PART-OF-NAME METRIC COLUMN
cell() {
    awk -F, -v name="$2" -v metric="$3" -v column="$4" \
        'index($2, name) && $4 == metric { print $column }' "$scratch/$1/summary.csv"
}

# share_is FOLDER PART-OF-NAME LEAST MOST
share_is() {
    awk -v share="$(cell "$1" "$2" stub_share 5)" -v least="$3" -v most="$4" \
        'BEGIN { print share; exit !(share != "" && share >= least && share <= most) }'
}

check 'a sweep varies the policy' "$sendlab" sweep patch --vary THRESHOLD=8 --vary ENTRIES=2,4 \
    --vary OVERFLOW --workloads poly-cyclic-4 --paths lookup --exact --out "$scratch/sweep"
check 'four entries answer four classes' share_is sweep 'ENTRIES=4 OVERFLOW=DROP_STUB' 1 1
check 'two answer half of them' share_is sweep 'ENTRIES=2 OVERFLOW=KEEP_STUB' 0.5 0.5
check 'or none, if a megamorphic site drops its stub' share_is sweep 'ENTRIES=2 OVERFLOW=DROP_STUB' 0 0

# No site here sends enough in one pass to be patched.
run "$sendlab" run --backends patch --paths lookup --workloads working-set-256 --exact --out "$scratch/warm"
check 'the figures describe the warm sites that are timed' equal "$(cell warm patch sites_patched 5)" 64
check 'and a pass through them' share_is warm patch 0.75 1

# Replay has 16,384 sites of its own, and copies them for the rest.
awk 'BEGIN { print "sendlab-trace 1\nclass A\nmethod A -x"
    for (send = 0; send < 220000; send++) print "send", send < 20000 ? send : "busy", "A -x"
    print "end" }' >"$scratch/late.txt"
run "$sendlab" run --backends patch --paths lookup --workloads "$scratch/late.txt" --exact --out "$scratch/late"
check 'a busy site is patched, however many came before it' equal "$(cell late patch sites_patched 5)" 1

says_why() {
    SENDLAB_PATCH=off "$sendlab" run --backends patch,hash --paths lookup --workloads monomorphic \
        --quick --rounds 2 --out "$scratch/off" &&
        equal "$(cell off patch time 5)" '' && contains "$(cell off patch time 10)" 'cannot patch'
}
check 'a row that cannot be patched is empty, and says why' says_why

# patched_sites FILE: as a run of that back end reports them.
patched_sites() {
    "$sendlab" run --backends "$1" --unchecked --paths lookup --workloads monomorphic --exact \
        --out "${1%.c}" >/dev/null 2>&1 && echo "[$(cell "$(basename "$1" .c)" "$(basename "$1" .c)" sites_patched 4)]"
}
{ echo '/* Unlike <sendlab/patching.h>. */' && cat examples/backend.c; } >"$scratch/mentions.c"
check 'a comment does not change how a back end links' equal "$(patched_sites "$scratch/mentions.c")" '[]'
echo '#include <sendlab/patching.h>' >"$scratch/local.h"
sed 's,<sendlab/patching.h>,"local.h",' impls/patch.c >"$scratch/indirect.c"
check 'a header of its own does' equal "$(patched_sites "$scratch/indirect.c")" '[sites_patched]'
finish
