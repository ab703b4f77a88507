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

# A system with every program of this one's but those that match the pattern.
mkdir "$scratch/bin"
setup_without() {
    local folders
    IFS=: read -ra folders <<<"$PATH"
    rm -f "$scratch"/bin/*
    find "${folders[@]/%//}" -mindepth 1 -maxdepth 1 2>/dev/null | grep -vE "/ccache/|/($1)$" |
        awk -F/ '!seen[$NF]++' | xargs -d'\n' ln -s -t "$scratch/bin"
    PATH=$scratch/first:$scratch/bin scripts/setup.sh "${@:2}"
}
check 'make test needs no dpkg' setup_without 'dpkg.*|apt.*' --check test
check 'make bench needs no valgrind' setup_without valgrind --check bench
check 'without apt, the advice names packages' \
    exits 2 'no apt-get. Install what Debian calls: gnuplot-nox' setup_without 'apt.*|gnuplot' --check all

# Debian 13 keeps GNUstep's frameworks under the architecture's folder.
mkdir "$scratch/first"
printf '#!/bin/sh\necho "%s/multiarch"\n' "$scratch" >"$scratch/first/gnustep-config"
chmod +x "$scratch/first/gnustep-config"
check 'a framework is sought where GNUstep says' exits 2 sqlite-adaptor setup_without none --check study
mkdir -p "$scratch/multiarch/Frameworks/SQLite3EOAdaptor.framework"
run setup_without none --check study
check 'and is found there' equal "${stdout//sqlite-adaptor/}" "$stdout"

# It also keeps GCC's own programs apart from its files.
# shellcheck disable=SC2016 # The script expands them.
printf '#!/bin/sh\n[ "$1" != -print-file-name=cc1obj ] || exec echo cc1obj\nexec %q "$@"\n' \
    "$(PATH=$scratch/bin command -v gcc | xargs realpath)" >"$scratch/first/gcc"
chmod +x "$scratch/first/gcc"
check 'the compiler of Objective-C is sought among those' setup_without none --check test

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
    exits 1 'a.h:3: make setup all does not install <valgrind/callgrind.h>' headers all "$scratch"
check 'but not where it is installed' headers gate "$scratch"
sed -i 's/ifndef GUARD/ifdef HAVE_IT/' "$scratch/a.h"
check 'nor where it is optional' headers all "$scratch"

check "another target's program is not found" exits 127 valgrind with_programs_of all valgrind --version
check 'but is where it is installed' with_programs_of bench valgrind --version
check "a run needs only make bench's programs" with_programs_of bench "$BUILD/bin/sendlab" run --quick \
    --rounds 2 --backends hash --paths lookup --workloads monomorphic --out "$scratch/run"
check 'and draws its plots with them' compgen -G "$scratch/run/plots/*.svg"

finish
