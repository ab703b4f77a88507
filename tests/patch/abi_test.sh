#!/bin/bash
# The Objective-C tests of tests/abi/ with every site patched, and the environment variables.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh
source tests/patch/support.bash

passes_patched() {
    eagerly "$BUILD/objc/$1/tests/abi/$2" && at_least "$3" patched
}
for toolchain in gcc clang clang-send; do
    for test in exceptions:1 plugin_host:1 foundation_objects:20 foundation_threads:20; do
        check "${test%:*}, built by $toolchain, passes with its sites patched" \
            passes_patched "$toolchain" "${test%:*}" "${test#*:}"
    done
    for test in metadata reflection; do
        check "$test, built by $toolchain, passes" passes_patched "$toolchain" "$test" 0
    done
done

program=$BUILD/objc/gcc/tests/abi/foundation_objects
stays_unpatched() {
    exits 0 "$2" eagerly env "$1" "$program" && grep "^obstacle .*$3" "$report" &&
        equal "$(figure patched)" 0 && at_least 1000 unanswered
}
check 'SENDLAB_PATCH=off patches nothing' stays_unpatched SENDLAB_PATCH=off '' 'is off'
check 'another value is named' stays_unpatched SENDLAB_PATCH=no 'neither on nor off' 'is off'
check 'a report that cannot be written is named' \
    exits 0 "$scratch/absent/report" eagerly env SENDLAB_PATCH_REPORT="$scratch/absent/report" "$program"

# perf_map SETTING [COMMAND]: the file for perf that the program leaves, after `COMMAND FILE`.
perf_map() (
    # shellcheck disable=SC2016 # The inner shell expands these.
    map=$(eagerly env "SENDLAB_PERF_MAP=$1" sh -c \
        'map=/tmp/perf-$$.map; rm -f $map; $1 $map; echo $map; exec "$0" >&2' "$program" "${2:-true}")
    trap 'rm -f "$map"' EXIT
    [[ ! -e $map ]] || cat "$map"
)
check 'perf is told the name of each stub' \
    grep -E '^[0-9a-f]+ [0-9a-f]+ objc_stub:release$' <(perf_map on 2>/dev/null)
check 'but only on request' equal "$(perf_map '' 2>/dev/null)" ''
echo mine >"$scratch/mine"
check 'and never through a link' equal "$(perf_map on "ln -s $scratch/mine" 2>/dev/null)" mine

has_nothing_of_patching() {
    local -r library=$BUILD/lib/$1/libobjc.so.4
    [[ -e $library ]] && ! nm "$library" | grep -E 'sample|_patch_'
}
check 'a library that does not patch gains nothing' has_nothing_of_patching hybrid
finish
