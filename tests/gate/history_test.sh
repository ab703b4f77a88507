#!/bin/bash
# What the gate makes of a user's repository as files move, and as git is set up in other ways.
source tests/cli/support.sh
unset MAKEFLAGS MFLAGS MAKELEVEL "${!GIT_@}"
if [[ $BUILD != build ]] || ! command -v git >/dev/null; then
    skip "the gate on a repository's history" 'needs git and the usual build'
    finish
    exit
fi
ballast=$PWD/tests/cli/ballast.c
export GIT_CONFIG_GLOBAL=$scratch/config GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$scratch
printf '%s\n' '[user]' 'name = test' 'email = test@example.org' >"$GIT_CONFIG_GLOBAL"
commit() { git add --all && git commit --quiet --message change; }
gate() { "$sendlab" gate --base HEAD "$@"; }
undo() { git reset --quiet --hard && git clean --quiet -dff; }
gated() { sed -i "/^\[misses/q" gate.ini && printf '%s\n' "$@" >>gate.ini; }

sed '/^\[time/,/^\[misses/{/^\[misses/!d}' examples/gate.ini >"$scratch/gate.ini"
git init --quiet "$scratch/main" && cd "$scratch/main" && mkdir include && mv ../gate.ini . || exit
write_trace short.txt 4
cp "$ballast" include/cache.h
echo '#include <cache.h>' >mine.c
gated 'short.txt = mine.c:lookup'
commit
export CPPFLAGS="-I$PWD/include"
# The flags are part of every file's build, so they get a workspace of their own.
mkdir "$scratch/tree" && (cd "$OLDPWD" && cp -a Makefile gate.ini mk asm bench impls include runtime \
    scripts recording "$scratch/tree" && cp -a --parents tests/runtime build/bin "$scratch/tree")
sendlab=$scratch/tree/build/bin/sendlab
grow() { sed -i 's/123456789/123456790/' include/cache.h; }

check 'an unchanged cache passes' exits 0 'Passed: 2 same' gate
grow
check "the base takes a header on the include path from the base" exits 1 '1 grew' gate
mkdir src && git mv mine.c src && gated 'short.txt = src/mine.c/lookup'
check 'a cache that moved is followed' exits 1 '1 grew, 1 same' gate
check 'also from the command line' exits 1 '1 grew, 1 same' gate --backends src/mine.c/lookup
git mv src/mine.c yours.c && gated 'short.txt = yours.c/lookup'
check 'one that was renamed is missing' exits 1 '2 missing, 2 new' gate
check 'or, with no record of what was gated, refused' exits 2 'may be its ./mine.c' gate --backends yours.c
undo
git mv short.txt other.txt && gated 'other.txt = mine.c/lookup'
check 'a trace that is no longer gated is missing' exits 1 '2 missing, 2 same' gate
undo
gated 'short.txt = mine.c/lookup, mine.c/send'
check 'a word that selects nothing is refused' exits 2 'does not run on that path' gate
gated 'threads-mutator-1 = mine.c/lookup' 'short.txt = mine.c/lookup'
check 'a row that cannot be measured does not pass' exits 2 '2 not measured' gate
check 'nor go into a baseline' exits 2 'cannot measure' "$sendlab" gate --refresh
undo

echo hidden.c >.gitignore && cp mine.c hidden.c
check 'a file that git ignores is never new' exits 2 'git ignores' gate --backends hidden.c
undo && rm -f hidden.c
git init --quiet inner && cp mine.c inner && (cd inner && commit) && commit 2>/dev/null
check "nor is a submodule's" exits 2 submodule gate --backends inner/mine.c
git reset --quiet --hard HEAD^ 2>/dev/null && undo

printf '#!/bin/sh\ncd include && exec "%s" gate --base HEAD\n' "$sendlab" >.git/hooks/pre-commit
chmod +x .git/hooks/pre-commit
git worktree add --quiet ../linked && cd ../linked || exit
echo '#include "include/cache.h"' >mine.c && git commit --quiet --all --no-verify --message near
touch notes
check 'a hook in a linked worktree lets an unchanged cache through' commit
grow
check 'and stops one that grew' exits 1 '1 grew' commit
check "git's own reason is given" exits 2 'dubious ownership' env GIT_TEST_ASSUME_DIFFERENT_OWNER=1 \
    "$sendlab" gate --base HEAD
finish
