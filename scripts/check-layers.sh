#!/usr/bin/env bash
# Checks the shape of cli/, from the root of a tree. A file may include its own folder and the layers
# below it, and no modules may include each other in a circle. A module is a .c file with its .h.
set -euo pipefail

# Top first. Folders joined by a comma stand side by side, and may not use each other.
# paper/digest is no part of the command, which may not use it.
readonly layers='commands gate,doctor,report measure paper/digest,build analysis model base'

mapfile -t files < <(find cli paper/digest -name '*.[ch]' | sort)
edges=$(mktemp)
trap 'rm -f "$edges"' EXIT
status=0

awk -v layers="$layers" -v edges="$edges" '
    function complain(place, text) { print place ": " text; failed = 1 }
    function module_of(path) { sub(/\.[ch]$/, "", path); return path }
    function layer_of(path,    parts) {
        split(path, parts, "/")
        return parts[1] == "cli" ? parts[2] : parts[1] "/" parts[2]
    }
    BEGIN {
        depth["main.c"] = 0
        for (row = split(layers, rows, " "); row > 0; row--)
            for (i = split(rows[row], names, ","); i > 0; i--) depth[names[i]] = row
        for (i = 1; i < ARGC; i++)
            if (!(layer_of(ARGV[i]) in depth)) complain(ARGV[i], "belongs in the folder of a layer")
    }
    /^ *# *include *("|<cli\/)/ {
        split($0, parts, /["<>]/)
        header = parts[2]
        from = layer_of(FILENAME)
        to = layer_of(header)
        if (header !~ /\// || header ~ /\.\//)
            complain(FILENAME ":" FNR, "name " header " by its path from the root")
        else if (header ~ /^(cli|paper)\//) {
            print module_of(FILENAME), module_of(header) >edges
            below = header ~ /^cli/ && from in depth && to in depth && depth[to] > depth[from]
            if (from != to && !below)
                complain(FILENAME ":" FNR, from " may not include " header)
        }
    }
    END { exit failed }' "${files[@]}" >&2 || status=1

if ! circles=$(LC_ALL=C tsort <"$edges" 2>&1 >/dev/null); then
    sed 's/.*contains a loop:/These modules include each other in a circle:/; s/^tsort:/   /' <<<"$circles" >&2
    status=1
fi
exit "$status"
