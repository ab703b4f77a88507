#!/usr/bin/env bash
# `make install`. The arguments are the back ends whose libraries are installed for embedding.
# With --remove instead, it is `make uninstall`.
set -euo pipefail
shopt -s nullglob
umask 022

# Where an installation goes. Not every shell expands the tilde in `make install PREFIX=~/opt`.
: "${PREFIX:?must name a folder}"
prefix=${DESTDIR:-}${PREFIX/#\~\//$HOME/}
tree=$prefix/lib/sendlab

# What lies outside the tree is listed in it, so that a later version can remove it.
remove_installation() {
    [[ -e $tree ]] || return 0
    if [[ ! -f $tree/installed ]]; then
        echo "$tree was not made by 'make install', so it is left alone" >&2
        exit 2
    fi
    local file
    while read -r file; do
        rm -f -- "${prefix:?}/$file"
    done <"$tree/installed-files"
    rmdir -- "$prefix"/share/doc/sendlab{/docs,} 2>/dev/null || true
    rm -rf -- "$tree"
}

if [[ ${1-} == --remove ]]; then
    [[ -e $tree ]] || { echo "sendlab is not installed in $prefix." && exit; }
    remove_installation
    echo "Removed sendlab from $prefix. Each user's builds remain in ~/.cache/sendlab."
    exit
fi

# What `sendlab` builds from, in a copy under the user's cache folder, and the study that it cites.
readonly sources=(Makefile gate.ini mk asm bench cache-variants examples impls include recording runtime
    scripts tests/runtime traces results/reference/{programs,paths}/*)
version=$("$BUILD/bin/sendlab" --version | cut -d' ' -f2)

# Everything is gathered first, so that a failure leaves an earlier installation whole.
mkdir -p -- "$prefix/lib"
staged=$(mktemp -d -- "$prefix/lib/.sendlab-XXXXXX")
trap 'rm -rf -- "$staged"' EXIT
staged_tree=$staged/lib/sendlab
mkdir -p -- "$staged_tree" "$staged"/{bin,lib/pkgconfig,share/man/man1}

cp -R --parents -- "${sources[@]}" "$staged_tree"
install -D -t "$staged_tree/bin" "$BUILD/bin/sendlab"
ln -s ../lib/sendlab/bin/sendlab "$staged/bin/sendlab"
for backend; do
    install -D -m 644 -t "$staged_tree/lib/$backend" "$BUILD/lib/$backend"/{libobjc.so.4,libobjc.a,backend_choice.h}
    ln -s libobjc.so.4 "$staged_tree/lib/$backend/libobjc.so"
    sed "s/@BACKEND@/$backend/g; s/@VERSION@/$version/" \
        scripts/packaging/sendlab.pc.in >"$staged/lib/pkgconfig/sendlab-$backend.pc"
done
ln -s sendlab-hybrid.pc "$staged/lib/pkgconfig/sendlab.pc"
scripts/packaging/manual.sh "$BUILD/bin/sendlab" >"$staged/share/man/man1/sendlab.1"
install -D -m 644 scripts/packaging/completion.bash \
    "$staged/share/bash-completion/completions/sendlab"
install -D -m 644 -t "$staged/share/doc/sendlab/docs" docs/*.md
install -m 644 -t "$staged/share/doc/sendlab" LICENSE ./*.md

# The file `installed` tells `sendlab` not to build here, and which commit this is.
{ [[ ! -e .git ]] || git describe --always --dirty --abbrev=12 --exclude='*' || true; } \
    >"$staged_tree/installed" 2>/dev/null
(cd -- "$staged" && find -- * -path lib/sendlab -prune -o ! -type d -print | sort) \
    >"$staged_tree/installed-files"
chmod -R u=rwX,go=rX -- "$staged_tree"

while read -r file; do
    mkdir -p -- "$prefix/${file%/*}"
    [[ -w $prefix/${file%/*} ]] || { echo "Cannot write in $prefix/${file%/*}" >&2 && exit 2; }
done <"$staged_tree/installed-files"
remove_installation
mv -T -- "$staged_tree" "$tree"
while read -r file; do
    mkdir -p -- "$prefix/${file%/*}"
    mv -fT -- "$staged/$file" "$prefix/$file"
done <"$tree/installed-files"
echo "Installed $prefix/bin/sendlab"
