#!/bin/bash
# A runtime of the user's as a subject: examples/tiny through its adapter, and those that are recognised.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/cli/support.sh

# tiny FOLDER FLAG...: builds a copy there.
tiny() {
    mkdir -p "$scratch/$1" && cp examples/tiny/{Makefile,tiny.[ch]} "$scratch/$1" &&
        MAKEFLAGS='' make --silent --always-make -C "$scratch/$1" CPPFLAGS="${*:2}"
}
odd="it's \$a b#%"
tiny stock && tiny "$odd" -DTINY_SLOW=3 && tiny wrong -DTINY_WRONG || exit
adapter=+examples/tiny/adapter.c
stock=stock=$scratch/stock/libtiny.so$adapter slow=slow=$scratch/$odd$adapter
write_trace "$scratch/two.txt" 2000

check 'two builds run side by side, and the second is set against the first' \
    exits 0 'The change in time from stock' measure pair --simulate --backends "$stock,$slow" \
    --workloads "monomorphic,super,resolver,category-8,$scratch/two.txt"
check 'a ratio is kept for a trace' contains "$(cell pair two,slow,lookup,time_vs_stock)" .
more_instructions() {
    awk -v stock="$(cell pair "$1,stock,lookup,instructions")" \
        -v slow="$(cell pair "$1,slow,lookup,instructions")" 'BEGIN { printf "%.2f", slow - stock }'
}
check 'the slowed one is told from it' equal "$(more_instructions monomorphic) $(more_instructions two)" '3.00 3.00'
check 'a function that it lacks is named in an empty row' \
    equal "$(cell pair super,stock,lookup,time 5,10)" ',the runtime has no class_getMethodImplementation'
check 'so is what the adapter says that it lacks' contains "$(cell pair resolver,slow,lookup,time 10)" 'no method resolver'
check 'and what only sendlab has' contains "$(cell pair category-8,slow,lookup,time 10)" 'no API for attaching'
check 'ratio takes the same words' exits 0 monomorphic "$sendlab" ratio "$scratch/pair" "$slow" stock

run "$sendlab" explain "$slow" "$stock" "${brief[@]}" --workloads monomorphic --out "$scratch/why"
names_them() { grep -E '^ +tiny_lookup +nop +3(.000)? +0 +\+3' <<<"$stdout"; }
check 'explain names the instructions' names_them

check 'a wrong method is caught' exits 1 'reached a wrong method' \
    measure wrong-run --backends "bad=$scratch/wrong$adapter" --workloads methods-256
tiny wrong
check 'and a library that was built again is loaded afresh' exits 0 '' \
    measure wrong-run --backends "bad=$scratch/wrong$adapter" --workloads methods-256 --exact

# A function that the adapter renames may be lacking too, and so may a soname.
gcc -O2 -fPIC -shared -Dtiny_lookup=other_name examples/tiny/tiny.c -o "$scratch/bare.so"
check 'a runtime with no lookup has empty rows' exits 0 'the runtime has no tiny_lookup' \
    measure bare --backends "bare=$scratch/bare.so$adapter" --workloads monomorphic

mkdir -p "$scratch/prefix/lib64" && cp "$(gcc -print-file-name=libobjc.so.4)" "$scratch/prefix/lib64"
check "GCC's and sendlab's own are recognised" exits 0 '' measure known --workloads monomorphic \
    --backends "theirs=$scratch/prefix,ours=$BUILD/lib/hash/libobjc.so.4"
check 'each on its own paths' equal "$(grep ',time,' "$scratch/known/summary.csv" | cut -d, -f2,3 | xargs)" \
    'floor,direct theirs,lookup ours,lookup ours,send'

refused() { exits 2 "$1" measure refused --workloads monomorphic --backends "$2"; }
check 'an unknown library needs an adapter' refused 'give it an adapter' "a=$scratch/stock/libtiny.so"
check 'a missing one' refused 'No such file' "a=$scratch/none.so"
check 'a missing adapter' refused 'there is no file none.c' "a=$scratch/stock/libtiny.so+none.c"
check 'a file that is no library' refused 'is not a shared library' a=examples/tiny/tiny.h
check 'a prefix with none' refused 'holds the shared library' a=examples
cp "$BUILD/lib/hash/libobjc.so.4" "$scratch/prefix"
check 'a prefix with two' refused 'name one of them' "a=$scratch/prefix"
check 'one name for two runtimes' refused 'two back ends are named' "$stock,stock=$scratch/wrong$adapter"
check 'the name of a group' refused 'cannot be named' "all=$BUILD/lib/hash"
finish
