#!/bin/bash
# Each part uses only what `make setup` installs for it. .ci/run holds the tests themselves to that.
# shellcheck source=tests/tap.sh
source tests/tap.sh

# headers TARGET FOLDER...
headers() {
    local files
    mapfile -t files < <(find "${@:2}" -name '*.[chmS]' -o -name '*.cc')
    scripts/check-packages.sh "$1" headers "${files[@]}"
}
with_programs_of() { scripts/check-packages.sh "$1" run "${@:2}"; }

run headers test tests/bench
if ((status == 77)); then
    skip 'the packages that setup names' "${stderr##*$'\n'}"
    finish
    exit
fi

check "the runtime's headers" headers test-runtime asm cache-variants impls include runtime tests/runtime
check "make bench's headers" headers bench bench cli paper recording
check "make test's headers" headers test examples scripts tests

printf '#ifndef GUARD\n#include <stdio.h>\n#include <valgrind/callgrind.h>\n#endif\n' >"$scratch/a.h"
check "another target's header is refused" \
    exits 1 'a.h:3: make setup bench does not install <valgrind/callgrind.h>' headers bench "$scratch"
check 'but not where it is installed' headers gate "$scratch"
sed -i 's/ifndef GUARD/ifdef HAVE_IT/' "$scratch/a.h"
check 'nor where it is optional' headers bench "$scratch"

check "another target's program is not found" exits 127 valgrind with_programs_of bench valgrind --version
check 'but is where it is installed' with_programs_of gate valgrind --version
check "a run needs only make bench's programs" with_programs_of bench "$BUILD/bin/sendlab" run --quick \
    --rounds 2 --backends hash --paths lookup --workloads monomorphic --out "$scratch/run"
check 'and draws its plots with them' compgen -G "$scratch/run/plots/*.svg"

finish
