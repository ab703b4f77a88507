#!/bin/bash
# Our own Foundation program, in which four threads fill orders from one queue.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/recipe.bash"

orders=3000
command_words=(./threads)

make_inputs() {
    build_program -DORDERS="${1:-$orders}" "$(dirname "$0")/threads/main.m" -o threads
}

describe_origin() {
    echo "sendlab's own program: four threads that archive, parse and total $orders orders" \
        "($(package_version gnustep-base-runtime))"
}

dispatch "$@"
