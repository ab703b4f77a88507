#!/usr/bin/env bash
# Unpacks another architecture's packages into a folder, as any user, changing nothing else.
#
#   scripts/fetch-foreign.sh aarch64|x86_64 FOLDER PACKAGE...
#
# Dependencies are not followed, but `depends-of:NAME` stands for the packages that NAME depends
# on. FOLDER appears whole or not at all. Package lists are kept beside it, in apt-ARCH/.
set -euo pipefail

die() {
    echo "fetch-foreign: $*" >&2
    exit 2
}

(($# >= 3)) || die "usage: $0 aarch64|x86_64 FOLDER PACKAGE..."
case $1 in
aarch64) architecture=arm64 ubuntu_archive=http://ports.ubuntu.com/ubuntu-ports ;;
x86_64) architecture=amd64 ubuntu_archive=http://archive.ubuntu.com/ubuntu ;;
*) die "$1 is neither aarch64 nor x86_64" ;;
esac
command -v apt-get >/dev/null || die "this needs apt-get, from Debian or Ubuntu"
folder=$(realpath -m -- "$2")
state=$(dirname "$folder")/apt-$1
record=$folder/.fetched
shift 2
[[ ! -e $folder || -f $record ]] || die "$folder exists, and this script did not make it"

# shellcheck source=scripts/private-apt.bash
source "$(dirname "$0")/private-apt.bash"
private_apt "$state"
options+=(-o "APT::Architecture=$architecture" -o "APT::Architectures::=$architecture")

# Ubuntu keeps each architecture in an archive of its own, which the system's sources do not name.
# shellcheck source=/dev/null
read -r system release < <(source /etc/os-release && echo "$ID ${VERSION_CODENAME:-}")
if [[ $system == ubuntu ]]; then
    printf "deb $ubuntu_archive %s main universe\n" "$release" "$release-updates" \
        >"$state/sources.list"
    options+=(-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-)
fi

# One source that fails need not matter: the download says if a package is missing.
apt-get "${options[@]}" -qq update >&2 || true

packages=()
for package in "$@"; do
    if [[ $package == depends-of:* ]]; then
        mapfile -t found < <(LC_ALL=C apt-cache "${options[@]}" depends "${package#*:}" |
            awk '$1 == "Depends:" { print $2 }')
        ((${#found[@]})) || die "found nothing that ${package#*:} depends on"
        packages+=("${found[@]}")
    else
        packages+=("$package")
    fi
done

work=$(mktemp -d "$state/work.XXXXXX")
trap 'rm -rf "$work"' EXIT
(cd "$work" && apt-get "${options[@]}" -qq download "${packages[@]}" >&2) ||
    die "could not download ${packages[*]} for $architecture"
for archive in "$work"/*.deb; do
    dpkg-deb --extract "$archive" "$work/root"
    basename "$archive" >>"$work/root/.fetched"
done
rm -rf "$folder"
mv "$work/root" "$folder"
