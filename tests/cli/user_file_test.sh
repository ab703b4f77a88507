#!/bin/bash
# A user's file is checked once for each content, and may have assembly beside it.
source tests/cli/support.sh
write_trace "$scratch/short.txt" 100
exact() { measure out --exact --workloads "$scratch/short.txt" "$@"; }

# The comment makes the contents new, whatever earlier runs of this test have checked.
{ echo "/* $scratch */" && echo '#include "cache.h"'; } >"$scratch/mine.c"
cp impls/vtable.c "$scratch/cache.h"
cp "asm/$(uname -m)/vtable.S" "$scratch/mine.S"
check 'a new file is checked' exits 0 'Checking mine' exact --backends "$scratch/mine.c" --paths send
check 'its assembly gives it the send path' equal "$(cell out short,mine,send,misses)" 2
digest() { grep -A9 '"name": "mine"' "$scratch/out/manifest.json" | grep -E '"sha256": "[0-9a-f]{64}"'; }
first=$(digest)
run exact --backends "$scratch/mine.c" --paths send
check 'the same contents are not checked again' equal "$status $(grep -c Checking <<<"$stderr")" '0 0'

echo '/* Another header. */' >>"$scratch/cache.h"
exact --backends "$scratch/mine.c" --paths send --unchecked >/dev/null 2>&1
check "the manifest's hash covers the header" test -n "$first" -a "$(digest)" != "$first"

rm "$scratch/mine.S"
sed 's/, .invalidate = invalidate//' examples/backend.c >"$scratch/cache.h"
touch -d 2001-01-01 "$scratch/cache.h"
check 'a header that stops invalidating is caught, whatever its date' exits 1 'wrong result' \
    exact --backends "$scratch/mine.c" --paths lookup
check 'it is measured with --unchecked, and the report says so' exits 0 'without being tested' \
    exact --backends "$scratch/mine.c" --paths lookup --unchecked
check 'without assembly there is no send path' exits 2 'none of these' \
    exact --backends "$scratch/mine.c" --paths send

printf '%s\n' 'sendlab-trace 1' 'class A' 'class B A' 'method A -one' 'method A -two' 'method B -two' \
    'send here B -one' 'send here B -two' end >"$scratch/short.txt"
check "a hook can list a class's methods" exact --backends examples/eager.c --paths lookup
check 'so one miss fills them all' equal "$(cell out short,eager,lookup,misses)" 1
finish
