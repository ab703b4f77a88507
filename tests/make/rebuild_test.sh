#!/bin/bash
# What make builds again: after a change of flag, compiler or source, and after it was killed.
# shellcheck source=tests/tap.sh
source tests/tap.sh
unset CC CXX CFLAGS CPPFLAGS LDFLAGS FLAVOR CROSS_COMPILE V

tree=$scratch/tree
mkdir -p "$tree"/{mk,scripts}
cp -p --parents Makefile mk/{config,step}.mk scripts/setup.sh "$tree"
cd "$tree" || exit
echo 'enum { STATUS = 0 };' >status.h
printf '#include "status.h"\nint status(void) { return STATUS; }\n' >status.c
echo 'int status(void); int main(void) { return status(); }' >main.c
cat >mk/runtime.mk <<'END'
PARTS := main.c status.c
build/program: $(call objects,$(PARTS))
	$(call step,LINK,$(LINK) $^ -Wl,-z,now,-rpath,'$$ORIGIN' -o $@)
END

# A compiler that gives its version as $RELEASE. Asked for the file $DIE_AT, it leaves it and its
# list of headers half written, and kills the build that started it.
cat >compiler <<'END'
#!/bin/bash
[[ $1 != --version ]] || exec echo "${RELEASE:-1}"
[[ ${*: -1} == "${DIE_AT:-}" ]] || exec gcc "$@"
echo half >"$DIE_AT"
[[ $DIE_AT != *.o ]] || printf '%s: sta' "$DIE_AT" >"${DIE_AT%.o}.d"
kill -KILL 0
END
chmod +x compiler

# As a make started by another, it does not look for the whole project's packages.
build() { MAKELEVEL=1 setsid --wait make --silent CC=./compiler "$@" build/program; }
# builds 'FILES' ARGUMENT...
builds() {
    run build "${@:2}"
    equal "$status $(awk '{ sub(".*/", ""); print }' <<<"$stderr" | sort | xargs)" "0 $1"
}
all='main.o program status.o'

check 'the first build makes everything' builds "$all"
check 'commas and quotes reach the command' contains "$(readelf -d build/program)" "[\$ORIGIN]"
check 'the second makes nothing' builds ''
check 'and --question says so' exits 0 '' build --question
check 'but not of another flag' exits 1 '' build --question LDFLAGS=-s
check 'nor does asking spoil anything' builds ''
check "a linker's flag only links" builds program LDFLAGS=-s
check 'so does taking it away' builds program
check "a compiler's flag compiles" builds "$all" CFLAGS="-O1 -DTEXT='\"a, b\"'"
check 'once' builds '' CFLAGS="-O1 -DTEXT='\"a, b\"'"
check 'another compiler makes everything' builds "$all" CC=gcc
check 'and so does going back' builds "$all"
export RELEASE=2
check 'another release under the same name does too' builds "$all"

echo 'build/obj/main.o: PART_FLAGS = -Og' >>mk/runtime.mk
check 'a flag in a makefile rebuilds only its own files' builds 'main.o program'
touch status.h
check '--question sees a newer header' exits 1 '' build --question
check 'which rebuilds those who include it' builds 'program status.o'
touch build/obj/main.o
check '--question sees a newer object' exits 1 '' build --question
echo 'int spare;' >spare.c
check 'a new source is linked in' builds 'program spare.o' PARTS='main.c status.c spare.c'
check 'and out again' builds program

touch status.c
DIE_AT=build/obj/status.o run build
check 'a killed compiler leaves half an object' equal "$(<build/obj/status.o)" half
check 'which the next build replaces' builds 'program status.o'
rm build/program
DIE_AT=build/program run build
check 'a killed linker leaves half a program' equal "$(<build/program)" half
check 'which the next build replaces too' builds program
check 'and it runs' build/program

cp -a "$tree" "$scratch/it's moved"
cd "$scratch/it's moved" || exit
check 'a tree that is moved stays built' builds ''

finish
