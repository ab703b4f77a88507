#!/bin/bash
# `sendlab exec --watch`, and the page that shows its output.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
scenes=$BUILD/tests/abi/watched
dog=$scratch/dog

# steps BACKEND CLASSES PROGRAM ARG...: what is told, without the news of a build.
steps() {
    "$sendlab" exec --backend "$1" --watch "$2" -- "${@:3}" 2>&1 | sed -n 's/^sendlab: \([-+(]\|no class\)/\1/p'
}
# tells BACKEND 'SCENE...' LINES: those lines come one after another.
tells() {
    local words
    read -ra words <<<"$2"
    steps "$1" Dog "$scenes" "${words[@]}" | tee "$scratch/told"
    contains "$(<"$scratch/told")" "$3"
}
compile() { "$sendlab" cc --backend hash --path "$1" -- "$2" examples/dog.m -o "$dog"; }

page=$(sed -n 's/^    sendlab: //p' docs/watching.md)
compile lookup gcc
check "the page shows what is printed" equal "$(steps hash Dog "$dog")" "$page"
check "a name that no class had is told" equal "$(steps hash Cat,Cat "$dog")" "no class was ever named 'Cat'"
check "a super send is told to the class where it starts" contains "$(steps hash Animal "$dog")" \
    $'-[Animal eat]: sent to super, so the lookup starts at Animal\n-[Animal eat]: miss'
check "a peer is refused" exits 2 "needs a back end" "$sendlab" exec --backend gcc --watch Dog -- "$dog"
check "so is an empty name" exits 2 "names of classes" "$sendlab" exec --backend hash --watch Dog, -- "$dog"
compile send clang
check "the send path takes the same steps" \
    equal "$(steps hash Dog "$dog" | cut -d'|' -f1)" "$(cut -d'|' -f1 <<<"$page")"
compile inline gcc
check "the inline path is refused" \
    exits 2 "hits never reach the runtime" "$sendlab" exec --backend hash --watch Dog -- "$dog"

check "an entry is patched in place" tells hybrid 'eat swizzle eat' '-[Dog]: -eat was swizzled in Animal
-[Dog eat]: so the cache was patched in place
-[Dog eat]: hit'
for cause in 'add:-eat was added to Dog' 'category:a category was attached to Animal' \
    'move:Dog has a new superclass, Robot' 'dispose:Dog is being disposed of'; do
    check "a flush because ${cause#*:}" \
        tells hash "eat ${cause%%:*}" "${cause#*:}"$'\n-[Dog]: so the cache was flushed, and dropped 1'
done
cat >"$scratch/wiper.c" <<'END'
#include <sendlab/backend.h>
SENDLAB_SHARED uintptr_t changes;
static inline IMP sendlab_probe(Class cls, uintptr_t key)
{
    return cls->word == (changes << 32 | key) ? (IMP)cls->table : NULL;
}
static void fill(Class cls, uintptr_t key, IMP imp)
{
    cls->word = changes << 32 | key;
    cls->table = (void *)imp;
}
static void wipe(Class cls, uintptr_t key) { (void)cls, (void)key, changes++; }
SENDLAB_BACKEND(.summary = "one entry a class, until any class changes", .fill = fill,
                .invalidate = wipe, .reach = SENDLAB_OWN_CLASS);
END
check "a shared cache is flushed by another class's change" \
    tells "$scratch/wiper.c" 'eat stranger' $'added to Cow\n-[Dog]: so the cache was flushed'
check "a messenger's super send" tells hash super '-[Dog eat]: sent to super'
check "the resolver" tells hash resolve $'asking +resolveInstanceMethod:\n-[Dog late]: found in'
check "the class side" tells hash resolve '+[Dog resolveInstanceMethod:]: filled'
check "Foundation's hook" tells hash forward $'gave no target\n-[Dog fly]: asking Foundation\'s hook'
check "a large table is one short line" \
    grep -Ex -- '-\[Dog\]: 100 of 256 buckets \|[._=#-]{64}\|' <(steps hybrid Dog "$scenes" many)
check "a user's back end has its entries listed" tells "$scratch/wiper.c" eat '-[Dog]: the cache holds 1: eat'
check "a name stays text" contains "$(steps hash $'%s\n\e é' "$scenes" odd)" '+[%s\x0a\x1b é class]: miss'

run timeout 60 "$sendlab" exec --backend hash --watch Dog -- "$scenes" crowd
check "threads and signal handlers wait for no lock" equal "$status" 0
check "and their loops are folded" test "$(wc -l <<<"$stderr")" -lt 10000
finish
