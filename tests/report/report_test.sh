#!/usr/bin/env bash
# What `sendlab report` finds, draws and leaves empty.
. tests/tap.sh
. tests/report/fixture.bash

begin_run "$scratch/one" '"backends": [{"name": "gcc", "role": "peer"}]'
workload=mine
subject floor direct '' 1
subject hash lookup 4000 1.5 1.4 1.5 1.5 1.6 1.5
subject vtable lookup 90000 1.8 1.68 1.8 1.8 1.92 1.8
subject gcc lookup 50000 3 2.8 3 3 3.2 3
subject hash inline 4000 1.1
subject pic inline 8000 1.09 1.3 1.12 1.12 1.05 1.2
subject linear lookup 0 40
row binary lookup time_vs_floor '' '' '' ratio clock 'has no such feature'
row hash lookup cycles '' '' '' count/send pmu 'no PMU'
check "a report is written" exits 0 report.html "$sendlab" report "$folder"
page=$folder/report.html tables=$folder/tables/tables.md time=$folder/plots/time-mine.svg

check "a lead in every pair counts, though the intervals are wide" \
    has "$tables" 'hash 1.50× (vtable takes 20% longer)'
check "a lead in some pairs is a tie" has "$tables" 'hash 1.10× (ties with pic)'
check "what is far slower is not the smallest" has "$tables" 'hash inline (4 kB of dispatch data)'
check "the advice comes first" equal "$(grep -o -m1 '<h2.*' "$page")" '<h2 id=section0>What to use</h2>'
check "the page loads nothing" equal "$(grep -oE '(src|href)="?[^#d"]|url\(|@import' "$page")" ''

check "a plot shows the interval" draws "$time" '[1.40, 1.60]'
check "a plot keeps the value of what is off its scale" draws "$time" '40.0×'
check "a plot says why a subject is absent" draws "$time" 'absent: has no such feature'
check "so does the plot of memory" \
    draws "$folder/plots/memory-mine.svg" 'Absent: binary (has no such feature)'
check "a table leaves a gap, and no zero" has "$tables" '| binary | lookup |  | – (note'
check "a table gives the gap's reason" has "$tables" '. has no such feature'
check "a metric that nobody has is named with its reason" has "$tables" 'Not measured (no PMU): cycles.'

check "plots come as PNG" equal "$(head -c4 "$folder/plots/time-mine.png" | tail -c3)" PNG
check "plots come as PDF" equal "$(head -c4 "$folder/plots/time-mine.pdf")" %PDF
check "hash has one colour in the table" has "$page" '<i style="background:#0072b2"></i>hash<'
for plot in time memory; do
    check "and in the plot of $plot" has "$folder/plots/$plot-mine.svg" 'rgb(  0, 114, 178)'
done

check "--only draws one plot" exits 0 time-mine.svg \
    "$sendlab" report "$folder" --only time-mine --out "$scratch/only"
check "and nothing else" equal "$(cd "$scratch/only" && echo */*)" \
    "$(echo plots/time-mine.{csv,gnuplot,pdf,png,svg})"
check "an unknown plot lists the nearest" exits 2 time-mine "$sendlab" report "$folder" --only tim-mine

"$sendlab" report "$folder" --out "$scratch/small" --size 3.3x2.2in >/dev/null
check "no heading is cut short in a small figure" \
    equal "$(drawn "$scratch/small/plots/memory-mine.svg" | grep -c …)" 0

rm -r "$folder"/{samples.csv,plots,report.html}
check "a missing gnuplot is named" \
    exits 2 gnuplot-nox env PATH=/nonexistent "$sendlab" report "$folder"
check "the page is written all the same, and claims no lead without samples" \
    has "$page" 'too few samples to tell a lead from noise'
check "a folder that is no run is refused" exits 2 manifest.json "$sendlab" report "$scratch"

point() {
    echo "{\"name\": \"$1-$2\", \"family\": \"$1\", \"parameter\": \"classes\", \"value\": $2}"
}
begin_run "$scratch/curve" "\"workloads\": [$(point poly 2), $(point poly 8), $(point poly 32)]"
for workload in poly-2 poly-8 poly-32; do
    for path in lookup send; do
        row hash $path bytes 1000 '' '' bytes exact
        [[ $workload$path == poly-8send ]] || row hash $path time 5 4 6 ns clock
    done
done
row pic inline time '' '' '' ns clock 'too many classes'
"$sendlab" report --brief "$folder" >/dev/null
curve=$folder/plots/curve-poly
check "a family is a curve" draws "$curve-time.svg" 'poly: time against classes'
check "a curve lists its gaps" draws "$curve-time.svg" 'Absent: pic inline (too many classes)'
check "a gap is not drawn as zero" equal "$(drawn "$curve-time.svg" | grep -cx 0)" 0
check "paths of equal size share a line" equal "$(drawn "$curve-memory.svg" | grep hash)" hash
check "a brief report has no copies" equal "$(find "$folder" -name '*.png' -o -name '*.tex')" ''

swept() {
    echo "{\"name\": \"pic[N=$1]\", \"base\": \"pic\", \"parameters\": {\"N\": \"$1\"}}"
}
begin_run "$scratch/sweep" "\"backends\": [$(swept 1), $(swept 4)]"
workload=mine
for entries in 1 4; do
    subject "pic[N=$entries]" inline "${entries}000" "1.$((5 - entries))"
    row "pic[N=$entries]" inline miss_ratio "0.000$((6 - entries))" '' '' ratio exact
done
"$sendlab" report --brief "$folder" >/dev/null
check "a sweep has its miss-ratio curve, per million" draws "$folder/plots/misses-N-mine.svg" 500
check "a sweep has its curve of time" draws "$folder/plots/sweep-N-mine.svg" 'mine: time against N'
check "a sweep has its front" draws "$folder/plots/memory-mine.svg" 'Pareto front'
check "a sweep explains its labels" draws "$folder/plots/memory-mine.svg" \
    'Labels read: pic N. Our probes here are C.'

begin_run "$scratch/program"
workload=program-unar
row gcc lookup cpu_time 200 190 210 ms clock
sampled hash lookup cpu_time_vs_gcc 0.8 0.8 0.8 0.8 0.7 0.9
row hash lookup predicted_vs_gcc 0.9 0.85 0.95 ratio clock
"$sendlab" report "$folder" >/dev/null
check "a prediction is set beside the measurement" \
    has "$folder/tables/tables.md" '| 0.90 \[0.85, 0.95] | 0.80 \[0.70, 0.90] | +12.5% |'
check "and plotted" draws "$folder/plots/prediction.svg" 'predicted 0.90×'

finish
