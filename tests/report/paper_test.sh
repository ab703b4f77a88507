#!/bin/bash
# Figures and tables for a paper.
source tests/tap.sh
source tests/report/fixture.bash

point() { echo "{\"name\": \"mine[N=$1]\", \"base\": \"mine\", \"parameters\": {\"N\": \"$1\"}}"; }
begin_run "$scratch/run" "\"backends\": [$(point 1), $(point 4)]"
workload=calls
subject 'mine[N=1]' lookup 1000 2.1 2.2 2.3 2.4 2.5 2.6
subject 'mine[N=4]' lookup 4000 1.5
subject hash lookup 2000 1.8
subject vtable lookup 9000 1.2
for length in {0..16}; do
    row hash lookup "probe_length_$length" 1234567 '' '' count exact
done
paper() { "$sendlab" report "$folder" --out "$scratch/paper" "$@"; }
plots=$scratch/paper/plots

check 'a figure of one column' paper --subjects mine,hash:lookup --size 3.3x2.2in --no-title \
    --label 'hash=objc4, "theirs"' --label 'mine[N=4]=N=4'
check 'has its labels' draws "$plots/time-calls.svg" N=4
check 'and no other subject' lacks "$plots/time-calls.svg" vtable
check 'and no title' lacks "$plots/time-calls.svg" 'time per send'
check 'its data lie beside it' has "$plots/memory-calls.csv" '"objc4, ""theirs""",,2000,1.8,1.8,1.8,'
rm "$plots/time-calls.pdf"
check 'its script draws it again' env -C "$plots" gnuplot -d time-calls.gnuplot
check 'as a PDF' test -s "$plots/time-calls.pdf"
rm "$plots/time-calls.pdf" # It has its own date, so sendlab would not replace it.
check 'of that size' grep -E 'pdfcairo size 3\.(29|30)., 2\.(19|20)' "$plots/time-calls.gnuplot"
check "the run's own folder is left alone" test ! -e "$folder/plots"

check 'with every subject' paper
check 'a sweep shows what was beside it' draws "$plots/sweep-N-calls.svg" 'hash lookup'
check "and keeps the path's symbol" equal "$(grep -o 'points pt [0-9]*' "$plots/sweep-N-calls.gnuplot" | sort -u)" 'points pt 7'
latex=$scratch/paper/tables/tables.tex
check 'a wide table is split' equal "$(grep -cE 'begin\{tabular\}\{[lr]{10,}' "$latex")" 0
check 'and loses no column' equal "$(grep -o 1234567 "$latex" | wc -l)" 17

check 'a subject that is not there' exits 2 'nearest: hash:lookup' paper --subjects hash:send
check 'a label with no text' exits 2 SUBJECT=TEXT paper --label 'mine[N=4]'
check 'a size with no unit' exits 2 '3.3x2.2in' paper --size 3x2
check 'a size too small to read' exits 2 'must be from' paper --size 3x2mm
check 'nowhere to put them' exits 2 --out "$sendlab" report "$folder" --no-title
finish
