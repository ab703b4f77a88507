#!/usr/bin/env bash
# Unpacks Debian's packages into a folder, as any user, changing nothing of the system's.
#
#   scripts/fetch.sh aarch64|x86_64 FOLDER PACKAGE...   that architecture's files
#   scripts/fetch.sh source FOLDER PACKAGE              its source
#
# Dependencies are not followed, but `depends-of:NAME` stands for the packages that NAME depends
# on. FOLDER appears whole or not at all, and is left alone if it exists. Package lists are kept
# beside it, in apt-KIND/.
set -euo pipefail

die() {
    echo "fetch: $*" >&2
    exit 2
}

# private apt-get|apt-cache ARGUMENT...
private() { "$1" -c "$state/apt.conf" -qq "${options[@]}" "${@:2}"; }

# Ubuntu keeps each architecture in an archive of its own, which the system's sources do not name.
# use_architecture DEBIAN_NAME UBUNTU_ARCHIVE
use_architecture() {
    options+=(-o "APT::Architecture=$1" -o "APT::Architectures::=$1")
    # shellcheck source=/dev/null
    source /etc/os-release
    [[ $ID == ubuntu ]] || return 0
    printf "deb $2 %s main universe\n" "$VERSION_CODENAME"{,-updates} >sources/ubuntu.list
    options+=("${own_sources[@]}")
}

use_source_archives() {
    local list parts file count=0
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    for file in "$list" "$parts"/*.{list,sources}; do
        count=$((count + 1))
        [[ ! -r $file ]] || sed -E 's/^\s*deb\s/deb-src /; s/^Types:.*/Types: deb-src/I' "$file" \
            >"sources/$count-${file##*/}"
    done
    options+=("${own_sources[@]}")
}

unpack_source() {
    private apt-get source "$1" >&2 || die "could not download the source of $1"
    mv -T "$1"-*/ "$folder"
}

unpack_binaries() {
    local package archive names
    for package; do
        names=("$package")
        [[ $package != depends-of:* ]] || mapfile -t names < <(LC_ALL=C private apt-cache depends "${package#*:}" |
            awk '$1 == "Depends:" { print $2 }')
        private apt-get download "${names[@]}" >&2 || die "could not download $package for $kind"
    done
    for archive in *.deb; do dpkg-deb --extract "$archive" root; done
    mv -T root "$folder"
}

[[ $# -ge 3 && $1 =~ ^(aarch64|x86_64|source)$ ]] || die "usage: $0 aarch64|x86_64|source FOLDER PACKAGE..."
kind=$1 folder=$(realpath -m -- "$2")
state=$(dirname "$folder")/apt-$kind
mkdir -p "$state"/{lists/partial,cache} && cd "$state"
exec 9>lock && flock 9
[[ ! -e $folder ]] || exit 0
command -v apt-get >/dev/null || die "there is no apt-get; unpack ${*:3} as $folder"

rm -rf sources work && mkdir sources work && touch status
# The system's hooks would act on the system's own lists and caches.
printf '#clear APT::%s;\n' Architectures Update::{Pre-Invoke,Post-Invoke,Post-Invoke-Success} >apt.conf
options=(-o "APT::Sandbox::User=$(id -un)" -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache"
    -o "Dir::State::Status=$state/status" -o Acquire::Languages=none -o Acquire::Retries=3)
own_sources=(-o Dir::Etc::SourceList=- -o "Dir::Etc::SourceParts=$state/sources")
case $kind in
aarch64) use_architecture arm64 http://ports.ubuntu.com/ubuntu-ports ;;
x86_64) use_architecture amd64 http://archive.ubuntu.com/ubuntu ;;
source) use_source_archives ;;
esac

# One archive that fails need not matter: the download says if a package is missing.
private apt-get update >&2 || true
cd work
if [[ $kind == source ]]; then unpack_source "$3"; else unpack_binaries "${@:3}"; fi
rm -rf "$state/work"
