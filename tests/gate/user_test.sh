#!/bin/bash
# The gate in a user's repository. It judges that repository's files, or refuses.
source tests/cli/support.sh
unset MAKEFLAGS MFLAGS MAKELEVEL "${!GIT_@}"
if [[ $BUILD != build ]] || ! command -v git >/dev/null || ! command -v valgrind >/dev/null; then
    skip "the gate in a user's repository" 'needs git, valgrind and the usual build'
    finish
    exit
fi
tree=$PWD
git() { command git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false "$@"; }
commit() { git add --all && git commit --quiet --no-verify --message change; }
gate() { "$sendlab" gate "$@"; }

mkdir -p "$scratch/my caches/src" && cd "$scratch/my caches" || exit
export GIT_CEILING_DIRECTORIES=$scratch
check 'outside any repository there is nothing to judge' exits 2 'no repository' gate --base HEAD
git init --quiet
write_trace short.txt 100
printf '%s\n' .sendlab verdicts.md >.gitignore
echo 'src/* export-ignore' >.gitattributes
commit
check "sendlab's own back ends are not judged from here" exits 2 'no .c file of yours' gate --base HEAD
check 'even by name' exits 2 'no .c file of yours' gate --base HEAD --backends hash

echo '#include "cache.h"' >src/mine.c
cp "$tree/tests/cli/ballast.c" src/cache.h
check 'a cache that is really new is named, and passes' exits 0 'Passed: 3 new' \
    gate --base HEAD --backends src/mine.c/lookup --only exact --workloads short.txt
check 'a misspelt one does not' exits 2 'there is no' gate --base HEAD --backends src/mien.c
check 'nor one from elsewhere' exits 2 'not in the repository' gate --base HEAD --backends "$tree/examples/backend.c"
echo "#include \"$PWD/src/cache.h\"" >src/absolute.c
sed '/^\[time/,/^$/d; s,^trace-plparse.*,short.txt = src/mine.c/lookup,' "$tree/examples/gate.ini" >gate.ini
commit
check 'nor the working tree against itself' exits 2 'itself' gate --base .
check 'nor a baseline that is not there' exits 2 --refresh gate --baseline
check "nor a base that includes the working tree's header" exits 2 'would share it' \
    gate --base HEAD --new HEAD --backends src/absolute.c

# The workflow's steps that have names, with this tree for the one that it checks out.
ln -s "$tree" .sendlab
step() { bash -ec "$(sed -n "/name: $1/,/run:/s/^ *run: //p" "$tree/examples/gate.yml")"; }
export GITHUB_STEP_SUMMARY=$scratch/summary.md
sed -i 's/123456789/123456790/' src/cache.h
check "a byte more in a header fails, from any folder" exits 1 'Failed: 1 grew, 2 same' \
    env -C src "$sendlab" gate --base HEAD
check 'a point that overrides it passes' exits 0 'Passed: 3 same' \
    env -C src "$sendlab" gate --base HEAD --backends './mine.c[BALLAST=1000]/lookup'
check 'the index is left alone' equal "$(git status --porcelain)" ' M src/cache.h'
commit
check 'the workflow builds sendlab' flock "$tree/build/lock" bash -c "$(declare -f step); tree=\$0 step Build" "$tree"
check 'fails the pull request' exits 1 'Failed: 1 grew' step Judge
check 'shows why' step Show
check 'in the summary' grep -q 'mine.*bytes.*grew\|grew.*mine.*bytes' "$GITHUB_STEP_SUMMARY"
printf '%s\n' '[accept short/mine/lookup/bytes]' 'percent = 1' 'reason = It is worth it.' >>gate.ini
check "the repository's own acceptance lets it pass" exits 0 'It is worth it.' step Judge
finish
