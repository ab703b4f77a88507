#!/bin/bash
# The gate on a repository of its own, with real builds and workers. No time is asserted.
source tests/tap.sh
unset MAKEFLAGS MFLAGS MAKELEVEL "${!GIT_@}"
if [[ $BUILD != build ]] || ! command -v git >/dev/null || ! command -v valgrind >/dev/null; then
    skip 'the gate on a repository' 'needs git, valgrind and the usual build'
    finish
    exit
fi

# Times are kept, and the objects come along, so that only the base is built from nothing.
tree="$scratch/a tree"
mkdir "$tree"
cp -a --parents Makefile .gitignore mk asm bench cli impls include runtime scripts recording build/bin \
    build/obj/{api,asm,bench,binding,cli,runtime,sites/{direct,lookup,send},recording} "$tree"
cp tests/gate/format-1/gate.ini "$tree"
cd "$tree" || exit
sed -i '/^\[accept/,$d' gate.ini
git() { command git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false "$@"; }
git init --quiet && git add --all && git commit --quiet --no-verify --message base

gate() { build/bin/sendlab gate --csv build/out.csv "$@"; }
# verdict ROW [COLUMNS]
verdict() { grep "^$1," build/out.csv | cut -d, -f"${2:-6}"; }

check 'no base is a usage error' exits 2 'BASE=main' make gate
check 'an unknown revision is named' exits 2 "'nowhere' is neither" gate --base nowhere
check 'too few sets are refused' exits 2 'from 20' gate --base HEAD --sets 19
check 'an unknown back end gets the nearest' exits 2 'the nearest: hash' gate --base HEAD --backends hsh
check 'without a baseline the exact gate does not pass' exits 2 'there is no baseline' gate --baseline
check 'nor against the working tree itself' exits 2 itself gate --base .
check 'one command writes it' exits 0 'Wrote 4 rows' make gate-baseline
check 'it names no CPU' equal "$(grep -c cpu baselines/*/manifest.json)" 0

# Other routines in libc, and another stack, stand in for another machine.
elsewhere() {
    GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-AVX,-ERMS,-SSSE3 PADDING=$(printf %999s '') gate --baseline "$@"
}
check 'and holds elsewhere' exits 0 'Passed: 4 same.' elsewhere

assembly=asm/$(uname -m)/entry.inc
# On x86-64 it fills a whole block, so that the assembler pads the branches after it as before.
[[ $(uname -m) == x86_64 ]] && added='jmp .+32\n.skip 30' || added=nop
sed -i '/\.cfi_startproc/a .ifc \\name,objc_msgSend\n'"$added"'\n.endif' "$assembly"
check 'one added instruction fails against the baseline' exits 1 'Failed: 1 grew, 3 same.' gate --baseline

before=$(git status --porcelain && git diff && git stash list && git worktree list)
run make gate BASE=HEAD
check 'and against the revision' test "$status" != 0
cp build/gate/verdicts.csv build/out.csv
check 'by one, in its own row, from callgrind' equal \
    "$(verdict monomorphic,hash,send,instructions 5-8 | awk -F, '{ printf "%s %s %.3f", $1, $2, $4 - $3 }')" \
    'simulated grew 1.000'
check 'the other path is as it was, in another folder' equal "$(verdict monomorphic,hash,lookup,instructions 9)" 1
check 'so are misses and bytes' equal "$(verdict cold,hash,send 9)" $'1\n1'
check 'the timed row has an interval from 20 sets or more' \
    grep -E '^monomorphic,hash,send,time,clock,[a-z]+(,[0-9.]+){5},(20|40|80|160|320|640) sets$' build/out.csv
check 'Markdown and JUnit are left' grep -l grew build/gate/verdicts.md
check 'with the failure in it' grep '<failure message="grew' build/gate/junit.xml
check 'the working tree is untouched' \
    equal "$(git status --porcelain && git diff && git stash list && git worktree list)" "$before"
offsets() { nm -D build/shifted/*/build/lib/hash/libobjc.so.4 | awk '$3 == "objc_msgSend" { print $1 }'; }
check 'the messenger was timed at 20 offsets' equal "$(offsets | sort -u | wc -l)" 20

printf '%s\n' '[accept */hash/send/instructions]' 'percent = 9' 'reason = It is worth it.' >>gate.ini
check 'an acceptance lets it pass' exits 0 'It is worth it.' gate --base HEAD --only exact
check 'but not against a baseline' exits 1 "'make gate-baseline' records" gate --baseline
unpacked=$(echo build/gate/*/gate.ini)
cp gate.ini "$unpacked"
check 'until the base holds it too' exits 1 'no longer applies' gate --base HEAD --only exact

sed -i '/^\[time/,$d' gate.ini
printf '%s\n' '[misses and bytes]' 'cold = linear/lookup, renamed/lookup' >>gate.ini
check 'a word that selects nothing is refused' \
    exits 2 "'renamed/lookup' selects no row" gate --base HEAD
mv impls/linear.c impls/renamed.c
check 'a back end that may have been renamed is not taken for new' \
    exits 2 'may be its impls/linear.c' gate --base HEAD --backends renamed
cp gate.ini "$unpacked"
check 'a back end that went fails, and one that came is listed' \
    exits 1 'Failed: 2 missing, 2 new.' gate --base HEAD
check 'a workload that is not there gets the nearest' \
    exits 2 'the nearest: monomorphic' gate --base HEAD --workloads monomorfic --backends hash/send
touch shared.h && echo "#include \"$PWD/shared.h\"" >>"${unpacked%/*}/impls/linear.c"
check "a base that reads the working tree's header is refused" exits 2 'would share it' gate --base HEAD
finish
