#!/bin/bash
# paths_test.sh gcc|clang PATH: the tests of the ABI, built by `sendlab cc` for one path.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

path=$2
compiler=("${CROSS_COMPILE-}gcc")
[[ $1 == gcc ]] || compiler=(clang ${CROSS_COMPILE:+"--target=${CROSS_COMPILE%-}"})
read -ra emulator <<<"${EMULATOR-}"
tests=(exceptions metadata reflection gcc_habits plugin plugin_host compiled/{plugin,hot_sites})
flags=(-O2 -std=gnu11 -fPIC -pthread -fexceptions -fobjc-exceptions)
libraries=()
if [[ ! ${CROSS_COMPILE-} ]]; then
    tests+=(foundation_{objects,threads,forwarding})
    mapfile -t foundation < <(gnustep-config --objc-flags | tr ' ' '\n' | grep -E '^-(I/|D|fconstant)')
    libraries=(-lgnustep-base)
fi

cc() { build/bin/sendlab cc --backend "$backend" --path "$path" -- "${compiler[@]}" "${flags[@]}" "$@"; }

compile_all() {
    local test
    mkdir -p "$scratch/compiled"
    for test in "${tests[@]}"; do
        local own=()
        [[ $test != foundation_* ]] || own=("${foundation[@]}")
        cc "${own[@]}" -c "tests/abi/$test.m" -o "$scratch/$test.o" || return
    done
}

# The ways into the runtime that the compiled sends use. A few tests also call a lookup by hand.
takes_the_path() {
    local -r entries=$(nm -u "$scratch"/{exceptions,plugin_host,compiled/*}.o |
        grep -oE '\b(objc_msg_lookup|objc_msgSend|sendlab_whole_lookup)$' | sort -u)
    case $path in
    lookup) equal "$entries" objc_msg_lookup ;;
    send) equal "$entries" objc_msgSend ;;
    inline) equal "$entries" sendlab_whole_lookup ;;
    esac
}

# passes TEST ARG...
passes() {
    local own=()
    [[ $1 != foundation_* ]] || own=("${libraries[@]}")
    cc -rdynamic -shared-libgcc "$scratch/$1.o" "${own[@]}" -o "$scratch/$1" &&
        "${emulator[@]}" "$scratch/$1" "${@:2}"
}

stays_at_its_sites() {
    cc tests/abi/compiled/warm.m -o "$scratch/warm" \
        -Wl,--wrap=sendlab_{whole_lookup{,_super},{required,optional}_class} &&
        "${emulator[@]}" "$scratch/warm"
}

for backend in pic hybrid hash vtable examples/backend.c; do
    what="for $backend's $path path by $1"
    # Only the inline path's code depends on the back end.
    if [[ $path == inline || $backend == pic ]]; then
        check "the tests compile $what" compile_all
        check "and their sends take that path" takes_the_path
    fi
    cc -shared "$scratch/plugin.o" -o "$scratch/plugin_host.so"
    cc -shared "$scratch/compiled/plugin.o" -o "$scratch/sender.so"
    for test in "${tests[@]}"; do
        case $test in
        *plugin) ;;
        */hot_sites) check "hot sites follow changes, built $what" passes "$test" "$scratch/sender.so" ;;
        *) check "$test, built $what" passes "$test" ;;
        esac
    done
    check "and it asks for that back end's library" \
        grep -qE "RUNPATH.*/lib/$(basename "$backend" .c)[-0-9a-f]*]" <(readelf -d "$scratch/exceptions")
    [[ $path != inline ]] || check "warm sends stay at their sites, built $what" stays_at_its_sites
done
finish
