#!/usr/bin/env bash
# Makes the runs that the paper reads, each in a folder of its own.
#
#   paper/study.sh SENDLAB FOLDER 'RUN...' [OPTION]...
#
# No RUN means all of them, and the options are added to each. An empty FOLDER only builds.
set -euo pipefail

sendlab=$1 folder=$2
read -ra wanted <<<"$3"
shift 3

real=trace-autogsdoc,trace-lsar,trace-plparse,trace-unar
whole=$real,trace-objc-stexec
whole+=,${whole//trace/program},program-threads
tenfold=$(printf 'scripts/recipes/%s\n' autogsdoc.sh:10000 lsar.sh:10000 plparse.sh:25000 unar.sh:20000 | paste -sd,)
sends=build/gorm-sends.trace
ahead=row-displacement,preoptimised

# Name, workloads, and the rest of the command. The run `bench` is `make bench`.
runs="
bench      usual     run
shelf      $real     run --backends variants,twins,hash,vtable,pic,hybrid --paths lookup,inline --rounds 8
changes    cold,class-creation,swizzle,category-32  run --backends hash,vtable,hybrid,patch,hash-c,rehash,$ahead,peers --paths lookup --versus hybrid
classes    classes-200,classes-20000  run --backends hash,vtable,hybrid,peers --paths lookup,send --sets 8
large      trace-objc-gorm,$sends  run --backends radix,hash-c,hash/send,hybrid/lookup,$ahead,peers --paths lookup,send --versus radix --cold --explain --simulate --rounds 8
pic        $real     sweep pic-c pic-evict --vary ENTRIES=1,2,4,8,16 --rounds 8
linkage    $real     run --backends hash,vtable,hybrid --link both --rounds 8
languages  ruby-traces,python-traces  run --backends hash,vtable,pic,hybrid,patch,peers --versus hybrid --sets 8 --rounds 8
programs   $whole    run --backends hash,hybrid,patch,vtable,binary,hash-c,rehash,$ahead,gcc --paths lookup --versus hash,hybrid --cold --rounds 8
tenfold    $tenfold  run --backends patch,hybrid --paths lookup --versus hybrid --interleave --sets 6
paths      rebuilt-programs  run --backends hybrid,pic,patch/send --sets 12"

mapfile -t names < <(awk 'NF { print $1 }' <<<"$runs")
((${#wanted[@]})) || wanted=("${names[@]}")
for name in "${wanted[@]}"; do
    if [[ " ${names[*]} " != *" $name "* ]]; then
        echo "The study has no run named '$name', only: ${names[*]}" >&2
        exit 2
    fi
done

if [[ ! $folder ]]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
fi

for name in "${wanted[@]}"; do
    read -ra words < <(grep "^$name " <<<"$runs")
    echo "== $name, after $SECONDS s" >&2
    # A run builds what it needs, so the shortest run is the exact list.
    if [[ ! $folder && $name == paths ]]; then
        "$sendlab" "${words[@]:2}" "$@" --workloads program-plparse --sets 1 --out "$scratch" >/dev/null
    elif [[ ! $folder ]]; then
        "$sendlab" "${words[@]:2}" "$@" --workloads nil --exact --out "$scratch" >/dev/null
    elif [[ $name == bench ]]; then
        MAKEFLAGS='' make bench BENCH_OPTIONS="$*"
        mkdir -p "$folder"
        rm -rf "${folder:?}/bench" && cp -r results/latest "$folder/bench"
    else
        [[ $name != large ]] || "$sendlab" convert --only sends trace-objc-gorm $sends
        "$sendlab" "${words[@]:2}" --workloads "${words[1]}" "$@" --out "$folder/$name" >/dev/null
    fi
done
[[ ! $folder ]] || echo "The study took $SECONDS s, and is in $folder"
