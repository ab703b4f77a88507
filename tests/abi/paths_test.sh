#!/bin/bash
# paths_test.sh gcc|clang PATH [BACKEND...]: the tests of the ABI, built by `sendlab cc` for a path.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

root=$PWD path=$2 linker=${CROSS_COMPILE-}gcc
backends=("${@:3}")
((${#backends[@]})) || backends=(pic hybrid hash vtable "$root/examples/backend.c")
compiler=("$linker")
[[ $1 == gcc ]] || compiler=(clang ${CROSS_COMPILE:+"--target=${CROSS_COMPILE%-}"})
read -ra emulator <<<"${EMULATOR-}"
flags=(-O2 -std=gnu11 -fPIC -pthread -fexceptions -fobjc-exceptions)
tests=(exceptions metadata reflection gcc_habits plugin_host hot_sites)
if [[ ! ${CROSS_COMPILE-} ]]; then
    tests+=(foundation_{objects,threads,forwarding})
    mapfile -t foundation < <(gnustep-config --objc-flags | tr ' ' '\n' | grep -E '^-(I/|D|fconstant)')
fi
cd "$scratch" || exit

cc() {
    "$root/build/bin/sendlab" cc --backend "$backend" --path "$path" -- "${compiler[@]}" "${flags[@]}" "$@"
}

# The library's folder is the one that cc makes a program ask for.
find_library() {
    echo 'int main(void) { return 0; }' | cc -xc - -o empty &&
        folder=$(readelf -d empty | sed -n 's/.*RUNPATH.*\[\(.*\)]/\1/p') &&
        [[ ${folder##*/} == "$(basename "$backend" .c)"* ]]
}

build_all() {
    local test
    cc -c "$root"/tests/abi/{exceptions,metadata,reflection,gcc_habits,plugin,plugin_host}.m \
        "$root"/tests/abi/compiled/{sender,hot_sites}.m || return
    [[ ${CROSS_COMPILE-} ]] || cc "${foundation[@]}" -c "$root"/tests/abi/foundation_*.m || return
    "$linker" -shared plugin.o -o plugin_host.so && "$linker" -shared sender.o -o hot_sites.so || return
    for test in "${tests[@]}"; do
        local libraries=("$folder/libobjc.so.4")
        [[ $test != foundation_* ]] || libraries+=(-lgnustep-base)
        "$linker" -pthread -rdynamic -shared-libgcc "$test.o" "${libraries[@]}" -o "$test" || return
    done
}

# The ways into the runtime that the compiled sends use. Other tests also call a lookup by hand.
takes_the_path() {
    local -rA expected=([lookup]=objc_msg_lookup [send]=objc_msgSend [inline]=sendlab_whole_lookup)
    equal "$(nm -u {exceptions,plugin_host,sender,hot_sites}.o |
        grep -oE '\b(objc_msg_lookup|objc_msgSend|sendlab_whole_lookup)$' | sort -u)" "${expected[$path]}"
}

passes() { LD_LIBRARY_PATH=$folder "${emulator[@]}" "./$1"; }

stays_at_its_sites() {
    cc "$root/tests/abi/compiled/warm.m" -o warm \
        -Wl,--wrap=sendlab_{whole_lookup{,_super},{required,optional}_class} && passes warm
}

for backend in "${backends[@]}"; do
    what="${backend#"$root"/}'s $path path, by $1"
    check "a program asks for the library of $what" find_library
    # Only the inline path's code depends on the back end.
    if [[ $path == inline || $backend == "${backends[0]}" ]]; then
        check "the tests build for $what" build_all
        check "and their sends take that path" takes_the_path
    fi
    for test in "${tests[@]}"; do
        check "$test, on $what" passes "$test"
    done
    [[ $path != inline ]] || check "warm sends stay at their sites, on $what" stays_at_its_sites
done
finish
