#!/bin/bash
# examples/backend.c is short, and passes `sendlab check` with the hash that the manual gives it.
# shellcheck source=tests/tap.sh
source tests/tap.sh

check 'the example is under 100 lines' test "$(wc -l <examples/backend.c)" -lt 100

new_hash=$(grep '^    return key \*' docs/writing-a-backend.md)
sed "s/^    return key;/$new_hash/" examples/backend.c >"$scratch/mine.c"
check 'its hash can be changed as the manual says' grep -F 'return key *' "$scratch/mine.c"
check '... and it passes' exits 0 'mine passed' "$BUILD/bin/sendlab" check --quick "$scratch/mine.c"

check 'so does the eager example' exits 0 'eager passed' "$BUILD/bin/sendlab" check --quick examples/eager.c
check "so does a model of a VM's cache whose sites rebind themselves" exits 0 'rebinding passed' \
    "$BUILD/bin/sendlab" check --quick tests/variants/rebinding/rebinding.c

sed 's/\.reach = SENDLAB_OWN_CLASS//' examples/backend.c >"$scratch/old.c"
check 'a file that states no reach is told what to add' exits 2 'add .reach = SENDLAB_OWN_CLASS' \
    "$BUILD/bin/sendlab" check --quick "$scratch/old.c"
finish
