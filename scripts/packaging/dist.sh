#!/usr/bin/env bash
# `make dist`. The arguments are install.sh's.
set -euo pipefail
umask 022

version=$("$BUILD/bin/sendlab" --version | cut -d' ' -f2)
readonly version out=$BUILD/dist
mkdir -p "$out"
work=$(mktemp -d "$out/.work-XXXXXX")
trap 'rm -rf "$work"' EXIT

source_files() {
    if [[ -e .git ]]; then
        git ls-files -z
    else
        find . \( -path ./build -o -path './results/*' ! -path './results/reference*' \) -prune \
            -o ! -type d -printf '%P\0' | sort -z
    fi
}

packages_for() {
    scripts/setup.sh --list "$@" | sort
}

joined() {
    paste -sd, | sed 's/,/, /g'
}

# The libraries that the command is linked with. dpkg-shlibdeps insists on a source package's folder.
linked_packages() (
    cd "$work"
    mkdir debian && touch debian/control
    dpkg-shlibdeps -O root/usr/lib/sendlab/bin/sendlab | sed 's/^shlibs:Depends=//'
)

write_package() {
    local -r root=$work/root
    DESTDIR=$root PREFIX=/usr scripts/packaging/install.sh "${@:2}" >/dev/null
    strip --strip-unneeded "$root/usr/lib/sendlab/bin/sendlab"
    gzip -9n "$root/usr/share/man/man1/sendlab.1"
    mv "$root"/usr/share/doc/sendlab/{LICENSE,copyright}
    mkdir "$root/DEBIAN"
    local linked
    linked=$(linked_packages)
    cat >"$root/DEBIAN/control" <<END
Package: sendlab
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-The sendlab authors}${DEBEMAIL:+ <$DEBEMAIL>}
Section: devel
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $linked, $(packages_for installed | joined)
Suggests: $(comm -13 <(packages_for installed) <(packages_for study gate) | joined)
Description: benchmark suite and cache testbed for Objective-C message dispatch
 An Objective-C runtime whose dispatch is pluggable, and an instrument that
 measures it on sends recorded from real programs. It compiles back ends on
 demand, so it depends on a compiler and on development packages.
END
    dpkg-deb --root-owner-group --build "$root" "$work/$1" >/dev/null
}

publish() {
    mv "$work/$1" "$out"
    echo "$out/$1"
}

readonly tarball=sendlab-$version.tar.gz
source_files | tar --create --null --files-from=- --owner=0 --group=0 --numeric-owner \
    --transform="flags=r;s,^,sendlab-$version/," | gzip -9n >"$work/$tarball"
publish "$tarball"
package=sendlab_${version}_$(dpkg --print-architecture).deb
write_package "$package" "$@"
publish "$package"
