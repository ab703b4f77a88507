#!/bin/bash
# The check that the manual's figures are those of the stored runs.
source tests/tap.sh

printf '%s\n' workload,backend,path,metric,value,low,high,unit,source,note \
    w,a,lookup,time_vs_b,0.604,0.581,0.631,ratio,clock, w,a,lookup,bytes,73400,,,bytes,exact, \
    w,b,lookup,bytes,1468000,,,bytes,exact, 'w,a,lookup,cycles,,,,count/send,pmu,no PMU' >"$scratch/summary.csv"

# judged STATUS MESSAGE TEXT ROW
judged() {
    printf '%s\n' "${3/ROW/summary.csv#$4}" >"$scratch/page.md"
    exits "$1" "$2" env LC_ALL=C awk -f scripts/check-figures.awk "$scratch/page.md"
}
ratio=w,a,lookup,time_vs_b
check 'a ratio and its 95% interval' judged 0 '' 'At 95%, [0.60 (0.58–0.63)](ROW).' $ratio
check 'a size' judged 0 '' '[73 kB](ROW)' w,a,lookup,bytes
check 'a quotient' judged 0 '' '[5.0%](ROW)' 'w,a,lookup,bytes/w,b,lookup,bytes'
check 'a stale value' judged 1 'is 0.60, not 0.61' '[0.61](ROW)' $ratio
check 'a stale interval' judged 1 'is 0.63, not 0.62' '[0.60 (0.58–0.62)](ROW)' $ratio
check 'a row that is gone' judged 1 'has no value' '[0.60](ROW)' w,c,lookup,time_vs_b
check 'a cell that is empty' judged 1 'has no value' '[0](ROW)' w,a,lookup,cycles
check 'a figure with no row' judged 1 '0.88 names no row' '[0.60](ROW) and 0.88' $ratio
finish
