#!/bin/bash
# The gate in a runtime's own repository. It builds both sides apart, or refuses.
source tests/cli/support.sh
unset MAKEFLAGS MFLAGS MAKELEVEL CPPFLAGS "${!GIT_@}"
if [[ $BUILD != build ]] || ! command -v git >/dev/null || ! command -v valgrind >/dev/null; then
    skip "the gate in a runtime's repository" 'needs git, valgrind and the usual build'
    finish
    exit
fi
tree=$PWD word=mine=libtiny.so+adapter.c
git() { command git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false "$@"; }
commit() { git add --all 2>/dev/null && git commit --quiet --no-verify --message change; }
gate() { "$sendlab" gate "$@"; }
# The distance of the hit path from the start of its page, in each of the new side's copies.
offsets() {
    local copy
    for copy in "$tree"/build/shifted/*/build/lib/mine-*/libtiny.so; do
        [[ ! $copy -nt $scratch/before ]] || nm -D "$copy" | sed -n 's/.*\(...\) T tiny_lookup$/\1/p'
    done | sort -u | wc -l
}

mkdir -p "$scratch/my runtime/settings" && cd "$scratch/my runtime" || exit
cp "$tree"/examples/tiny/{Makefile,adapter.c,tiny.c,tiny.h} .
echo '#define TINY_SLOW 0' >settings/slow.h
(cd settings && git init --quiet && commit)
sed -i '1i #include "slow.h"' tiny.c
export CPATH=$PWD/settings
write_trace short.txt 100
git init --quiet
commit

check 'a runtime needs its build' exits 2 --build gate --base HEAD --backends $word
check 'and a build its runtime' exits 2 'name the library' gate --base HEAD --build make
check 'a failed build shows its log' exits 2 'out of luck' \
    gate --base HEAD --backends $word --build 'printf "out of %s\n" luck; false'
check 'one that makes no library fails' exits 2 'has no libtiny.so' gate --base HEAD --backends $word --build true
check 'a library that both sides would share is refused' exits 2 'relative to the top' \
    gate --base HEAD --build make --backends "mine=$PWD/libtiny.so"
check 'so is a build in the working tree' exits 2 'would share it' \
    gate --base HEAD --backends $word --build "make -C '$PWD'"
ln -s "$PWD/tiny.h" link.h
check 'and a link into it' exits 2 'would share it' gate --base HEAD --backends $word --build make
rm link.h
mv settings/.git "$scratch/away"
check 'and a submodule that is not there' exits 2 'not checked out' gate --base HEAD --backends $word --build make
mv "$scratch/away" settings/.git

sed '/^monomorphic/d; s/^trace-plparse/short.txt/; s/^time-percent.*/time-percent = 1000/' \
    "$tree/examples/runtime-gate.ini" >gate.ini
commit
touch "$scratch/before"
check 'an unchanged commit passes, with no row of misses' exits 0 'Passed: 3 same' gate --base HEAD
check 'it was timed at 20 offsets' equal "$(offsets)" 20
check 'nothing is left in the working tree' equal "$(git status --porcelain --ignored)" ''
make --silent
cp libtiny.so "$scratch/ready.so"
check 'a library whose link was not seen is not timed' exits 2 'no link of' \
    gate --base HEAD --only time --build "cp '$scratch/ready.so' libtiny.so"

# It notes where its lookup is, and prints what the library says.
echo 'int tiny_answer = 1;' >>tiny.c
make --silent
gcc -x c - -o "$scratch/tool" -DLOG="\"$scratch/places\"" -L. -ltiny <<'EOF'
#include <stdio.h>
extern int tiny_answer;
void tiny_lookup(void);
int main(void)
{
    fprintf(fopen(LOG, "a"), "%lu\n", (unsigned long)tiny_lookup % 4096);
    printf("%d\n", tiny_answer);
}
EOF
git commit --quiet --no-verify --all --message change
cp "$tree/examples/workload.c" mine.c
run gate --base HEAD --workloads ./mine.c --csv "$scratch/verdicts.csv" -- "$scratch/tool"
judged() { grep -qE "^$1,.*,(same|inconclusive|faster)," "$scratch/verdicts.csv"; }
check 'a whole program is judged' judged command-tool,mine,lookup,cpu_time
check 'at each offset' equal "$(sort -u "$scratch/places" | wc -l)" 20
check 'so is a workload that only the working tree has' judged '[^,]*,mine,lookup,instructions'
check 'a program cannot be counted' exits 2 'can only be timed' gate --base HEAD --only exact --workloads program-plparse
sed -i 's/tiny_answer = 1/tiny_answer = 2/' tiny.c
check "its output must be the base's" exits 1 'goes wrong on new' gate --base HEAD -- "$scratch/tool"

check 'a baseline is written' exits 0 'Wrote 2 rows' gate --refresh
echo 'char one_more_table[64];' >>tiny.c
check 'one more static table fails it' exits 1 'Failed: 1 grew, 1 same' gate --baseline
git checkout --quiet tiny.c
echo '#define TINY_SLOW 1' >settings/slow.h
touch libtiny.so
check 'one more instruction fails it, despite a stale library' exits 1 'Failed: 1 grew, 1 same' gate --baseline
rm libtiny.so
(cd settings && commit)
commit

# The workflow's own step, which has the submodule as each commit had it.
ln -s "$tree" .sendlab
judge=$(sed -n '/name: Judge/,/name: Show/s/^ \{10\}//p' "$tree/examples/runtime-gate.yml" | paste -s)
check 'the workflow fails that commit' exits 1 'Failed: 1 grew, 1 same' \
    env RUNTIME_BUILD='make && strip libtiny.so' RUNTIME_LIBRARY=${word#*=} bash -c "$judge --only exact"
finish
