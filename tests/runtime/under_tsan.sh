#!/bin/bash
# Runs the tests that have threads, in a suite built with ThreadSanitizer. The memory tests are left
# out, because they would measure the sanitizer.
#
#   tests/runtime/under_tsan.sh SUITE [OPTION...] [FOLDER/]
#
# Older sanitizers cannot start under a recent kernel's address randomisation, and a container may
# forbid turning that off.
command=("$@")
[[ ${*: -1} == */ ]] || command+=(threads/{stress,mixed,waits,busy_lock,object_locks,ancestors}/ initialize/ waiters no_lock)
if setarch --addr-no-randomize true 2>/dev/null; then
    exec setarch --addr-no-randomize "${command[@]}"
elif [[ $("$1" --help 2>&1) == *'FATAL: ThreadSanitizer'* ]]; then
    printf '1..1\nok # SKIP ThreadSanitizer cannot start here; try sysctl vm.mmap_rnd_bits=28\n'
else
    exec "${command[@]}"
fi
