#!/bin/bash
# On x86-64, no branch of a hit path touches the end of a 32-byte block (see mk/runtime.mk).
# shellcheck source=tests/tap.sh
source tests/tap.sh

# is_padded LIBRARY FUNCTION: fails too if it finds no branch to look at.
is_padded() {
    local address bytes instruction branches=0
    while IFS=$'\t' read -r address bytes instruction; do
        [[ $instruction =~ (^| )(j[a-z]+|call|ret)( |$) ]] || continue
        # A jump to another function leaves the hit path, and clang does not pad it.
        [[ $instruction =~ [0-9a-f]\ \<([^+>]+) && $instruction != *'*'* &&
            ${BASH_REMATCH[1]} != "$2" ]] && continue
        ((++branches))
        read -ra bytes <<<"$bytes"
        address=$((16#${address//[ :]/}))
        ((address / 32 == (address + ${#bytes[@]}) / 32)) || { echo "$instruction" && return 1; }
    done < <(objdump --insn-width=16 --disassemble="$2" "$1")
    ((branches > 0))
}

for backend in binary hash hybrid vtable; do
    for function in objc_msg_lookup objc_msgSend class_respondsToSelector; do
        what="the branches of $backend's $function stay inside their blocks"
        if [[ $(uname -m) == x86_64 ]]; then
            check "$what" is_padded "$BUILD/lib/$backend/libobjc.so.4" "$function"
        else
            skip "$what" 'only x86-64 is padded'
        fi
    done
done

for function in many_sites replay_super_sites; do
    what="so do those of pic's inline $function"
    if [[ $(uname -m) == x86_64 ]]; then
        check "$what" is_padded "$BUILD/workers/modules/inline-pic.so" "$function"
    else
        skip "$what" 'only x86-64 is padded'
    fi
done

finish
