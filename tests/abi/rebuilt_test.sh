#!/bin/bash
# `sendlab run` on programs that are rebuilt for send and inline. A small tree stands in for
# Foundation's source: each tool notes where its library is, and then becomes Debian's.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/cli/support.sh

builds=$SENDLAB_FOUNDATION tree=$SENDLAB_FOUNDATION/source
plparse() { measure "$1" --workloads program-plparse "${@:2}"; }
says() { grep -qE "^program-$2,cpu_time,,.*$3" "$scratch/$1/summary.csv"; }
lacks() { ! grep -qE "$2" "$scratch/$1/summary.csv"; }
builds_nothing() { run "$@" && ((status == 0)) && [[ $stderr != *Building* ]]; }

check "a run needs no source" plparse none --backends hash
check "and its rows say what to do" says none plparse,hash,send 'make -C .* setup foundation'

mkdir -p "$tree"/{Source,Tools}/obj
printf '#!/bin/sh\necho >>%s/configured\n' "$scratch" >"$tree/configure"
chmod +x "$tree/configure"
cat >"$tree/Source/NSObject.m" <<EOF
#define _GNU_SOURCE
#include <dlfcn.h>
#include <objc/runtime.h>
#include <stdio.h>
@interface Base { Class isa; } + (void)note; @end
@implementation Base
+ (void)note
{
    Dl_info own, runtime;
    dladdr("", &own);
    dladdr(dlsym(RTLD_DEFAULT, "objc_msg_lookup"), &runtime);
    FILE *log = fopen("$scratch/loaded", "a");
    fprintf(log, "%s %s\n", own.dli_fname, runtime.dli_fname);
    fclose(log);
}
@end
void note(void) { [Base note]; }
EOF
cat >"$tree/Tools/tool.m" <<EOF
#include <string.h>
#include <unistd.h>
void note(void);
int main(int count, char **words)
{
    note();
    words[0] = strrchr(words[0], '/') + 1;
    return access("$scratch/wrong", F_OK) == 0 ? write(1, "!", 1) < 0 : execvp(words[0], words);
}
EOF
cat >"$tree/Source/Makefile" <<'EOF'
obj/libgnustep-base.so.0: obj/NSObject.m.o obj/cold.m.o ; $(CC) -shared -Wl,-soname,$(@F) $^ -lobjc -o $@
obj/%.o: % ; $(CC) $(OPTFLAG) -fPIC -c $< -o $@
EOF
echo 'id cold(id object) { return [object self]; }' >"$tree/Source/cold.m"
cat >"$tree/Tools/Makefile" <<EOF
all: \$(TOOL_NAME:%=obj/%) ; test ! -e $scratch/broken
obj/%: ; \$(CC) tool.m ../Source/obj/*.so.0 -lobjc -o \$@
EOF

touch "$scratch/broken"
check "a build that fails ends the run" exits 2 "see $builds/log" plparse bad --backends hash/inline
check "and leaves nothing to use" test ! -e "$builds/gcc"
rm "$scratch"/{broken,configured}

check "a run builds what it needs, and says so" exits 0 "Building Foundation in $builds/inline-pic" \
    measure three --backends hash,pic --workloads rebuilt-programs,program-lsar
check "each compiler configures once" equal "$(wc -l <"$scratch/configured")" 2
loaded() { grep -qE "^$builds/$1/libgnustep-base.so.0 .*/$2/libobjc.so.4$" "$scratch/loaded"; }
for pair in gcc:gcc clang:gcc send:hash inline-hash:hash inline-pic:pic; do
    check "the build ${pair%:*} ran on ${pair#*:}" loaded "${pair%:*}" "${pair#*:}"
done
imports() { contains "$(nm -Du "$builds/$1"/lib*)" "$2"; }
check "send's build calls objc_msgSend" imports send objc_msgSend
check "inline's has its back end's probes" imports inline-pic sendlab_compiled_for_pic
cold_files() { nm -Du "$builds/$1"/lib* | grep -c ' objc_msg_lookup$'; }
check "but only in the hot files" equal "$(cold_files inline-pic)" 1
SENDLAB_HOT_FILES='*' run plparse whole --backends pic
check "unless all are asked for" equal "$(cold_files inline-pic)" 0
run plparse hot --backends pic

sample() { grep -F "plparse,$1,1," "$scratch/three/samples.csv" | cut -d, -f6; }
for subject in hash,send pic,inline; do
    check "$subject is set against gcc on its own path" awk "BEGIN { exit ($(sample $subject,cpu_time) / \
        $(sample "gcc,${subject#*,},cpu_time") / $(sample $subject,cpu_time_vs_gcc) - 1)^2 > 1e-10 }"
    check "and has a mean" test -n "$(cell three geomean-rebuilt-programs,$subject,cpu_time_vs_gcc)"
done
check "the baseline says what it is" contains "$(cell three plparse,gcc,send,cpu_time 10-)" 'rebuilt by clang as'
code=0
for size in $(readelf -lW "$builds"/inline-pic/{plparse,lib*} | awk '$1 == "LOAD" && / E / { print $6 }'); do
    ((code += size))
done
check "code is the tool's and Foundation's" equal "$(cell three plparse,pic,inline,code_bytes)" "$code"
check "a program that is not rebuilt says so" says three lsar,pic,inline 'are rebuilt'
check "the programs' mean has no plmerge" \
    grep -q 'over program-autogsdoc, program-lsar, program-plparse"' "$scratch/three/manifest.json"
check "and no rebuilt row" lacks three '^geomean-programs,[a-z]+,(send|inline)'

check "a second run builds nothing" builds_nothing plparse again --backends hash/lookup,pic --versus hash
check "and sets no rebuilt program against Debian's" lacks again 'pic,inline,cpu_time_vs_hash'
check "nor does a run of all workloads build" builds_nothing \
    measure all --backends vtable/inline --workloads program-plparse,all --shard 1/1000
check "and it says why" says all plparse,vtable,inline 'rebuilds nothing'

cp examples/backend.c "$scratch/mine.c"
check "a user's file gets a build" exits 0 Building plparse mine --backends "$scratch/mine.c/inline" --unchecked
echo 'extern int changed;' >>"$scratch/mine.c"
check "and another once it changes" exits 0 Building plparse mine --backends "$scratch/mine.c/inline" --unchecked

mkdir "$scratch/stray" && cp "$builds"/gcc/lib* "$scratch/stray"
LD_LIBRARY_PATH=$scratch/stray run plparse other --backends pic
check "another Foundation is not measured" says other plparse,pic,inline 'in place of the rebuilt one'
touch "$scratch/wrong"
check "outputs are checked" exits 1 '/inline: its output differs' plparse bad --backends pic
finish
