#!/usr/bin/env bash
# Builds GNUstep's Foundation and three of its tools from Debian's source (docs/programs.md).
#
#   scripts/foundation.sh fetch FOLDER                          into FOLDER/source
#   scripts/foundation.sh build FOLDER NAME gcc|clang FLAG...   into FOLDER/NAME, unless that is fresh
#   scripts/foundation.sh check FOLDER NAME gcc|clang FLAG...   says by its status whether it is
#
# All is made in FOLDER/work and FOLDER/made, and renamed once it is whole.
set -euo pipefail

# Probes go only into the tools, the files that hold 99% of the sends in a trace of plparse, and
# GSObjCRuntime, which walks up the hierarchy for -isKindOfClass:.
readonly hot_files=${SENDLAB_HOT_FILES:-GSArray GSDictionary GSString NSObject NSPropertyList \
NSString NSString+GNUstepBase NSXMLParser GSObjCRuntime}

die() {
    echo "foundation: $*" >&2
    exit 2
}

fetch() {
    [[ ! -d source ]] || return 0
    command -v apt-get >/dev/null || die "there is no apt-get; unpack gnustep-base as $PWD/source"
    local list parts file options count=0
    private_apt "$PWD/apt"
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    rm -rf work apt/sources && mkdir work apt/sources
    for file in "$list" "$parts"/*.{list,sources}; do
        count=$((count + 1))
        [[ ! -r $file ]] || sed -E 's/^\s*deb\s/deb-src /; s/^Types:.*/Types: deb-src/I' "$file" \
            >"apt/sources/$count-${file##*/}"
    done
    options+=(-o Dir::Etc::SourceList=- -o "Dir::Etc::SourceParts=$PWD/apt/sources")
    # A source that has no source packages need not matter.
    apt-get "${options[@]}" -qq update &>log || true
    env -C work apt-get "${options[@]}" -qq source gnustep-base &>>log ||
        die "could not fetch the source of gnustep-base; see $PWD/log"
    mv work/gnustep-base-*/ source
    rm -rf work
}

# begin TREE WORD...: `work` becomes a copy of that tree, and ./cc runs the words. A makefile could
# not quote them.
begin() {
    rm -rf work && cp -a "$1" work
    printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >cc
    chmod +x cc
}

# finish FROM TO RECEIPT
finish() {
    echo "$3" >"$1/receipt"
    rm -rf "$2/receipt" "$2" && mv "$1" "$2" && rm -rf work
}

has_receipt() { [[ -f $1/receipt && $(<"$1/receipt") == "$2" ]]; }

build() {
    local -r name=$1 compiler=$2 tools=(plparse plmerge autogsdoc)
    local common=("$compiler" -std=gnu11 -fgnu89-inline) configured receipt hot=() file
    [[ $name != inline-* ]] || read -ra hot <<<"$hot_files"
    [[ $compiler == gcc ]] || common+=(-fobjc-runtime=gcc -Qunused-arguments
        -idirafter "$(gcc -print-file-name=include)")
    # shellcheck disable=SC2016 # The dynamic linker expands it.
    local -r words=("${common[@]}" -include "$root/include/sendlab/compiled/forced.h"
        '-Wl,--enable-new-dtags,-rpath,$ORIGIN' "${@:3}")
    configured=$("$compiler" --version && echo "${common[@]}" && stat -c %Y source/configure)
    # The forced header and the probes count by their text, and the tree may move.
    receipt=$(echo "$configured" "${words[@]}" "${hot[@]}" && "${words[@]}" -E -P -xobjective-c /dev/null)
    receipt=$(sha256sum <<<"${receipt//"$root"/}")
    ! has_receipt "$name" "$receipt" || return 0
    [[ $verb == build ]] || exit 1

    ((${#hot[@]} == 0)) || build "$compiler" "$compiler"
    echo "Building Foundation in $PWD/$name, which takes up to a minute or two." >&2
    unset MAKEFLAGS MFLAGS MAKELEVEL {C,CPP,OBJC,LD}FLAGS
    GNUSTEP_MAKEFILES=$(gnustep-config --variable=GNUSTEP_MAKEFILES)
    export GNUSTEP_MAKEFILES PATH=$PWD/path:$PATH
    mkdir -p path && ln -sf ../cc path/foundation-cc
    # Against GCC's runtime, so that all builds of one compiler are configured alike.
    if ! has_receipt "configured-$compiler" "$configured"; then
        begin source "${common[@]}"
        env -C work ./configure CC=foundation-cc CPP='foundation-cc -E' --disable-bfd \
            --with-installation-domain=SYSTEM &>log || die "configure failed; see $PWD/log"
        finish work "configured-$compiler" "$configured"
    fi
    if ((${#hot[@]} == 0)); then
        begin "configured-$compiler" "${words[@]}"
    else
        begin "$compiler/tree" "${words[@]}"
        rm -rf work/Tools/obj/*
        for file in "${hot[@]}"; do find work/Source -name "$file.m.o" -delete; done
    fi
    local -r make=(make "-j$(nproc)" CC=foundation-cc OPTFLAG=-O2)
    { "${make[@]}" -C work/Source && "${make[@]}" -C work/Tools "TOOL_NAME=${tools[*]}" \
        CTOOL_NAME= TEST_TOOL_NAME= SUBPROJECTS=; } &>log || die "the build failed; see $PWD/log"
    rm -rf made && mkdir made
    mv work/Source/obj/libgnustep-base.so.* "${tools[@]/#/work/Tools/obj/}" made
    # Inline builds start from these objects. With no lists of headers, none of them goes stale.
    [[ $name != gcc ]] || { find work -name '*.d' -type f -delete && mv work made/tree; }
    finish made "$name" "$receipt"
}

root=$(realpath "$(dirname "$0")/..") verb=${1-}
# shellcheck source=scripts/private-apt.bash
source "$root/scripts/private-apt.bash"
[[ $verb:$# == fetch:2 || ($verb =~ ^(build|check)$ && $# -ge 4) ]] ||
    die "usage: $0 fetch FOLDER, or build|check FOLDER NAME gcc|clang FLAG..."
mkdir -p -- "$2" && cd -- "$2"
exec 8>lock
flock -n 8 || { echo "Waiting for another build in $PWD." >&2 && flock 8; }
if [[ $verb == fetch ]]; then fetch; else build "${@:3}"; fi
