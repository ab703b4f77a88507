#!/bin/bash
# What is worked out from sets.jsonl, on made-up sets whose every ratio is known.
source tests/tap.sh
sendlab=$BUILD/bin/sendlab
folder=$scratch/run
mkdir "$folder"

# lane BACKEND PATH TIMES
lane() { printf '{"backend":"%s","path":"%s","seconds":1,"times":[%s]}' "$@"; }

# write_sets STRETCHES READINGS FLOOR_TIMES A_TIMES B_TIMES: 16 equal sets.
write_sets() {
    for set in {1..16}; do
        printf '{"workload":"w","hash":"","set":%d,"batch":0,"stretches":%d,"sibling":[%s],"lanes":[%s,%s,%s]}\n' \
            "$set" "$1" "$2" "$(lane floor direct "$3")" "$(lane a lookup "$4")" "$(lane b lookup "$5")"
    done >"$folder/sets.jsonl"
}

# write_run MEMBERS A_FIGURE
write_run() {
    echo '{"format": 1, "kind": "run", "workloads": [{"name": "w"}],
           "backends": [{"name": "floor"}, {"name": "a"}, {"name": "b"}]'"$1}" >"$folder/manifest.json"
    printf '%s\n' workload,backend,path,metric,value,low,high,unit,source,note \
        "w,a,lookup,time_vs_floor,$2,ratio,clock," w,b,lookup,time_vs_floor,1,1,1,ratio,clock, >"$folder/summary.csv"
    { echo workload,backend,path,metric,set,value && printf 'w,a,lookup,time_vs_floor,%d,1\n' {1..16}; } >"$folder/samples.csv"
}
ratio() { "$sendlab" ratio "$folder" "$@" | awk '$1 == "w" { print $3 }'; }
# Without gnuplot in PATH no time goes on plots.
mkdir "$scratch/bin" && ln -s "$(command -v rm)" "$scratch/bin"
merged() { PATH=$scratch/bin "$sendlab" merge "$folder" --out "$scratch/merged"; }

write_run '' 1,1,1
# By way of the floor it would be 2 / 4.
write_sets 1 1,1,1 1,1,1 1,2,40 4,1,20
check 'two subjects are paired directly, round by round' equal "$(ratio a b)" 2.000
write_sets 2 1,1,1,1 1,1,1,1 1,30,1,30 2,10,2,10
check "a trace's stretches count by their length" equal "$(ratio a b)" 2.583
check 'and the other way round is the inverse' equal "$(ratio b a)" 0.387
write_sets 2 1,1,1,1,1,1 1,1,1,1,1,1 1,30,900,30,1,30 2,10,2,10,2,10
check 'an interrupted slice moves nothing' equal "$(ratio a b)" 2.583
check 'a merge keeps the sets' merged
check 'whole' equal "$(tr -d . <"$scratch/merged/sets.jsonl" | wc -l) $(folder=$scratch/merged ratio a b)" '16 2.583'
sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r\n/' "$folder/sets.jsonl"
check 'a byte-order mark, CRLF and blank lines change nothing' equal "$(ratio a b)" 2.583
sed -i '3s/30,/-30,/' "$folder/sets.jsonl"
check 'a time that cannot be is refused' exits 2 'sets.jsonl, line 3' "$sendlab" ratio "$folder" a b
sed -i '1s/lookup/Lookup/' "$folder/sets.jsonl"
check 'and so is a misspelt subject' exits 2 'sets.jsonl, line 1' "$sendlab" ratio "$folder" a b

write_sets 1 1,2,2 1,1,1 3,4,4 2,2,2
check 'a run that did not choose quiet rounds keeps them all' equal "$(ratio a b)" 2.000
write_run ', "sibling_quiet_limit": 1.25' 1,1,1
check "otherwise a ratio is a quiet core's" equal "$(ratio a b)" 1.500
check 'with the busy one beside it' exits 0 'These ratios differ' merged
check 'where they differ' grep -E 'w +a +lookup +floor +3.00 +4.00' <<<"$stdout"
check 'in the report too' grep -F 'Different on a busy core' "$scratch/merged/report.html"
write_sets 1 1,1,1,2 1,1,1,2 3,3,3,6 2,2,2,4
run merged
check 'and not where all slow alike' equal "$(grep -c 'These ratios differ' <<<"$stdout")" 0
write_sets 1 1,1 1,1 3,9 5,2
check 'of two quiet slices, the slower was disturbed' equal "$(ratio a b)" 1.500
sed -i 's/"times":\[3,9\]/&,"sibling":[2,1]/' "$folder/sets.jsonl"
check "a slice's own reading counts before its round's" equal "$(ratio a b)" 4.500
write_sets 1 2,2,2 1,1,1 4,4,4 2,2,2
check 'with no quiet rounds, the busy ones serve' equal "$(ratio a b)" 2.000
write_sets 2 1,2 1,1 1,90 2,10
sed -i '1~2{s/\[1,2\]/[2,1]/; s/\[1,90\]/[7,30]/}' "$folder/sets.jsonl"
check 'sets that were quiet in different stretches make up the whole trace' equal "$(ratio a b)" 2.583

write_run ', "precision_percent": 2' 1,0.97,1.06
write_sets 1 1 1 2 2
check 'the precision is stated' exits 0 'Precision: the median ratio is within 6.0%.' merged
check 'a tie is not in doubt' equal "$(grep -c 'In doubt' <<<"$stdout")" 0
sed -i '1~2s/\[2\]/[2.2]/; 2~2s/\[2\]/[1.8]/' "$folder/sets.jsonl"
check 'a contest with a wide interval is' exits 0 'In doubt: on w' merged
write_run ', "sibling_quiet_limit": 1.25' 1,0.5,2
echo w,a,lookup,time,2,1,4,ns,clock, >>"$folder/summary.csv"
sed -i 's/\[2.2\]/[4]/; s/\[1.8\]/[1]/' "$folder/sets.jsonl"
check 'a time with modes shows them' exits 0 '1.00 in 8 sets, 4.00 in 8 sets' merged
check 'and raises no doubt' equal "$(grep -c 'In doubt' <<<"$stdout")" 0

# A million sends that take 10 ns on b and 15 on a add 5 ms to b's 100.
rm "$folder"/{sets.jsonl,samples.csv}
write_run '' 1,1,1
sed -i 's/{"name": "w"}/{"name": "mine", "kind": "trace"}, {"name": "command-mine", "kind": "program"}/' "$folder/manifest.json"
printf '%s,,,,,\n' mine,b,lookup,{sends\,1000000,time\,10} mine,a,lookup,time_vs_b,1.5 \
    command-mine,b,lookup,cpu_time,100 command-mine,a,lookup,cpu_time_vs_b,1.04 >>"$folder/summary.csv"
predicted() { merged >/dev/null && grep ,predicted_vs_b, "$scratch/merged/summary.csv" | cut -d, -f1,2,5; }
check "a user's program is predicted between two back ends" equal "$(predicted)" command-mine,a,1.05
printf '%s,,,,,\n' mine-cold,b,lookup,time,20 mine-cold,a,lookup,time_vs_b,1.1 >>"$folder/summary.csv"
check 'from the cold replay, if there is one' equal "$(predicted)" command-mine,a,1.02
sed -i 's/"mine"/"other"/' "$folder/manifest.json"
check 'and without its trace, the run says why not' exits 0 "record it as 'mine.trace'" merged

fixture=tests/cli/format-1-sets
check 'a stored folder with sets opens' exits 0 ' 2.583 ' "$sendlab" ratio $fixture a b
finish
