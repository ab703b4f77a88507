#!/bin/bash
# Our own Foundation program, which changes classes from start to end.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

sources=$(dirname "$0")
plugins=(Plugin{1..8})
command_words=(./ours-kvo "${plugins[@]/%/.bundle}")

make_inputs() {
    local flags libraries plugin
    mapfile -t flags < <(gnustep-config --objc-flags | tr ' ' '\n' | grep -E '^-(I/|D|fconstant)')
    read -ra libraries < <(gnustep-config --base-libs)
    flags+=(-std=gnu11 -O2 -fPIC -fexceptions -fobjc-exceptions)
    gcc "${flags[@]}" "$sources"/{main,entity}.m "${libraries[@]}" -o ours-kvo
    for plugin in "${plugins[@]}"; do
        mkdir -p "$plugin.bundle/Resources"
        echo "{ NSExecutable = $plugin; NSPrincipalClass = $plugin; }" \
            >"$plugin.bundle/Resources/Info-gnustep.plist"
        gcc "${flags[@]}" -DNUMBER="${plugin#Plugin}" -shared "$sources/plugin.m" \
            -o "$plugin.bundle/$plugin"
    done
}

digest_output() {
    cat
}

describe_origin() {
    echo "sendlab's own program: key-value observing, accessors added on demand and" \
        "${#plugins[@]} bundles ($(package_version gnustep-base-runtime))"
}

dispatch "$@"
