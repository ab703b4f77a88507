#!/bin/bash
# `sendlab exec` runs a program on our library, or says why it will not.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

sendlab=$PWD/$BUILD/bin/sendlab
system_library=$(realpath "$(gcc -print-file-name=libobjc.so.4)")

cat >"$scratch/which.c" <<'EOF'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <objc/message.h>
#include <objc/thr.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    if (argc > 9) /* Never, but the program must import it. */
        objc_msg_lookup(nil, NULL);
#ifdef OLD_THREADS
    objc_thread_yield();
#endif
    Dl_info info;
    dladdr(dlsym(RTLD_DEFAULT, "objc_msg_lookup"), &info);
    printf("%s|%s|%c\n", info.dli_fname, argc > 2 ? argv[2] : "", argc > 2 ? getchar() : '-');
    return argc > 1 ? atoi(argv[1]) : 0;
}
EOF
build() {
    gcc "$scratch/which.c" -o "$scratch/$1" "${@:2}"
}
refuses() {
    exits 2 "$1" "$sendlab" exec --backend hash -- "${@:2}" && [[ -z $stdout ]]
}

build "a program" -lobjc
program="$scratch/a program"
check "the program's runtime is the back end's library" \
    exits 0 "/lib/vtable/libobjc.so.4|" "$sendlab" exec --backend vtable -- "$program"
check "arguments, input and status pass through" \
    exits 7 "|--two words|x" "$sendlab" exec --backend hash "$program" 7 "--two words" <<<x
on_gcc() {
    run "$sendlab" exec --backend gcc -- "$program"
    equal "$(realpath "${stdout%%|*}")" "$system_library"
}
check "gcc is the system's library" on_gcc
LD_LIBRARY_PATH=$BUILD/lib/hash check "and is never one of ours" on_gcc
check "a site cache says that it has no cells" \
    exits 0 "no cell" "$sendlab" exec --backend pic -- "$program"
check "the floor is refused" exits 2 "cannot stand in" "$sendlab" exec --backend floor -- "$program"
check "a back end must be named" exits 2 "--backend" "$sendlab" exec -- "$program"

mkdir "$scratch/own"
cp "$system_library" "$scratch/own/libobjc.so.4"
build rpath -lobjc "-Wl,--disable-new-dtags,-rpath,$scratch/own"
check "an RPATH is refused" refuses "RPATH" "$scratch/rpath"
build runpath -lobjc "-Wl,--enable-new-dtags,-rpath,$scratch/own"
check "a RUNPATH does no harm" \
    exits 0 "/lib/hash/" "$sendlab" exec --backend hash -- "$scratch/runpath"
LD_PRELOAD=$scratch/own/libobjc.so.4 check "a preloaded runtime is refused" \
    refuses "$scratch/own/libobjc.so.4" "$program"

build static -static -lobjc
check "a static program is refused" refuses "statically linked" "$scratch/static"
build embedded -l:libobjc.a
check "a runtime that is linked in is refused" refuses "linked in" "$scratch/embedded"
build both -l:libobjc.a -Wl,--no-as-needed -lgnustep-base
check "so is one that Foundation would use" refuses "from $scratch/both" "$scratch/both"

gcc -shared -x c - -Wl,-soname,libobjc.so.4.6 -o "$scratch/own/libobjc.so.4.6" \
    <<<'void objc_msg_lookup(void) {}'
build other "$scratch/own/libobjc.so.4.6" "-Wl,-rpath,$scratch/own"
check "another runtime is refused" refuses "another runtime, libobjc.so.4.6" "$scratch/other"
build old -DOLD_THREADS -lobjc
check "a function that we leave out is named" refuses "needs objc_thread_yield" "$scratch/old"

install -m u+xs "$program" "$scratch/setuid"
check "a set-user-ID program is refused" refuses "set-user-ID" "$scratch/setuid"
head -c 100 "$program" | install /dev/stdin "$scratch/short"
check "a truncated program is refused" refuses "not a 64-bit ELF" "$scratch/short"
check "a script is refused" refuses "is a script" tests/run.sh
check "a C program is refused" refuses "does not load libobjc" true
check "a missing program is refused" refuses "no such program" "$scratch/absent"

# The docs list, as patterns, the exports of GCC's library that ours lacks.
exports() {
    nm -D --defined-only "$1" | awk '{ print $3 }' | sort
}
left_out=$(comm -23 <(exports "$system_library") <(exports "$BUILD/lib/hash/libobjc.so.4"))
declared() {
    printf '#include <objc/%s.h>\n' runtime message objc-exception objc-sync |
        gcc -E -P -x c - | grep -owFf <(echo "$left_out")
}
check "nothing that GCC's four headers declare is left out" equal "$(declared)" ""
undocumented() {
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    grep -vxf <(sed -n '/^## Left out/,/^## /p' docs/programs.md | grep -o '`[a-z_*0-9]*`' |
        sed 's/`//g; s/\*/.*/') <<<"$left_out"
}
check "the docs list what is left out" equal "$(undocumented)" ""
finish
