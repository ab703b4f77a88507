#!/usr/bin/env bash
# Stands in for the linker while the gate builds a runtime, under the name SIDE/linkers/ld or the
# like. It runs the real one, and keeps in SIDE/links/ what relink.sh needs to repeat a shared link.
set -euo pipefail
readonly name=${0##*/} side=${0%/linkers/*}

# Where the compiler would have looked next: its own folders, and then PATH.
linker=
IFS=: read -ra folders <<<"${COMPILER_PATH-}:$(dirname "$(readlink "/proc/$PPID/exe")"):$PATH"
for folder in "${folders[@]}"; do
    if [[ -x $folder/$name && ! $folder/$name -ef $0 ]]; then
        linker=$folder/$name
        break
    fi
done
"${linker:?cannot find $name}" "$@"

words=()
for word; do
    if [[ $word == @* && -f ${word#@} ]]; then
        mapfile -d '' -O "${#words[@]}" words < <(xargs -r printf '%s\0' <"${word#@}")
    else
        words+=("$word")
    fi
done
output=a.out is_shared=
for index in "${!words[@]}"; do
    case ${words[index]} in
    -shared | --shared | -Bshareable) is_shared=yes ;;
    -o) output=${words[index + 1]} ;;
    esac
done
[[ $is_shared && -f $output ]] || exit 0

# The compiler deletes its temporary objects, and a build may clean up after itself.
link=$(mktemp -d "$side/links/$(date +%s%N)-XXXXXX")
for index in "${!words[@]}"; do
    if [[ ${words[index]} == *.o && -f ${words[index]} ]]; then
        cp -- "${words[index]}" "$link/$index.o"
        words[index]=$link/$index.o
    fi
done
cp -- "$output" "$link/output"
printf '%s\0' "$PWD" "$linker" "${words[@]}" >"$link/command"
# The compiler tells its plug-in for link-time optimisation through these.
env -0 | sed -zn '/^COLLECT_\|^LIBRARY_PATH=\|^COMPILER_PATH=\|^LD_RUN_PATH=\|^PATH=/p' >"$link/environment"
