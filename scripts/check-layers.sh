#!/usr/bin/env bash
# Checks the shape of the source, from the root of a tree, as docs/architecture.md states it. A file
# may include its own folder and the layers below it, and no modules may include each other in a
# circle. A module is a .c file with its .h.
set -euo pipefail

# Top first. Folders joined by a comma stand side by side, and may not use each other.
readonly layers='cli/main.c cli/commands cli/gate,cli/doctor,cli/report cli/measure cli/build
    cli/analysis cli/model cli/base bench recording/import recording/format recording/recorders
    runtime/patch,runtime/abi runtime/dispatch runtime/forward runtime/class runtime/selector
    runtime/reclaim runtime/base'
# All that the rest of the runtime may include of these folders.
readonly fronts='runtime/forward/forward.h runtime/reclaim/reclaim.h'

mapfile -t files < <(find bench cache-variants cli impls recording runtime -name '*.[ch]' | sort)

# awk prints which module includes which, and tsort finds the circles.
awk -v layers="${layers//$'\n'/}" -v fronts="$fronts" '
    function complain(place, text) { print place ": " text >"/dev/stderr"; failed = 1 }
    function module_of(path) { sub(/\.[ch]$/, "", path); return path }
    function layer_of(path,    parts) {
        return split(path, parts, "/") > 2 && parts[1] == "bench" ? "bench" : parts[1] "/" parts[2]
    }
    function is_backend(path) { return path ~ /^(impls|cache-variants)\// }
    function may_include(from, to, header) {
        if (index(fronts, to "/") && !index(fronts, header)) return 0
        return to in depth && depth[to] > depth[from] && (from ~ /^runtime/) == (to ~ /^runtime/)
    }
    BEGIN {
        for (row = split(layers, rows, " "); row > 0; row--)
            for (i = split(rows[row], names, ","); i > 0; i--) depth[names[i]] = row
        for (i = 1; i < ARGC; i++)
            if (!(layer_of(ARGV[i]) in depth) && !is_backend(ARGV[i]))
                complain(ARGV[i], "belongs in the folder of a layer")
    }
    FNR == 1 && !/^\/\* / { complain(FILENAME, "must open with a comment that gives its job") }
    /^ *# *include *("|<(bench|cli|recording|runtime)\/)/ {
        split($0, parts, /["<>]/)
        header = parts[2]
        from = layer_of(FILENAME)
        to = layer_of(header)
        if (is_backend(FILENAME)) {
            if (header !~ /^(\.\.\/asm\/[^\/]*\/pic_site\.h)$/)
                complain(FILENAME ":" FNR, "a back end may include only what is in include/")
        } else if (header !~ /\// || header ~ /\.\//) {
            complain(FILENAME ":" FNR, "name " header " by its path from the root")
        } else {
            print module_of(FILENAME), module_of(header)
            if (from != to && !may_include(from, to, header))
                complain(FILENAME ":" FNR, from " may not include " header)
        }
    }
    END { exit failed }' "${files[@]}" |
    { LC_ALL=C tsort >/dev/null; } 2>&1 |
    sed 's/.*contains a loop:/These modules include each other in a circle:/; s/^tsort:/   /' >&2
