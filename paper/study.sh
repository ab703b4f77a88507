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
four=${real//trace/program}
recorded=$real,objc-traces
tenfold=$(printf 'scripts/recipes/%s\n' autogsdoc.sh:10000 lsar.sh:10000 plparse.sh:25000 unar.sh:20000 | paste -sd,)
ahead=row-displacement,colouring,preoptimised
predicted=hash,hybrid,patch,vtable,binary,swiss,global-direct,$ahead

# Name, workloads, and the rest of the command.
runs="
bench      usual     run --backends core,peers,bound --sets 12
shelf      $real     run --backends variants,hash-c,vtable-c,pic-c,hybrid,gcc --paths lookup,inline --rounds 8
changes    cold,class-creation,swizzle,category-32  run --backends hash,vtable,hybrid,patch,$ahead,peers --paths lookup --versus hybrid
classes    classes-200,classes-2000,classes-20000  run --backends hash,vtable,hybrid,peers --paths lookup,send --sets 8
rehash     traces,cold,$four  run --backends hash-c,rehash,gcc --paths lookup --versus hash-c
pic        $real     sweep pic-c pic-evict --vary ENTRIES=1,2,4,8,16 --rounds 8
linkage    $real     run --backends hash,vtable,hybrid --link both --rounds 8
programs   $recorded,$four,objc-programs  run --backends $predicted --paths lookup --versus hash --cold --sets 16 --rounds 8
patch      $real,$four  run --backends patch,hybrid,hash,gcc --paths lookup --versus hybrid,hash --cold --sets 16 --rounds 8
tenfold    $tenfold  run --backends patch,hybrid --paths lookup --versus hybrid --interleave --sets 6
languages  objc-traces,ruby-traces,python-traces  run --backends hash,vtable,pic,hybrid,patch,peers --versus hybrid --sets 12 --rounds 8
pressure   trace-plparse,trace-unar  run --backends hash,vtable,hybrid,patch,gcc --paths lookup --versus hybrid --pressure 4,16 --rounds 8
twins      $real     run --backends hash,vtable,hybrid,pic,twins --paths lookup,inline --versus hash-c,vtable-c,hybrid-c,pic-c --sets 20 --rounds 8
ahead      $real     run --backends $ahead,hybrid --paths lookup --explain --exact"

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
    if [[ ! $folder ]]; then
        # A run builds what it needs, so the shortest run is the exact list.
        "$sendlab" "${words[@]:2}" "$@" --workloads nil --exact --out "$scratch" >/dev/null
        continue
    fi
    "$sendlab" "${words[@]:2}" --workloads "${words[1]}" "$@" --out "$folder/$name" >/dev/null
    # This keeps a study small enough to commit; `sendlab report` remakes them.
    if [[ $name == bench ]]; then
        find "$folder/$name/plots" -type f ! -name '*-geomean-traces.svg' -delete
    else
        rm -rf "${folder:?}/$name/plots" "$folder/$name/report.html"
    fi
done
[[ ! $folder ]] || echo "The study took $SECONDS s, and is in $folder"
