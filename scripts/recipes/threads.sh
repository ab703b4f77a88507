#!/bin/bash
# Our own Foundation program, in which four threads fill orders from one queue.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/recipe.bash"

orders=3000
command_words=(./threads)

make_inputs() {
    local flags libraries
    mapfile -t flags < <(gnustep-config --objc-flags | tr ' ' '\n' | grep -E '^-(I/|D|fconstant)')
    read -ra libraries < <(gnustep-config --base-libs)
    gcc "${flags[@]}" -std=gnu11 -O2 -fexceptions -fobjc-exceptions -DORDERS="${1:-$orders}" \
        "$(dirname "$0")/threads/main.m" "${libraries[@]}" -o threads
}

digest_output() {
    cat
}

describe_origin() {
    echo "sendlab's own program: four threads that archive, parse and total $orders orders" \
        "($(package_version gnustep-base-runtime))"
}

dispatch "$@"
