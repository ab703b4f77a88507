#!/bin/bash
# `convert`, on tables of calls.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
zoo=tests/trace/calls.csv
table="$scratch/my calls.CSV"

# The table on standard input, as a text trace without its heading, its selectors and its bodies.
imported() {
    cat >"$table"
    "$sendlab" convert "$@" "$table" "$scratch/out.txt" &&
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

lines() {
    printf '%s\n' "$@"
}
check "a class that owns methods and also calls them finds its place" equal \
    "$(lines site,class,selector,owner 1,Dog,walk,Animal 2,Cat,walk,Animal 3,Dog,hash,Object \
        4,Animal,hash,Object | imported | grep ^class | xargs)" \
    "class Object class Animal Object class Dog Animal class Cat Animal"
check "a late mixin goes below the superclass, and its method comes with the change" equal \
    "$(lines event,site,class,selector,owner,superclass ,1,Dog,walk,Animal,Animal change,,Dog,,, \
        ,1,Dog,walk,Lame,Lame | imported | xargs)" \
    "class Animal class Lame Animal class Dog Lame method Animal -walk send 1 Dog -walk \
flush Dog - method Lame -walk send 1 Dog -walk"
check "a link that closes a cycle is left out, with a notice" exits 0 "cannot hold 1 of the links" \
    imported < <(lines site,class,selector,superclass s,A,x,B s,B,x,A)
check "a class that loses a method goes on as a copy" equal \
    "$(lines event,site,class,selector ,s,A,x change,,A,x missing,s,A,x | imported | xargs)" \
    "class A class A~2 method A -x send s A -x method A -x free A send s A~2 -x"
check "a superclass may be freed before its subclass" equal \
    "$(lines event,site,class,selector,superclass ,s,B,x,A free,,A,, free,,B,,A | imported | xargs)" \
    "class A class B A method B -x send s B -x free A free B"

vm=tests/trace/events.csv
vm_expected='class Animal
key Animal 1
class Dog Animal
key Dog 0
class Cat Animal
key Cat 140737488355328
class Cat~2
key Cat~2 2
method Animal -speak
method Cat -speak
send a Dog -speak
send b Dog -fly
method Animal -fly
send b Dog -fly
send c Cat -speak
send d Cat -speak
flush Dog -
key Dog 18446744073709551615
send a Dog -speak
free Cat
key Cat~2 140737488355328
send c Cat~2 -purr'
check "events and keys fall between the right sends" equal "$(imported <$vm)" "$vm_expected"
check "selectors keep their keys" equal "$(grep ^selector "$scratch/out.txt" | xargs)" \
    "selector speak 16 selector fly 17 selector purr 18"
check "stat counts the events" equal "$("$sendlab" stat "$scratch/out.txt" |
    grep -E 'flushed|freed|another key|of classes|of selectors' | xargs)" \
    "classes flushed 1 classes freed 1 classes given another key 2 of classes 6 of selectors 3"
check "titles may be written as words" equal \
    "$(sed '1s/class_key,selector_key/Class Key,selectorKey/; 1h; 4G' $vm | imported)" "$vm_expected"
check "--columns maps other titles, even onto one of ours" equal \
    "$(sed '1s/.*/op,pc,owner,mid,holder,class_key,selector_key/' $vm |
        imported --columns event=op,site=pc,class=owner,selector=mid,owner=holder)" "$vm_expected"
check "or leaves a column unread" equal \
    "$(lines site,class,selector,event s,A,x,c_call | imported --columns event= | tail -n 1)" \
    "send s A -x"
check "a title that it gives must be there" exits 2 "the column 'tag'" \
    imported --columns class_key=tag <$vm
check "and it knows only our columns" exits 2 "'klass=c' is not OURS=YOURS" \
    imported --columns klass=c <$vm

# A few rows, so that each comes again after its class has been freed, rekeyed or changed.
recurring_rows() {
    awk -v numbered="$1" 'BEGIN {
        srand(1); print "event,site,class,selector,owner,superclass,class_key,note"
        count = split(",s,B,x,A,,1 ,s,B,x,A,,2 ,s,B,y,,A,1 ,s,B,y,,C,1 missing,s,B,y,,,1 " \
            "free,,A,,,, free,,B,,,, free,,C,,,, change,,B,y,,, ,\"s\n1\",B,x,,,1 ,\"s\n2\",B,x,,,1", \
            rows, / /)
        for (row = 0; row < 600; row++) print rows[int(rand() * count) + 1] "," numbered * row
    }'
}
check "a line that comes again means what it would if it were new" \
    equal "$(recurring_rows 0 | imported 2>&1)" "$(recurring_rows 1 | imported 2>&1)"
check "and all of those lines were read" test "$(grep -c ^send "$scratch/out.txt")" -gt 300

# Long enough that lines, and the two bytes of their endings, straddle blocks.
awk 'NR == 1 { print; next } END { while (row++ < 60000) print ",s" row % 999 ",A,x,,5,6" }' $vm |
    sed 's/$/\r/' >"$scratch/long.csv"
"$sendlab" convert "$scratch/long.csv" "$scratch/long.trace"
piped() {
    "$@" <"$scratch/long.csv" | "$sendlab" convert --from csv - "$scratch/piped.trace" &&
        cmp "$scratch/long.trace" "$scratch/piped.trace"
}
cut_short() {
    "$@" | head -c -5
}
check "a log comes whole through a pipe" piped cat
check "every row of it" equal "$("$sendlab" convert --to text "$scratch/piped.trace" /dev/stdout |
    grep -c '^send s[0-9]* A -x$')" 60000
for packer in zstd gzip; do
    check "and through $packer" piped $packer
    check "unless that was cut short" exits 2 "standard input: its $packer data is truncated" \
        piped cut_short $packer
done
zstd -q "$scratch/long.csv"
check "a compressed file is known by its name" \
    "$sendlab" convert "$scratch/long.csv.zst" "$scratch/piped.trace"
endless() {
    awk "BEGIN { print \"site,class,selector\"; while (++row) $1 }" |
        "$sendlab" convert --from csv - "$scratch/x"
}
check "an endless log stops at a limit" exits 2 "line 100002: more than the limit of 100000 classes" \
    endless 'print "s,C" row ",x"'
check "as does an endless line" exits 2 "line 2: longer than the limit" endless 'printf "abc"'
check "and an endless quotation" exits 2 "never closed" endless 'print row == 1 ? "\"" : "s,A,x"'

refused() {
    echo precious >"$scratch/out.txt"
    exits 2 "$1" imported < <(printf '%s\n' "${@:2}") && equal "$(<"$scratch/out.txt")" precious
}
header=site,class,selector,owner,superclass
check "a missing column is named" refused "the column 'selector'" site,class,method s,A,x
check "so is an empty cell" refused "line 3: the class is empty" $header s,A,x,, s,,x,,
check "and a short row" refused "line 2: 2 cells" $header s,A
check "and a table with no calls" refused "no sends" $header
keyed=event,site,class,selector,class_key,selector_key
check "and an unknown event" refused "line 2: the event 'call'" $keyed call,s,A,x,1,2
check "and a selector with two keys" refused "line 3: the selector x has the key 3 here, but 2" \
    $keyed ,s,A,x,1,2 ,s,A,x,1,3
check "and a key with two selectors" refused "line 3: the selectors x and y both have the key 2" \
    $keyed ,s,A,x,1,2 ,s,A,y,1,2
check "or two live classes" refused "line 3: B has the class_key 1, which A still has" \
    $keyed ,s,A,x,1,2 ,s,B,x,1,2
check "and keys that stop" refused "line 3: this lookup has no class_key" $keyed ,s,A,x,0,2 ,s,A,x,,2
check "or start late" refused "line 3: this lookup has a selector_key" $keyed ,s,A,x,0, ,s,A,x,0,0
check "and a rounded key" refused "line 2: the class_key '1.4E+14' has been rounded" \
    $keyed ,s,A,x,1.4E+14,2
check "even if it is written out" refused "every long selector_key has been rounded" \
    $keyed ,s,A,x,1,12345678901234500000 ,s,A,y,1,9876543210987650000
check "and a negative one" refused "line 2: the selector_key '-2' is not" $keyed ,s,A,x,1,-2
check "and a second header in another order" refused "line 3: this header has its columns in another" \
    site,class,selector s,A,x class,site,selector A,s,x
mapfile -t rows < <(seq 256 | awk '{ print "s,C" $1 ",x,,C" $1 + 1 }')
check "and a hierarchy that is too deep" refused "limit of 256 levels" $header "${rows[@]}"

cp $zoo "$scratch/log"
check "another name is told how to say so" exits 2 "--from csv" \
    "$sendlab" convert "$scratch/log" "$scratch/x"
check "which works" "$sendlab" convert --from csv "$scratch/log" "$scratch/x"
check "arguments in the wrong order leave the table alone" exits 2 "the table first" \
    "$sendlab" convert "$scratch/x" "$table"

finish
