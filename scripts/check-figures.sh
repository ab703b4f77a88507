#!/usr/bin/env bash
# Checks that the figures in Markdown files are those of the stored runs.
#
#   scripts/check-figures.sh FILE...
#
# A figure is a link that names a row, or the quotient ROW/ROW:
#
#   [0.60 (0.58–0.63)](results/reference/bench/summary.csv#geomean-traces,patch,lookup,time_vs_gcc)
#
# Outside code, a number with a fraction or a unit that is no such link is a fault too.
set -euo pipefail

status=0
for file; do
    LC_ALL=C awk -v folder="$(dirname "$file")" -f "$(dirname "$0")/check-figures.awk" "$file" || status=1
done
exit "$status"
