#!/bin/bash
# `sendlab run` on whole programs.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/cli/support.sh

# Each word of its argument is a way to behave. Only our libraries have sendlab_describe.
program="$scratch/my tool"
gcc -x c - -o "$program" -lobjc <<'EOF'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <objc/message.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv)
{
    if (argc > 9)
        objc_msg_lookup(nil, NULL);
    const int ours = dlsym(RTLD_DEFAULT, "sendlab_describe") != NULL;
    printf("first\n%d\n", strstr(argv[1], "pid") ? getpid() : strstr(argv[1], "prints") && ours);
    if (strstr(argv[1], "grows") && ours)
        memset(malloc(64 << 20), 1, 64 << 20);
    if (strstr(argv[1], "meets") && ours)
        return system("cd \"$MEETING\" && touch $$ && timeout --foreground 20 sh -c "
                      "'until [ $(ls | wc -l) -ge 3 ]; do sleep 0.01; done'") != 0;
    if (strstr(argv[1], "crashes") && ours)
        raise(SIGKILL);
    return strstr(argv[1], "fails") && ours;
}
EOF
on_hash() { measure "$1" --backends hash,gcc --paths lookup "${@:2}"; }
holds() { awk "BEGIN { exit !($1) }"; }

check "a command is measured" exits 0 "command-my tool" on_hash own --sets 6 -- "$program" grows
check "its ratio has an interval" \
    grep -qE '^command-my tool,hash,lookup,cpu_time_vs_gcc(,[0-9.]+){3},' "$scratch/own/summary.csv"
check "its memory is its own" holds "int($(cell own 'tool,hash,lookup,peak_memory') / 2^24) == 4"
sample() { grep -F "tool,$1,lookup,$2,3," "$scratch/own/samples.csv" | cut -d, -f6; }
check "a set's ratio is of that set's times" holds \
    "($(sample hash cpu_time) / $(sample gcc cpu_time) / $(sample hash cpu_time_vs_gcc) - 1)^2 < 1e-10"

# On our libraries, each run notes that it has started, and ends only once all three have.
cat >"$scratch/meeting.sh" <<EOF
case \$1 in
inputs) touch "$scratch/copy-\$\$" ;;
command) printf '%s\n' "$program" meets ;;
output) cat && rm -f "$scratch"/arrived/* ;;
esac
EOF
mkdir "$scratch/arrived"
MEETING=$scratch/arrived check "with --interleave, runs go side by side" \
    measure turns --backends hash,vtable,hybrid --paths lookup --workloads "$scratch/meeting.sh" --interleave
check "each in a folder of its own, and GCC's too" equal "$(find "$scratch" -name 'copy-*' | wc -l)" 4

tee "$scratch"/many-{1..63}.sh >/dev/null <<EOF
[ \$1 != command ] || printf '%s\n' "$program" plain
EOF
check "a run of 63 recipes has that many such folders" measure many --backends hash --paths lookup \
    --workloads "$(printf '%s\n' "$scratch"/many-*.sh | paste -sd,)" --interleave

check "a library that patches says what it did" measure patched --backends patch --paths lookup -- "$program" plain
check "which here is nothing" equal "$(cell patched 'tool,patch,lookup,sites_patched')" 0
SENDLAB_PATCH=off run measure patched --backends patch --paths lookup -- "$program" plain
check "and where it cannot patch, it has no time" \
    equal "$(cell patched 'tool,patch,lookup,cpu_time' 5,10)" ',patch cannot patch: SENDLAB_PATCH is off'

check "a back end that cannot run a program is not dropped" measure absent --backends hash,pic -- "$program" plain
check "its row says why" grep -q '^command-my tool,pic,inline,cpu_time,,.*lookup path' "$scratch/absent/summary.csv"
check "nor is a program that --exact cannot count" measure absent --exact --backends hash -- "$program" plain
check "and its row says so" grep -q '^command-my tool,hash,lookup,cpu_time,,.*no exact' "$scratch/absent/summary.csv"

check "other output is a finding" \
    exits 1 "on hash: its output differs at line 2" on_hash bad -- "$program" prints
check "so is another status" exits 1 "its status is 1, not 0" on_hash bad -- "$program" fails
check "so is a crash" exits 1 "its status is 137" on_hash bad -- "$program" crashes
check "a program that does not repeat itself needs a recipe" \
    exits 2 "does not repeat itself" on_hash bad -- "$program" pid
check "a C program is refused" exits 2 "does not load libobjc" on_hash bad -- true
check "a command must follow --" exits 2 "which program" on_hash bad --
check "none of those leaves a folder" test ! -e "$scratch/bad"

cat >"$scratch/first line.sh" <<EOF
case \$1 in
inputs) cp "$program" tool ;;
command) printf '%s\n' ./tool pid ;;
output) head -n 1 ;;
esac
EOF
sed 's/$/\r/' "$scratch/first line.sh" >"$scratch/windows.sh"
check "a recipe saved on Windows is refused" \
    exits 2 "windows.sh has CR line ends" on_hash bad --workloads "$scratch/windows.sh"

cat >"$scratch/sized.sh" <<EOF
case \$1 in
inputs) touch "$scratch/size-\$2" ;;
command) printf '%s\n' "$program" plain ;;
esac
EOF
for size in 7 70; do
    check "a recipe takes a size" on_hash "sized$size" --workloads "$scratch/sized.sh:$size"
done
check "which its inputs are given" test -e "$scratch/size-70"
check "and which tells its runs apart" equal "$(grep -h '"hash":' "$scratch"/sized{7,70}/manifest.json | sort -u | wc -l)" 2

workloads="program-plparse,trace-plparse,$scratch/first line.sh"
for shard in 1 2; do
    check "shard $shard measures its programs" \
        on_hash "shard$shard" --workloads "$workloads" --shard "$shard/2"
done
check "merged shards have the mean of the programs" exits 0 geomean-programs \
    "$sendlab" merge "$scratch"/shard[12] --out "$scratch/whole"
ratio() { cell whole "$1,hash,lookup,cpu_time_vs_gcc"; }
check "which is geometric" holds \
    "($(ratio program-plparse) * $(ratio 'first line') / $(ratio geomean-programs)^2 - 1)^2 < 1e-10"

sends=$("$sendlab" stat traces/plparse.trace | awk '$1 == "all" { print $2; exit }')
replay() { cell whole "trace-plparse,$1"; }
change="($(replay hash,lookup,time_vs_gcc) - 1) * $(replay gcc,lookup,time) * $sends / 1e6"
check "the prediction follows from the replay" holds \
    "(1 + $change / $(cell whole program-plparse,gcc,lookup,cpu_time) - \
    $(cell whole program-plparse,hash,lookup,predicted_vs_gcc))^2 < 1e-6"
check "and is plotted" test -s "$scratch/whole/plots/prediction.svg"
finish
