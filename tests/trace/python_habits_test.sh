#!/bin/bash
# A recorded Python program does what it does unrecorded, and `record` says what it leaves out.
# $PYTHON names the interpreter, and $OLD_PYTHONS any that are too old to be recorded.
source tests/trace/scripts.bash

habits=$PWD/tests/trace/scripts/habits.py
python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable)')

# behaves HABIT PINGS [NOTICE]: with no NOTICE, record must have no warning.
behaves() {
    run record -- "$python" "$habits" "$1"
    local -r warnings=$(grep -v 'recorded [0-9]' <<<"$stderr")
    equal "$status $stdout" "0 $("$python" "$habits" "$1")" &&
        equal "$(reached ping | cut -d' ' -f1,2 | uniq -c | xargs)" "$2 Job ping" &&
        equal "$(grep -vE "${3:-^$}" <<<"$warnings")" '' && grep -E "${3:-^$}" <<<"$warnings"
}

while read -r habit notice; do
    check "a program that ${habit//_/ } is unchanged, and its trace is right" \
        behaves "$habit" 3 "$notice"
done <<'END'
forks 1 later process
forks_in_c 1 later process
uses_pools later process|left a process running|signal handler
starts_raw_threads
shares_a_closure
drops_an_argument
execs
fails_to_exec
execs_a_shell became by exec
exits_at_once
has_exit_handlers
mocks_the_library
closes_descriptors
loses_its_folder 1 later process
loses_privileges 1 later process
has_a_tracer own tracing hooks
takes_tools
recurses limit of recursion
handles_a_signal signal handler
looks_around
END

if "$python" -c 'import sys; sys.monitoring' 2>/dev/null; then
    check "a program's own profiler runs beside the recorder" behaves has_a_profiler 3
else
    check "a program's own profiler ends the trace, and record says so" \
        behaves has_a_profiler 1 'stops early'
fi

# Without an older Python, this one poses as one.
posing='import site, sys; sys.version_info = (3, 8); site.execsitecustomize(); print(42)'
leaves_out_child() {
    run record -- "$python" -c 'import subprocess, sys
print(subprocess.check_output(sys.argv[1:], stderr=subprocess.STDOUT))' "$@"
    equal "$stdout" "b'42\\n'" && grep 'too old' <<<"$stderr"
}
check "a child that is too old is unchanged, and record says that it is left out" \
    leaves_out_child "$python" -S -c "$posing"
for old in ${OLD_PYTHONS-$(type -P python2.7 python3.{6,7,8})}; do
    if "$old" -c '' 2>/dev/null; then
        check "and so is $old" leaves_out_child "$old" -c 'print(42)'
    fi
done

finish
