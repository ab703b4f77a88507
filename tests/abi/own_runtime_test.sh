#!/bin/bash
# Whole programs on runtimes that are given as NAME=PATH.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/cli/support.sh

# tiny FOLDER FLAG...: a build of the example, which says whether it is the odd one.
tiny() {
    mkdir "$scratch/$1"
    gcc -fPIC -pthread -shared examples/tiny/tiny.c -x c - -o "$scratch/$1/libtiny.so" "${@:2}" \
        <<<"const char *tiny_build(void) { return \"$1\"; }"
}
tiny old -Wl,-soname,libtiny.so
tiny new
tiny renamed -Wl,-soname,libtiny.so.2
subject() { echo "$1=$scratch/$1/libtiny.so+examples/tiny/adapter.c"; }
both=$(subject old),$(subject new)

# It notes each build that it runs on, and with an argument prints it too.
build() {
    gcc -x c - -o "$scratch/$1" -DLOG="\"$scratch/log\"" -L"$scratch/old" -ltiny "${@:2}" <<'EOF'
#include <stdio.h>
const char *tiny_build(void);
int main(int argc, char **argv)
{
    fprintf(fopen(LOG, "a"), "%s\n", tiny_build());
    puts(argc > 1 ? tiny_build() : "done");
}
EOF
}
build tool "-Wl,--enable-new-dtags,-rpath,$scratch/old"
build bare
build fixed "-Wl,--disable-new-dtags,-rpath,$scratch/old"

on() { "$sendlab" exec --backend "$(subject "$1")" -- "$scratch/$2" name; }
check "exec overrides a RUNPATH, even with a library that has no soname" equal "$(on new tool)" new
check "and finds a library that the program cannot" equal "$(on old bare)" old
check "an RPATH to another build is refused" exits 2 "RPATH" on new fixed
check "so is another soname" exits 2 "soname is libtiny.so.2" on renamed tool
LD_PRELOAD=$scratch/renamed/libtiny.so check "and another build that is preloaded" \
    exits 2 "preloaded" on old tool

rm "$scratch/log"
cat >"$scratch/recipe.sh" <<EOF
[ \$1 != command ] || echo "$scratch/bare"
EOF
options=(--backends "$both,hash" --paths lookup --workloads "$scratch/recipe.sh" --sets 6)
check "two builds are compared" measure pair "${options[@]}" -- "$scratch/tool"
check "each on its own library" test "$(grep -c new "$scratch/log")" -ge 12
for workload in command-tool command-recipe; do
    check "the first is the reference of $workload" \
        grep -qE "^$workload,new,lookup,cpu_time_vs_old(,[0-9.]+){3}," "$scratch/pair/summary.csv"
done
check "and of their mean" test -n "$(cell pair geomean-programs,new,lookup,cpu_time_vs_old)"
check "gcc has no part in it" equal "$(grep -c gcc "$scratch/pair/summary.csv")" 0
check "a subject that cannot run it says why" \
    grep -q '^command-tool,hash,lookup,cpu_time_vs_old,,.*does not load libobjc' "$scratch/pair/summary.csv"
check "the plots name the reference" grep -rq "CPU time relative to old" "$scratch/pair/plots"
check "the run can be resumed" exits 0 "12 finished sets" \
    measure pair "${options[@]}" --resume -- "$scratch/tool"
check "and merged" "$sendlab" merge "$scratch/pair" --out "$scratch/merged"
mean() { cell "$1" geomean-programs,new,lookup,cpu_time_vs_old; }
check "with the same mean" equal "$(mean merged | cut -c1-4)" "$(mean pair | cut -c1-4)"
rm "$scratch/merged/sets.jsonl"
check "ratio reads it from its samples" exits 0 "command-tool" "$sendlab" ratio "$scratch/merged" new old
run "$sendlab" compare "$scratch/pair" "$scratch/merged" --csv "$scratch/verdicts.csv"
check "compare judges that ratio" grep -q '^command-tool,new,lookup,cpu_time_vs_old,' "$scratch/verdicts.csv"

check "output unlike the reference's is a finding" \
    exits 1 "on new: its output differs" measure bad --backends "$both" -- "$scratch/tool" name
check "a program that is tied to one build is refused" \
    exits 2 "on new: fixed would load" measure bad --backends "$both" -- "$scratch/fixed"

echo 'void objc_msgSend(void); int main(int argc, char **argv) { if (argc > 9) objc_msgSend(); }' |
    gcc -x c - -x none "$BUILD/lib/hash/libobjc.so.4" -o "$scratch/sender" "-Wl,-rpath,$(realpath "$BUILD/lib/hash")"
check "a program that only our libraries can run is measured" measure ours --paths lookup \
    --backends "built=$BUILD/lib/hash/libobjc.so.4,hash" -- "$scratch/sender"
check "against the first that was named" test -n "$(cell ours sender,hash,lookup,cpu_time_vs_built)"

cp "$(gcc -print-file-name=libobjc.so.4)" "$scratch/libobjc.so.4"
check "a shipped program runs on another build of GCC's runtime" measure shipped \
    --backends "copy=$scratch/libobjc.so.4,$(subject old)" --workloads program-plparse
check "against gcc" test -n "$(cell shipped program-plparse,copy,lookup,cpu_time_vs_gcc)"
check "and not on a stranger" \
    grep -q '^program-plparse,old,lookup,cpu_time,,.*uses another runtime' "$scratch/shipped/summary.csv"
finish
