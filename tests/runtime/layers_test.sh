#!/bin/bash
# The runtime's files each say what they are for, and none includes its way back to itself.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

# A header and the source of the same name count as one.
has_no_circle() {
    grep -roE '^#include "[^"]+"' "$1" | sed -E 's/\.[ch]:#include "/ /; s/\.h"$//' | tsort
}

includes_only() {
    ! grep -rE '^#include "' "$1" | grep -vE "#include \"runtime/($2)/"
}

all_open_with_a_comment() {
    ! find runtime -name '*.[ch]' -exec awk 'FNR == 1 && !/^\/\* / { print FILENAME }' {} + | grep .
}

check 'the runtime has no circle of includes' has_no_circle runtime
check 'base/ needs nothing else' includes_only runtime/base base
check 'reclaim/ needs only base/' includes_only runtime/reclaim 'base|reclaim'
check 'each file has an opening line' all_open_with_a_comment

mkdir "$scratch/circle"
echo "#include \"$scratch/circle/egg.h\"" >"$scratch/circle/hen.c"
echo "#include \"$scratch/circle/hen.h\"" >"$scratch/circle/egg.c"
check 'a circle would be found' exits 1 loop has_no_circle "$scratch/circle"
finish
