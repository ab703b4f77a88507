#!/bin/bash
# `convert`, on tables of calls.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
zoo=tests/trace/calls.csv
table="$scratch/my calls.CSV"

# The table on standard input, as a text trace without its heading, its selectors and its bodies.
imported() {
    cat >"$table"
    "$sendlab" convert "$table" "$scratch/out.txt" &&
        awk 'NR > 2 && $1 != "selector" && $1 != "end" { NF -= $1 == "method"; print }' \
            "$scratch/out.txt"
}

expected='class Object
class Animal Object
class Dog Animal
class Swimmer Animal
class Sea%20lion Swimmer
method Dog -speak
method Animal -speak
method Object -+
method Swimmer -at:put:,
send 7 Dog -speak
super 007 Animal -speak
send 7 Animal -speak
send main.rb:3 Dog -+
send 7 Sea%20lion -speak
send 1e3 Sea%20lion -at:put:,
send 7 Dog -speak'
check "methods are there from the start, at their owners, and a hidden one is reached by super" \
    equal "$(imported <$zoo)" "$expected"
check "the trace replays" "$sendlab" run --quick --backends gcc --workloads "$scratch/out.txt" \
    --out "$scratch/run"

same_as_clean() {
    equal "$("$@" <$zoo | imported)" "$expected"
}
check "as Windows saves it" same_as_clean sed -e '1s/^/\xef\xbb\xbf/; s/$/\r/'
check "with semicolons" same_as_clean sed -e 's/,/;/g; s/:;"/:,"/'
check "with a title, blank rows and capitals" same_as_clean sed -e '1s/.*/My calls\n\n\U&/; 3s/$/\n,,,,\n/'
check "with the header again in the middle" same_as_clean sed -e '1h; 4G'

check "three columns give each class its own methods" equal \
    "$(printf 'selector,note,class,site\nx,?,A,s\nx,,B,s\n' | imported | xargs)" \
    "class A class B method A -x method B -x send s A -x send s B -x"
check "owners alone give a hierarchy, with the most widely used on top" equal \
    "$(printf '%s\n' site,class,selector,owner s,Dog,walk,Animal s,Dog,hash,Object \
        s,Stone,hash,Object | imported | grep ^class | xargs)" \
    "class Object class Animal Object class Dog Animal class Stone Object"

# Random classes and owners, numbered so that none is its own ancestor.
random_calls() {
    awk -v seed="$1" 'BEGIN {
        srand(seed); print "site,class,selector,owner"
        for (row = 0; row < 60; row++) {
            class = int(rand() * 12)
            printf "s%d,C%d,m%d,%s%d\n", row % 7, class, rand() * 9, \
                (own = rand() < 0.3) ? "C" : "M", own ? class : rand() * 6
        }
    }'
}
reaches_owners() {
    random_calls "$1" | imported >/dev/null &&
        equal "$(awk -v wanted='m.' -f tests/trace/reached.awk "$scratch/out.txt" | cut -d' ' -f1)" \
            "$(tail -n +2 "$table" | cut -d, -f4)"
}
for seed in 1 2 3 4 5; do
    check "every call of random table $seed reaches its owner" reaches_owners $seed
done

refused() {
    echo precious >"$scratch/out.txt"
    exits 2 "$1" imported < <(printf '%s\n' "${@:2}") && equal "$(<"$scratch/out.txt")" precious
}
header=site,class,selector,owner,superclass
check "a missing column is named" refused "the column 'selector'" site,class,method s,A,x
check "so is an empty cell" refused "line 3: the class is empty" $header s,A,x,, s,,x,,
check "and a short row" refused "line 2: 2 cells" $header s,A
check "and a second superclass" refused "line 3: A has the superclass C here, but B earlier" \
    $header s,A,x,,B s,A,x,,C
check "and a cycle of superclasses" refused "line 3: B cannot inherit from A" \
    $header s,A,x,,B s,B,x,,A
check "and one of owners" refused "its own ancestor" $header s,A,x,B, s,B,y,A,
check "and a table with no calls" refused "no sends" $header
mapfile -t rows < <(seq 256 | awk '{ print "s,C" $1 ",x,,C" $1 + 1 }')
check "and a hierarchy that is too deep" refused "limit of 256 levels" $header "${rows[@]}"

cp $zoo "$scratch/log"
check "another name is told how to say so" exits 2 "--from csv" \
    "$sendlab" convert "$scratch/log" "$scratch/x"
check "which works" "$sendlab" convert --from csv "$scratch/log" "$scratch/x"
check "arguments in the wrong order leave the table alone" exits 2 "the table first" \
    "$sendlab" convert "$scratch/x" "$table"

finish
