#!/usr/bin/env bash
# Typesets BUILD/paper/sendlab.pdf from a study, which it only reads.
#
#   scripts/build-paper.sh BUILD STUDY TYPST
set -euo pipefail

build=$1 study=$2 typst=$3
data=$build/paper/data sendlab=$build/bin/sendlab
runs=(bench shelf changes classes large pic linkage languages programs tenfold paths)

if ! command -v "$typst" >/dev/null; then
    cat >&2 <<END
The paper needs typst (it is written for 0.15), and there is no '$typst'. Debian 12 lacks it; conda-forge has it:
    micromamba create -y -p ~/typst -c conda-forge typst
    make paper TYPST=\$HOME/typst/bin/typst
END
    exit 2
fi

rm -rf "$data"
for run in "${runs[@]}"; do
    if [[ ! -d $study/$run ]]; then
        echo "$study/$run is missing; \`make study RUNS=$run\` makes it, or name another study with STUDY=" >&2
        exit 2
    fi
    mkdir -p "$data/$run"
    "$sendlab" ratio "$study/$run" >"$data/$run/ratios.csv"
    cp "$study/$run"/{manifest.json,summary.csv} "$data/$run"
done
"$sendlab" report "$study/bench" --only time-geomean-traces --no-title --out "$data/bench/figures" >/dev/null
lookups=$(awk -F, '$3 == "lookup" { print $2 ":" $3 }' "$study/shelf/summary.csv" | sort -u | paste -sd,)
"$sendlab" report "$study/shelf" --only memory-geomean-traces --subjects "$lookups" --no-title \
    --out "$data/shelf/figures" >/dev/null

"$typst" compile --root . --ignore-system-fonts --input data="/$data" --input runs="${runs[*]}" \
    paper/sendlab.typ "$data/paper.pdf"
mv "$data/paper.pdf" "$build/paper/sendlab.pdf"
echo "$build/paper/sendlab.pdf"
