#!/bin/bash
# How every command reads its options, and what --help says of them.
source tests/cli/support.sh
write_trace "$scratch/calls.txt" 8

# stated COMMAND OPTION: the default that --help gives.
stated() { "$sendlab" "$1" --help | sed -n "s/^  $2=.*(\(.*\))$/\1/p"; }
run "$sendlab" run --backends hash --paths lookup --workloads nil --precision=100 --out="$scratch/usual"
for field in time-limit:time_limit_seconds rounds:rounds seed:seed; do
    check "--help gives the --${field%:*} that a run uses" \
        grep -qE "\"${field#*:}\": $(stated run "--${field%:*}")(\.0)?,?$" "$scratch/usual/manifest.json"
done
check 'a command may have a default of its own' equal "$(stated tune --paths),$(stated run --paths)" lookup,
check 'an option that it refuses is named' exits 2 'tune does not take --exact' "$sendlab" tune --exact
check 'and is not in its --help' equal "$("$sendlab" tune --help | grep -c -e --exact)" 0
check 'help COMMAND and -h are --help' equal "$("$sendlab" help stat)" "$("$sendlab" stat -h)"

check 'a switch takes no value' exits 2 'takes no value' "$sendlab" list --names=no backends
check 'a value cannot be left out' exits 2 'argument for --top' "$sendlab" stat "$scratch/calls.txt" --top
check 'a word must be one of those listed' exits 2 "shared|static|both, not 'weak'" "$sendlab" run --link weak
check 'a short option is unknown' exits 2 "no option named '-q'" "$sendlab" run -q

latin=$scratch/caf$'\xe9'
cp "$scratch/calls.txt" "$latin.txt"
run "$sendlab" stat "$latin.txt" --out="$latin"
check 'operands and values need not be UTF-8' test "$status" = 0 -a -d "$latin"
for separator in -- ''; do
    check "a program keeps its options ${separator:+after --}" exits 2 '(exit status 3)' \
        "$sendlab" record --out "$scratch/none" $separator sh -c 'exit $#' sh --help -- --out
done
finish
