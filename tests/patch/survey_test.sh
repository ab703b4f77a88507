#!/bin/bash
# survey_test.sh RECIPE [LIBRARY]: every call of a lookup that objdump finds in one of Debian's
# programs, and in that library of its, is rewritten or refused. The program then does what it does
# on GCC's runtime.
# shellcheck disable=SC2317 # `check` calls the functions.
source tests/tap.sh
source tests/patch/support.bash

recipe=$(realpath "$1")
build=$(realpath "$BUILD")
mapfile -t words < <("$recipe" command)
program=$(command -v "${words[0]}")
files=("$program")
[[ -z ${2-} ]] || files+=("$(ldd "$program" | awk -v name="$2" 'index($1, name) { print $3 }')")
mkdir "$scratch/work" && cd "$scratch/work" && "$recipe" inputs 100 || exit

# list_sites FILE NAME
list_sites() {
    objdump -d --no-show-raw-insn "$1" | grep -A1 -E '(call|bl)\s.*<objc_msg_lookup(_super)?@' |
        awk -v name="$2" 'follows { sub(":", "", $1); print name, $1 } { follows = /<objc_msg_lookup/ }'
}
list_sites "$program" program >"$scratch/sites"
[[ -z ${2-} ]] || list_sites "${files[1]}" "${files[1]}" >>"$scratch/sites"
sites=$(wc -l <"$scratch/sites")
checksums=$(cksum "${files[@]}")

outcome() {
    HOME=$scratch LC_ALL=C TZ=UTC "$@" "${words[@]}" </dev/null >"$scratch/printed"
    echo "status $?"
    "$recipe" output <"$scratch/printed"
}
expected=$(outcome env)
actual=$(outcome eagerly env SITES="$scratch/sites" LD_PRELOAD="$build/tests/patch/survey.so")
echo "# $sites sites: $(xargs <"$report")"

check "${words[0]} succeeds on GCC's runtime" contains "$expected" 'status 0'
check "${words[0]} does the same with every site rewritten" equal "$actual" "$expected"
check "each of its $sites sites has a verdict" \
    test "$sites" -gt 10 -a "$(($(figure patched) + $(figure refused)))" -ge "$sites"
check 'nearly all are rewritten' at_least "$((sites * 99 / 100))" patched
check 'no file has changed' equal "$(cksum "${files[@]}")" "$checksums"
finish
