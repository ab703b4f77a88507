#!/usr/bin/env bash
# Typesets BUILD/paper/sendlab.pdf from a study, which it only reads.
#
#   paper/build.sh BUILD STUDY TYPST
set -euo pipefail

build=$1 study=$2 typst=$3
data=$build/paper/data

if ! command -v "$typst" >/dev/null; then
    cat >&2 <<END
The paper needs typst (it is written for 0.15), and there is no '$typst'. Debian 12 lacks it; conda-forge has it:
    micromamba create -y -p ~/typst -c conda-forge typst
    make paper TYPST=\$HOME/typst/bin/typst
END
    exit 2
fi

rm -rf "$data"
mkdir -p "$data"
"$build/paper/digest" json "$study" >"$data/digest.json"
for run in bench shelf; do
    mkdir "$data/$run"
    cp "$study/$run"/{manifest.json,summary.csv} "$data/$run"
    "$build/bin/sendlab" report --brief "$data/$run" >/dev/null
done

"$typst" compile --root . --ignore-system-fonts --input data="/$data" paper/sendlab.typ "$data/paper.pdf"
mv "$data/paper.pdf" "$build/paper/sendlab.pdf"
echo "$build/paper/sendlab.pdf"
