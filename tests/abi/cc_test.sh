#!/bin/bash
# `sendlab cc` as a user meets it: in a makefile, with any back end, and with what it cannot do.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh

sendlab=$(realpath "$BUILD/bin/sendlab")
cc() { "$sendlab" cc --backend "$1" --path "$2" -- "${@:3}"; }

mkdir "$scratch/a project"
cat >"$scratch/a project/Makefile" <<'END'
program: main.o answer.o
	$(CC) $^ -o $@
main.o: main.m
	$(CC) $(CFLAGS) -c $< -o $@
END
echo 'int answer(void) { return 42; }' >"$scratch/a project/answer.c"
cat >"$scratch/a project/main.m" <<'END'
#include <objc/Object.h>
#include <objc/runtime.h>
#include <stdio.h>
int answer(void);
@interface Dog : Object
+ (int)age;
@end
@implementation Dog
+ (int)age { return answer(); }
@end
int main(void) { return printf("%d\n", [Dog age]) < 0; }
END
program="$scratch/a project/program"
main="$scratch/a project/main.m"

# made BACKEND COMPILER FLAGS
made() {
    local -r command="'$sendlab' cc --backend '$1' --path inline -- $2"
    make -BsC "$scratch/a project" CC="$command" CFLAGS="$3" && equal "$("$program")" 42
}
check "it is CC in a makefile, with no options" made hybrid gcc ''
check "and adds no warning to gcc's" made pic gcc '-O2 -Wall -Wextra -Wshadow -Werror'
check "nor to clang's" made pic clang '-O2 -Wall -Wextra -Wshadow -Werror'
check "exec has nothing to say of its cells" equal "$("$sendlab" exec --backend pic -- "$program" 2>&1)" 42
check "a point is a back end" made 'hybrid[FIRST_SLOTS=4]' gcc -O2

on() { LD_LIBRARY_PATH=$BUILD/lib/$1 "$program"; }
check "its program does not start on other parameters" exits 127 sendlab_compiled_for_hybrid on hybrid
check "nor on GCC's runtime" exits 127 sendlab_compiled_for_hybrid on gcc
check "and exec says why" \
    exits 2 "was compiled for the inline path of hybrid" "$sendlab" exec --backend hash -- "$program"
check "its sends cannot be recorded" \
    exits 2 "did not use GCC's" "$sendlab" record --out "$scratch/trace" -- "$program"

cp examples/backend.c "$scratch/mine.c"
check "a user's file is a back end" made "$scratch/mine.c" gcc -O2
sed -i 's/return key;/return key * 3;/' "$scratch/mine.c"
check "and once it is edited, the program must be compiled again" \
    exits 2 "compile it again" "$sendlab" exec --backend "$scratch/mine.c" -- "$program"

# runs BACKEND PATH COMPILER ARG...
runs() { cc "$@" "$main" "$scratch/a project/answer.c" -o "$program" && equal "$("$program")" 42; }
for source in impls/*.c cache-variants/*.c; do
    check "$source can be put at sites" runs "$source" inline gcc -O2
done
check "so can a probe with the compiler's intrinsics, by clang" runs swiss inline clang -O2
{ echo 'long from_text(const char *), from_text(const char *) __asm__("atol");' && cat examples/backend.c; } >"$scratch/label.c"
check "and one whose headers rename a function, as glibc's do" runs "$scratch/label.c" inline clang -O2
check "a program can be static" runs hybrid inline gcc -O2 -static
check "or be for GCC's runtime" runs gcc lookup clang
check "a program for the send path runs" runs hash send clang -O2
check "on any back end" equal "$(on vtable)" 42
check "but cannot be recorded" \
    exits 2 "did not use GCC's" "$sendlab" record --out "$scratch/trace" -- "$program"
check "a question to the compiler links nothing" equal "$(cc hash inline gcc -dumpmachine)" "$(gcc -dumpmachine)"

refuses() { exits 2 "$1" cc hybrid "${@:2}" -c "$main" -o "$scratch/never.o"; }
check "ARC is refused" refuses "does not support ARC" lookup clang -fobjc-arc
check "so are blocks" refuses "does not support blocks" send clang -fblocks
check "and the newer ABI" refuses "does not support clang's gnustep-2.0" inline clang -fobjc-runtime=gnustep-2.0
check "and gcc on the send path" refuses "needs clang" send gcc
check "and a compiler that is not there" refuses "no such program" lookup no-such-cc
echo 'id tag(id dog) { return objc_getAssociatedObject(dog, "tag"); }' >"$scratch/tag.m"
for compiler in gcc clang; do
    check "$compiler names associated objects" exits 1 "does not support associated objects" \
        cc hybrid lookup "$compiler" -c "$scratch/tag.m" -o "$scratch/never.o"
done
check "Objective-C++ is not quietly left on another path" \
    exits 1 "with --path lookup" cc hybrid inline clang -xobjective-c++ -c "$main" -o "$scratch/never.o"
check "a peer has no inline path" exits 2 "only gcc, on lookup" cc gcc inline gcc -c "$main"
finish
