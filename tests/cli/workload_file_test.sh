#!/bin/bash
# A workload in a file of the user's own.
source tests/cli/support.sh
folder="$scratch/my work"
mkdir "$folder"
mine="$folder/mine.c"
exact() { measure out --exact --backends hash --paths lookup --workloads "$mine" "$@"; }
hash_of() { grep -A8 "\"name\": \"$1\"" "$scratch/out/manifest.json" | grep -oE '"hash": "[0-9a-f]{64}"'; }

cp examples/workload.c "$mine"
check 'the example is timed on back ends and a peer' measure out --backends hash,pic:inline,gcc --workloads "$mine"
for subject in floor,direct hash,lookup hash,send pic,inline gcc,lookup; do
    check "$subject has a time" test -n "$(cell out "scene-32,$subject,time")"
done
check 'it runs when linked statically' exact --link static --simulate
check 'each kind of shape misses once' equal "$(cell out scene-4,hash,lookup,misses)" 4
if command -v valgrind >/dev/null; then
    check 'callgrind counts it' test -n "$(cell out scene-4,hash,lookup,instructions)"
    quiet=$(cell out scene-4,hash,lookup,instructions)
    sed -i -e '1i#include <stdio.h>' -e '/SEL draw =/a puts("7 kinds of shape");' "$mine"
    check 'a workload may print' exact --link static --simulate
    check 'and is counted the same' equal "$(cell out scene-4,hash,lookup,instructions)" "$quiet"
fi

# write_workloads BODY_OF_CREATE WORKLOAD_FIELDS...
write_workloads() {
    cat >"$mine" <<END
#include "sends.h"
#include <sendlab/category.h>
#include <sendlab/workload.h>
static void create(struct trial *trial)
{
    struct plan *plan = plan_new(trial, LOOP_ONE_SITE);
    SEL selector = new_selector();
    Class cls = new_class(Nil);
    uint32_t body = plan_method(plan, cls, selector);
    $1;
    plan_message(plan, 0, new_object(cls), selector, body);
    plan_finish(plan, SENDS);
}
END
    for ((index = 2; index <= $#; index++)); do
        echo "WORKLOAD(w$index, ${!index}, .create = create, .pass = plan_pass);"
    done >>"$mine"
}

echo '#define SENDS 1024' >"$folder/sends.h"
write_workloads '' '.family = "one"' '.family = "two"'
check 'a file may hold several' exact
first=$(hash_of one) sends=$(cell out one,hash,lookup,sends)
check 'each has its own identity' test -n "$first" -a "$first" != "$(hash_of two)"
echo '#define SENDS 2048' >"$folder/sends.h"
touch -d 2001-01-01 "$folder/sends.h"
run exact
check 'a changed header is built, whatever its date' equal "$(cell out one,hash,lookup,sends)" $((2 * sends))
check 'and changes the identity' test "$first" != "$(hash_of one)"
first=$(hash_of one)
cp -r "$folder" "$scratch/moved"
mine=$scratch/moved/mine.c run exact
check 'the place of the file does not' equal "$status $(hash_of one)" "0 $first"
check 'two files cannot share a name' exits 2 "both be named 'one'" exact --workloads "$scratch/moved/mine.c"

write_workloads 'sendlab_attach_category(cls, NULL, 0)' '.family = "one"'
check 'a peer may lack a function' exact --backends gcc
check 'the contents change the identity' test "$first" != "$(hash_of one)"
check 'the empty rows say which' grep -q '^one,gcc,.*the runtime has no sendlab_attach_category' "$scratch/out/summary.csv"
check 'the others have theirs' equal "$(cell out one,hash,lookup,misses)" 1

write_workloads 'body++' '.family = "one"'
check 'a wrong checksum is a finding' exits 1 'reached a wrong method in one' exact
write_workloads 'no_such_function()' '.family = "one"'
check "a compile error names the user's file" exits 2 "$mine:10:" exact
write_workloads 'plan_send(plan, 1)' '.family = "one"'
check 'a plan may not send what it lacks' exits 2 'the workload one: plan_send' exact
write_workloads 'return' '.family = "one"'
check 'a plan must be finished' exits 2 plan_finish exact
write_workloads '' '.family = "depth"'
check 'a name of ours is refused' exits 2 "already uses the name 'depth'" exact
write_workloads '' '.family = "one-1"' '.family = "one", .parameter = "n", .points = {1}'
check 'a name is not used twice' exits 2 "two workloads named 'one-1'" exact
write_workloads '' '.family = "one", .kind = "trace"'
check 'it cannot pass for a trace' exits 2 'another .kind' exact
write_workloads '' '.family = "one", .parameter = "n"'
check 'a curve needs points' exits 2 'needs both' exact
write_workloads ''
check 'a file needs a workload' exits 2 'no WORKLOAD' exact
finish
