#!/bin/bash
# compilers_test.sh TOOLCHAIN: every site of subject.m is patched and right, however it is built.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh
source tests/patch/support.bash

toolchain=$1
compiler=(gcc)
if [[ $toolchain != gcc ]]; then
    compiler=(clang -fobjc-runtime=gcc -idirafter "$(gcc -print-file-name=include)")
    [[ $toolchain == clang ]] || compiler+=(-Xclang -fobjc-dispatch-method=non-legacy)
fi

# What makes a site fused exists only on x86-64.
if [[ $(uname -m) == x86_64 ]]; then
    hardened=-fcf-protection hardened_link=-Wl,-z,now,-z,ibtplt fuses=true
else
    hardened=-mbranch-protection=standard hardened_link=-Wl,-z,now fuses=false
fi

# is_patched LEVEL PLT PIE PROTECTION [OPTION-OF-THE-LINK...]
is_patched() {
    local link=(-pie)
    [[ $3 == -fPIE ]] || link=(-no-pie)
    [[ -z $4 ]] || link+=("$hardened_link")
    "${compiler[@]}" -std=gnu11 -fexceptions -fobjc-exceptions "${@:1:3}" ${4:+"$4"} \
        -c tests/patch/subject.m -o "$scratch/subject.o" &&
        gcc "${link[@]}" "${@:5}" -shared-libgcc "$scratch/subject.o" "$eager_library/libobjc.so.4" \
            -o "$scratch/subject" &&
        eagerly "$scratch/subject" && at_least 8 patched || return
    if [[ $toolchain == clang-send ]]; then
        at_least 6 sends
    elif $fuses && [[ $1 != -O0 && $3 == -fPIE ]]; then
        at_least 2 fused
    fi
}

for level in -O0 -O2 -Os; do
    for plt in -fplt -fno-plt; do
        for pie in -fPIE -fno-pie; do
            for protection in '' "$hardened"; do
                check "sites from $toolchain $level $plt $pie $protection" \
                    is_patched "$level" "$plt" "$pie" "$protection"
            done
        done
    done
done

linkers=(gold lld mold)
[[ $toolchain == gcc ]] || linkers=()
for linker in "${linkers[@]}"; do
    for binding in lazy now; do
        for options in '-fplt -fPIE' '-fno-plt -fPIE' '-fplt -fno-pie'; do
            check "sites linked by $linker -z $binding $options" \
                is_patched -O2 "${options% *}" "${options#* }" '' "-fuse-ld=$linker" "-Wl,-z,$binding"
        done
    done
done
finish
