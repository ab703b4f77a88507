#!/usr/bin/env bash
# Holds the project to the packages that `make setup TARGET` names, on a machine that has many more.
#
#   scripts/check-packages.sh TARGET headers FILE...   fails on a header that none of them has
#   scripts/check-packages.sh TARGET run COMMAND...    runs it with only their programs on PATH
#
# What they depend on counts too, and so does what every Debian has. If dpkg did not install them
# all, it cannot tell: `headers` then exits with 77, and `run` leaves PATH as it is.
set -euo pipefail

# Of alternative dependencies it takes the first that is installed.
packages_behind() {
    dpkg-query --show --showformat \
        '${db:Status-Status}\t${Package}\t${Essential} ${Priority}\t${Provides}\t${Pre-Depends},${Depends}\n' |
        sed -E 's/ \([^)]*\)|:any//g' | awk -F'\t' -v named="$*" '
        function take(choices,    names, count, i, package, needs) {
            count = split(choices, names, / *\| */)
            for (i = 1; i <= count && package == ""; i++)
                package = names[i] in depends ? names[i] : provider[names[i]]
            if (package != "" && !taken[package]++) {
                print package
                for (i = split(depends[package], needs, /, */); i > 0; i--) take(needs[i])
            }
            return package != ""
        }
        $1 == "installed" {
            depends[$2] = $5
            if ($3 ~ /yes|required/) base[$2]
            for (i = split($4, names, /, */); i > 0; i--)
                if (!(names[i] in provider) || $2 in base) provider[names[i]] = $2
        }
        END {
            for (name in base) take(name)
            for (i = split(named, names, " "); i > 0; i--)
                if (!take(names[i])) {
                    print "Not checked, since dpkg did not install " names[i] >"/dev/stderr"
                    exit 1
                }
        }'
}

# An include under #if or #ifdef is optional, or is for one architecture.
unconditional_includes() {
    awk 'FNR == 1 { depth = conditions = 0 }
         /^ *# *if/ { conditions += conditional[++depth] = !/ifndef/ }
         /^ *# *endif/ { conditions -= conditional[depth--] }
         /^ *# *(include|import) *</ && !conditions {
             split($0, parts, /[<>]/)
             print parts[2], FILENAME ":" FNR
         }' "$@"
}

check_headers() {
    local -r subfolder='[^/]*-linux-gnu|[^/]*-[0-9.]+|c\+\+/[0-9]+|GNUstep'
    { find include -type f && cat "$work/files"; } |
        sed -nE "s,^(.*/)?include/(($subfolder)/)*,,p" >"$work/headers"
    unconditional_includes "$@" | awk -v target="$target" '
        NR == FNR { known[$0]; next }
        !($1 in known) { print $2 ": make setup " target " does not install <" $1 ">"; failed = 1 }
        END { exit failed }' "$work/headers" -
}

# A name such as awk is a link that dpkg does not list, to one of several programs.
link_programs() {
    local name program
    grep -E '^(/usr)?/s?bin/[^/]+$' "$work/files" >"$work/programs"
    mkdir "$work/bin"
    awk -F/ '!seen[$NF]++' "$work/programs" | xargs -d'\n' ln -s -t "$work/bin"
    while read -r name _; do
        program=$(update-alternatives --list "$name" | grep -m1 -xFf "$work/programs") || continue
        ln -sf "$program" "$work/bin/$name"
    done < <(update-alternatives --get-selections)
}

if (($# < 3)) || [[ $2 != headers && $2 != run ]]; then
    echo "usage: $0 TARGET headers FILE... | TARGET run COMMAND..." >&2
    exit 2
fi
readonly target=$1 mode=$2
shift 2
mapfile -t named < <("$(dirname "$0")/setup.sh" --list "$target")
if ! packages=$(packages_behind "${named[@]}"); then
    [[ $mode == run ]] && exec "$@"
    exit 77
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
# shellcheck disable=SC2086 # One word a package.
dpkg-query --show --showformat '${db-fsys:Files}' $packages | cut -c2- >"$work/files"
if [[ $mode == headers ]]; then
    check_headers "$@"
else
    link_programs
    PATH=$work/bin "$@"
fi
