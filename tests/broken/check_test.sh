#!/bin/bash
# `sendlab check` accepts a sound cache, and says what is wrong with each broken one.
# shellcheck source=tests/tap.sh
source tests/tap.sh

# rejects CACHE WORDS...: the report holds each of the words.
rejects() {
    local words
    exits 1 '' "$BUILD/bin/sendlab" check --quick "tests/broken/$1.c" || return
    for words in "${@:2}"; do
        contains "$stdout" "$words" || return
    done
}

# The last report's sequence has at most this many steps.
is_no_longer_than() {
    local steps
    steps=$(grep -cE '^ +[0-9]+\. ' <<<"$stdout")
    echo "$stdout"
    ((steps > 0 && steps <= $1))
}

check 'a sound cache passes' exits 0 'sound passed' "$BUILD/bin/sendlab" check --quick tests/broken/sound.c
sound_report=$stdout
check 'no invalidation' rejects no-invalidation 'wrong result' 'with seed'
check '... in a few steps' is_no_longer_than 8
check 'a torn entry' rejects torn-entry 'wrong result' 'on another thread'
check '... in a few steps' is_no_longer_than 8
check 'a stale hit after disposal' rejects stale-after-disposal 'wrong result' 'dispose of'
check '... in a few steps' is_no_longer_than 16
check 'a stub that no change reaches' rejects stale-stubs 'wrong result' 'with seed'
check 'a read past the table' rejects read-past-table crash use-after-poison sendlab_probe
check '... in a few steps' is_no_longer_than 8
check 'a probe that never ends' rejects endless-probe hang sendlab_probe
check 'a hook that would deadlock' rejects deadlock 'called sendlab_reclaim' 'its own thread holds'
check '... in a few steps' is_no_longer_than 8
check 'a cache that never hits' rejects never-hits 'still misses'
if [[ $sound_report == *skipped:*ThreadSanitizer* ]]; then
    skip 'a plain store' 'ThreadSanitizer cannot start here'
else
    check 'a plain store' rejects unordered-store 'data race' publish
fi
check 'a leak' rejects leak threads/memory
check 'garbage without bound' rejects hoard memory_stays_flat

echo 'int unfinished(' >"$scratch/my cache.c"
check 'a compile error' exits 2 'does not compile' "$BUILD/bin/sendlab" check "$scratch/my cache.c"
check 'a peer is refused' exits 2 'not one of' "$BUILD/bin/sendlab" check gcc
check 'an unknown name is refused' exits 2 hash "$BUILD/bin/sendlab" check hsah
finish
