#!/bin/bash
# examples/backend.c is short, and passes `sendlab check` with the hash that the manual gives it.
# shellcheck disable=SC2317 # `check` calls the function.
# shellcheck source=tests/tap.sh
source tests/tap.sh

check 'the example is under 100 lines' test "$(wc -l <examples/backend.c)" -lt 100

new_hash=$(grep '^    return key \*' docs/writing-a-backend.md)
sed "s/^    return key;/$new_hash/" examples/backend.c >"$scratch/mine.c"
check 'its hash can be changed as the manual says' grep -F 'return key *' "$scratch/mine.c"
check '... and it passes' exits 0 'mine passed' "$BUILD/bin/sendlab" check --quick "$scratch/mine.c"

# Built plainly, since the sanitizers cannot follow the collector into the child of a fork.
passes_plainly() {
    cp tests/variants/released/backend.c build/user/released.c &&
        make build/tests/runtime/released/suite &&
        build/tests/runtime/released/suite --effort brief
}
check 'the example of the first release still passes' passes_plainly
check 'and so does a cache of that release that uses its blocks' \
    exits 0 'placed passed' "$BUILD/bin/sendlab" check --quick tests/variants/released/placed.c
finish
