#!/usr/bin/env bash
# Builds GNUstep's Foundation and three of its tools from FOLDER/source (docs/programs.md).
#
#   scripts/foundation.sh build FOLDER NAME gcc|clang FLAG...   into FOLDER/NAME, unless that is fresh
#   scripts/foundation.sh check FOLDER NAME gcc|clang FLAG...   says by its status whether it is
#
# The plain build, whose NAME is its compiler's, comes first. It is configured against GCC's
# runtime, and the others start from its tree, so that all are configured alike. A build is made in
# FOLDER/work and FOLDER/made, and renamed once it is whole.
set -euo pipefail

die() {
    echo "foundation: $*" >&2
    exit 2
}

[[ $# -ge 4 && $1 =~ ^(build|check)$ ]] || die "usage: $0 build|check FOLDER NAME gcc|clang FLAG..."
root=$(realpath "$(dirname "$0")/..")
readonly root verb=$1 name=$3 compiler=$4 tools=(plparse plmerge autogsdoc)
# shellcheck disable=SC2016 # The dynamic linker expands it.
readonly words=("$compiler" -std=gnu11 -fgnu89-inline '-Wl,--enable-new-dtags,-rpath,$ORIGIN' "${@:5}")

# Probes go only into the tools, the files that hold 99% of the sends in a trace of plparse, and
# GSObjCRuntime, which walks up the hierarchy for -isKindOfClass:.
recompiled=('*')
[[ $name != inline-* ]] || read -ra recompiled <<<"${SENDLAB_HOT_FILES:-GSArray GSDictionary GSString NSObject \
NSPropertyList NSString NSString+GNUstepBase NSXMLParser GSObjCRuntime}"

cd -- "$2"
exec 8>lock
flock -n 8 || { echo "Waiting for another build in $PWD." >&2 && flock 8; }

# The forced header and the probes count by their text, and the tree may move.
receipt=$("$compiler" --version && stat -c %Y source/configure && echo "${words[@]}" "${recompiled[@]}" &&
    "${words[@]}" -E -P -xobjective-c /dev/null)
receipt=$(sha256sum <<<"${receipt//"$root"/}")
[[ ! -f $name/receipt || $(<"$name/receipt") != "$receipt" ]] || exit 0
[[ $verb == build ]] || exit 1

echo "Building Foundation in $PWD/$name, which takes up to a minute or two." >&2
unset MAKEFLAGS MFLAGS MAKELEVEL {C,CPP,OBJC,LD}FLAGS
GNUSTEP_MAKEFILES=$(gnustep-config --variable=GNUSTEP_MAKEFILES)
export GNUSTEP_MAKEFILES PATH=$PWD/path:$PATH
rm -rf path work made && mkdir path made
# A makefile could not quote the words.
printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "${words[@]}")" >path/foundation-cc
chmod +x path/foundation-cc

if [[ $name == "$compiler" ]]; then
    cp -a source work
    env -C work ./configure CC=foundation-cc CPP='foundation-cc -E' --disable-bfd \
        --with-installation-domain=SYSTEM &>log || die "configure failed; see $PWD/log"
else
    cp -a "$compiler/tree" work
    rm -rf work/Tools/obj/*
    for file in "${recompiled[@]}"; do find work/Source -name "$file.m.o" -delete; done
fi
make=(make "-j$(nproc)" CC=foundation-cc OPTFLAG=-O2)
{ "${make[@]}" -C work/Source && "${make[@]}" -C work/Tools "TOOL_NAME=${tools[*]}" \
    CTOOL_NAME= TEST_TOOL_NAME= SUBPROJECTS=; } &>log || die "the build failed; see $PWD/log"

mv work/Source/obj/libgnustep-base.so.* "${tools[@]/#/work/Tools/obj/}" made
# With no lists of headers, none of the plain build's objects goes stale.
[[ $name != "$compiler" ]] || { find work -name '*.d' -type f -delete && mv work made/tree; }
echo "$receipt" >made/receipt
rm -rf "$name/receipt" "$name" work && mv made "$name"
