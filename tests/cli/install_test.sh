#!/bin/bash
# Installing into a path with a space, using the installation, packaging it and removing it.
source tests/cli/support.sh
repository=$PWD
prefix="$scratch/staged here/opt/my tools"
export XDG_CACHE_HOME="$scratch/my cache"

# Under the lock that `sendlab` takes, since other tests build in this tree.
locked_make() { flock build/lock env -u MAKEFLAGS -u MAKELEVEL make -C "$repository" "$@"; }
at_prefix() { locked_make "$1" DESTDIR="$scratch/staged here" PREFIX='/opt/my tools'; }
files() { (cd "$prefix" && find . ! -type d -printf '%P %T@\n' | sort); }

mkdir -p "$prefix/lib/sendlab" "$prefix/bin" && touch "$prefix/bin/neighbour"
check "somebody else's lib/sendlab is not replaced" exits 2 'left alone' at_prefix install
rmdir "$prefix/lib/sendlab"
check 'make install' at_prefix install
check 'and again, over the first' at_prefix install
check "nothing can shadow the system's libobjc or its headers" \
    equal "$(files | grep -E 'objc|^include' | grep -v ^lib/sendlab/)" ''
installed=$(files)

use() { (cd "$scratch" && CFLAGS=-O0 "$prefix/bin/sendlab" "$@"); }
cp tests/cli/ballast.c "$scratch/mine.c"
cp "$prefix/lib/sendlab/examples/workload.c" "$scratch/work.c"
check "it measures a user's file on a shipped trace and a user's workload, from another folder" \
    use run "${brief[@]}" --backends ./mine.c --paths lookup --workloads trace-plparse,./work.c --out mine
check 'it has the thresholds that compare needs' exits 2 'Allowed: 2% in time' use compare mine mine
check 'what sendlab check builds is there' \
    make --dry-run -C "$prefix/lib/sendlab" FLAVOR=asan build/asan/tests/runtime/hash/suite
check 'it compiles a program' use cc --backend hash --path inline -- gcc "$repository/examples/dog.m" -o dog
check 'which runs' "$scratch/dog"
check 'the installation is not written to' equal "$(files)" "$installed"

embed() {
    local flags
    # shellcheck disable=SC2162 # pkg-config escapes spaces with backslashes.
    read -a flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs "$1")
    gcc tests/cli/embed.c "${flags[@]}" -o "$scratch/embed" && equal "$("$scratch/embed")" "$2 42"
}
check 'pkg-config embeds a back end' embed sendlab-pic pic
check 'and hybrid by default' embed sendlab hybrid

# offers WORD...: what completes the last word.
offers() (
    # shellcheck source=scripts/packaging/completion.bash
    source "$prefix/share/bash-completion/completions/sendlab"
    COMP_WORDS=("$prefix/bin/sendlab" "$@") COMP_CWORD=$#
    _sendlab "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
)
for command in run list sweep explain tune merge ratio compare gate doctor report targets check cc exec record stat convert; do
    check "$command is completed" equal "$(offers $command)" $command
    check 'and is in the man page' grep -qx ".SS $command" "$prefix/share/man/man1/sendlab.1"
done
check 'an option is completed' equal "$(offers sweep --va)" --vary
check 'so is the last name in a list' equal "$(offers run --backends gcc,lin)" gcc,linear
check 'a group' equal "$(offers run --workloads ruby-)" ruby-traces
check 'a word that --help spells out' equal "$(offers run --link s)" 'shared static'
check 'and an operand' equal "$(offers list c) $(offers check lin)" 'counters linear'

check 'make uninstall' at_prefix uninstall
check 'leaves only what was there' equal "$(files | cut -d' ' -f1)" bin/neighbour

if ! command -v dpkg-shlibdeps >/dev/null; then
    skip 'make dist' 'there is no dpkg'
    finish
    exit
fi
run locked_make --silent dist
check 'make dist' equal "$status $stderr" '0 '
check 'the tarball holds the sources' grep -q '^sendlab-[0-9.]*/impls/hash.c$' \
    <(tar -tf "$(grep 'tar.gz$' <<<"$stdout")")
check 'the package needs its libraries, and what it compiles with' grep -q \
    'libjansson4.*gcc.*libbenchmark-dev.*libcmocka-dev' \
    <(dpkg-deb --field "$(grep 'deb$' <<<"$stdout")" Depends)
finish
