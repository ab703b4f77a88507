#!/bin/bash
# objc_test.sh TOOLCHAIN: Objective-C programs from one compiler, on each back end in impls/.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

toolchain=$1
programs=$BUILD/objc/$toolchain
modules=$BUILD/obj/objc/$toolchain/tests/abi/load_order
if [[ $toolchain != gcc ]] && ! command -v clang >/dev/null; then
    skip "programs built by $toolchain" "clang is not installed"
    finish
    exit
fi

on() {
    LD_LIBRARY_PATH=$BUILD/lib/$1 "${@:2}"
}

for source in impls/*.c; do
    backend=$(basename "$source" .c)
    for test in exceptions metadata reflection gcc_habits plugin_host foundation_{objects,threads,forwarding}; do
        check "$test, built by $toolchain, on $backend" on "$backend" "$programs/tests/abi/$test"
    done
done

loads_ours() {
    contains "$(on hash ldd "$programs/tests/abi/foundation_objects")" "$BUILD/lib/hash/libobjc.so.4"
}
check "programs built by $toolchain do load our library" loads_ours

if [[ $toolchain == clang-send ]]; then
    check "non-legacy dispatch calls objc_msgSend" \
        contains "$(nm -u "$programs/tests/abi/foundation_objects")" objc_msgSend_stret
fi

# Constructors run in the order of linking.
in_every_order() {
    local linked=$1 module
    shift
    if (($# == 0)); then
        local order=()
        for module in $linked; do order+=("$modules/$module.o"); done
        echo "$linked"
        gcc "${order[@]}" "$BUILD/lib/hash/libobjc.so.4" -o "$scratch/ordered" &&
            on hash "$scratch/ordered"
        return
    fi
    for module in "$@"; do
        local rest=() other
        for other in "$@"; do [[ $other == "$module" ]] || rest+=("$other"); done
        in_every_order "$linked $module" "${rest[@]}" || return
    done
}
check "modules built by $toolchain load in every order" in_every_order main parent child category text

linked_statically() {
    gcc "$modules"/*.o "$BUILD/lib/hash/libobjc.a" -lffi -pthread -o "$scratch/static" &&
        "$scratch/static"
}
check "modules built by $toolchain load ahead of a static library's constructors" linked_statically

if [[ $toolchain == gcc ]]; then
    for test in metadata reflection gcc_habits plugin_host foundation_objects foundation_threads; do
        check "GCC's own runtime meets the expectations of $test" "$programs/tests/abi/$test"
    done
    for source in examples/objc/*.m; do
        example=$(basename "$source" .m)
        check "the example $example prints what it should" \
            equal "$(on hash "$programs/examples/objc/$example")" "$(<"tests/abi/expected/$example.txt")"
    done
fi
finish
