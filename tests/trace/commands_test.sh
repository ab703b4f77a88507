#!/bin/bash
# `stat` and `convert`, on sound files and on bad ones. zoo.stat was counted from zoo.txt, and is
# not the command's own output.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
zoo=tests/trace/format-1/zoo
folder="$scratch/a folder"
mkdir "$folder"

describes_zoo() {
    "$sendlab" stat --top 2 "$1" | tr -s ' ' | diff tests/trace/zoo.stat -
}
check "stat counts the text fixture" describes_zoo $zoo.txt
check "stat counts the binary fixture" describes_zoo $zoo.trace

# Windows of 10,000 sends see 1, 7 and 3 pairs. The last 100 sends fill no window.
awk 'BEGIN {
    print "sendlab-trace 1\nclass A"
    split("1 7 3 50", pairs)
    for (send = 0; send < 30100; send++)
        print "send site A -m" send % pairs[int(send / 10000) + 1]
    print "end"
}' >"$scratch/phases.txt"
check "the working set is taken in windows" equal \
    "$("$sendlab" stat "$scratch/phases.txt" | awk '/in 10000/ { printf "%s ", $NF }')" "3 7 "

"$sendlab" stat --out "$folder/stat" $zoo.txt >/dev/null
check "stat writes every degree of polymorphism, with queries apart" equal \
    "$(<"$folder/stat/polymorphism.csv")" 'kind,pairs,sites,lookups
send,1,6,11
send,3,1,6
query,1,1,2'
check "and each site" grep -x 'send,loop,,,,3,6,Dog,instance,speak' "$folder/stat/sites.csv"
check "and plots" ls "$folder"/stat/{polymorphism-{sites,lookups},working-set}.{svg,png}
"$sendlab" stat --out "$folder/stat" "$scratch/phases.txt" >/dev/null
check "and the working set over time" equal "$(<"$folder/stat/working-set.csv")" \
    'kind,first_event,pairs,sites
send,0,1,1
send,10000,7,1
send,20000,3,1'

printf '%s\n' 'sendlab-trace 1' "origin '\`touch $scratch/ran\`" 'class A' \
    'send 4;=f,%20g;a:b.rb:12 A -x' end >"$scratch/source.txt"
"$sendlab" stat --out "$folder/stat" "$scratch/source.txt" >/dev/null
check "a site's source has its own columns, which stay text" equal \
    "$(tail -n 1 "$folder/stat/sites.csv")" "send,4,\"'=f, g\",a:b.rb,12,1,1,A,instance,x"
check "as the origin does in a plot" test ! -e "$scratch/ran"
printf 'sendlab-trace 1\nnil s -x\nend\n' >"$scratch/nil.txt"
check "a trace with no lookups has nothing to plot" "$sendlab" stat --out "$folder/nil" "$scratch/nil.txt"

same_payload() {
    cmp <(zstd -dc "$1") <(zstd -dc "$2")
}
"$sendlab" convert $zoo.trace "$folder/zoo.TXT"
check "convert writes text to a .txt file" equal "$(head -n 1 "$folder/zoo.TXT")" "sendlab-trace 1"
"$sendlab" convert "$folder/zoo.TXT" "$folder/zoo.trace"
check "and back, losing nothing" same_payload "$folder/zoo.trace" $zoo.trace
"$sendlab" convert --to text "$folder/zoo.trace" "$folder/text.trace"
check "--to overrides the name" cmp "$folder/text.trace" "$folder/zoo.TXT"
check "--to takes only a form" exits 2 "not 'csv'" "$sendlab" convert --to csv $zoo.txt "$folder/x"
check "convert says where it cannot write" exits 2 "$folder/zoo.TXT/x: Not a directory" \
    "$sendlab" convert $zoo.txt "$folder/zoo.TXT/x"

"$sendlab" convert $zoo.trace "$scratch/whole.txt"
"$sendlab" convert --only sends $zoo.trace "$scratch/sends.txt"
"$sendlab" convert --only queries $zoo.trace "$scratch/queries.txt"
check "--only sends drops the queries and nothing else" equal "$(<"$scratch/sends.txt")" \
    "$(grep -v ^responds "$scratch/whole.txt")"
check "--only queries keeps the changes between them" equal "$(<"$scratch/queries.txt")" \
    "$(grep -vE '^(send|super|nil) ' "$scratch/whole.txt")"
check "and says if there are none" exits 2 "has no queries" \
    "$sendlab" convert --only queries "$scratch/sends.txt" "$folder/x"
check "a trace whose sends find no method is warned of" exits 0 "100% of its sends find no method" \
    "$sendlab" convert "$scratch/phases.txt" "$folder/x"
check "and one with a few is not" equal "$("$sendlab" convert $zoo.txt "$folder/x" 2>&1)" ''

head -c 50000 traces/unar.trace >"$folder/cut.trace"
head -n 30 $zoo.txt >"$folder/cut.txt"
{ head -c -4 traces/unar.trace && printf 'sum?'; } >"$folder/damaged.trace"
zstd -q Makefile -o "$folder/other.zst"
cp "$sendlab" "$folder/program"
: >"$folder/empty"
mkdir "$folder/folder"
echo precious >"$scratch/kept"

refused() {
    local file=$folder/$1
    exits 2 "$file: $2" "$sendlab" stat "$file" &&
        exits 2 "$file: $2" "$sendlab" convert "$file" "$scratch/kept" &&
        equal "$(<"$scratch/kept")" precious &&
        exits 2 "$file: $2" "$sendlab" run --quick --backends gcc --workloads "$file" \
            --out "$scratch/run" && [[ ! -e $scratch/run ]]
}
while read -r file cause; do
    check "stat, convert and run refuse $file" refused "$file" "$cause"
done <<'END'
cut.trace truncated
cut.txt truncated
damaged.trace corrupt
other.zst not a trace
program not a trace
empty not a trace: the file is empty
folder not a regular file
missing.trace No such file
END

is_shipped_properly() {
    local -r stem=${1:7:-6}
    local -r name=${stem/\//-}
    (($(stat -c %s "$1") < 1000000)) && grep -F "| \`$name\` |" traces/README.md &&
        [[ -x scripts/recipes/$stem.sh || -x scripts/recipes/$stem/recipe.sh ]] &&
        "$sendlab" stat "trace-$name"
}
for trace in traces/*.trace traces/*/*.trace; do
    check "$trace is small, credited and readable, and has a recipe" is_shipped_properly "$trace"
done

finish
