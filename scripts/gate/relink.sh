#!/usr/bin/env bash
# relink.sh SIDE LIBRARY COPY...: repeats the link that made a library, once for each copy, with
# its code 208 bytes further on each time, as mk/gate.mk does for ours. If it cannot, it prints why.
set -euo pipefail
readonly side=$1 library=$2 copies=("${@:3}")

give_up() {
    echo "$*"
    exit 1
}

# What installing or stripping a library leaves as it was.
contents() {
    readelf -x .text -x .rodata -x .data -- "$1" 2>/dev/null | sed -n '/^  0x/p' | sha256sum
}

wanted=$(contents "$library") link=
for candidate in "$side"/links/*; do
    [[ ! -f $candidate/output || $(contents "$candidate/output") != "$wanted" ]] || link=$candidate
done
[[ $link ]] || give_up "no link of ${library##*/} by gcc or clang was seen, so its code cannot be moved"
mapfile -d '' words <"$link/command"
mapfile -d '' environment <"$link/environment"

# relink OUTPUT WORD...
relink() {
    mkdir -p -- "${1%/*}"
    rm -f -- "$1"
    env -C "${words[0]}" "${environment[@]}" "${words[1]}" "${@:2}" --strip-debug -o "$1" \
        2>"$link/errors" || give_up "${library##*/} cannot be linked again: $(head -n 1 "$link/errors")"
}

relink "$link/again" "${words[@]:2}"
[[ $(contents "$link/again") == "$wanted" ]] ||
    give_up "linking ${library##*/} again gives other code; an input has changed, or gold needs a soname"

# Code that is aligned to more than a cache line swallows the gap, so another follows it.
inputs=("$link/first.o")
for word in "${words[@]:2}"; do
    inputs+=("$word")
    if [[ $word == "$link"/*.o ]] && readelf -SW "$word" 2>/dev/null |
        awk '/ AX/ && $NF > 64 { found = 1 } END { exit !found }'; then
        inputs+=("$link/next.o")
    fi
done

# One object without the marks of branch protection would take them from the whole library.
protection=-fcf-protection
[[ $(uname -m) != aarch64 ]] || protection=-mbranch-protection=standard
# gap NAME SECTION BYTES. The flag R keeps it from --gc-sections.
gap() {
    printf '__asm__(".section %s,\\"axR\\"\\n.balign 16\\n.fill %d\\n.text");' "$2" "$3" |
        gcc "$protection" -c -x c - -o "$link/$1.o"
}

for index in "${!copies[@]}"; do
    gap first .text.unlikely $((208 * index))
    gap next .text.gap $((208 * index))
    relink "${copies[index]}" "${inputs[@]}"
done
[[ $(nm -D --defined-only "${copies[0]}") != "$(nm -D --defined-only "${copies[-1]}")" ]] ||
    give_up "a gap does not move the code of ${library##*/}"
