#!/bin/bash
# Makes each target in turn, even after a failure, and ends with one line of totals for them all.
# A target that runs no test through tests/run.sh, not even a skipped one, counts as one failure.
#
#   MAKE=make tests/run_parts.sh TARGET...
set -u

export TEST_TOTALS
TEST_TOTALS=$(mktemp)
trap 'rm -f "$TEST_TOTALS"' EXIT
trap 'exit 130' INT TERM
all_passed=0 all_failed=0

for part in "$@"; do
    : >"$TEST_TOTALS"
    started=$SECONDS passed=0 failed=0 skipped=0
    "${MAKE:-make}" "$part"
    status=$?
    while read -r good bad skips; do
        ((passed += good, failed += bad, skipped += skips))
    done <"$TEST_TOTALS"
    ((status == 0 || failed > 0)) || failed=1
    if ((passed + failed + skipped == 0)); then
        echo "$part ran no test." >&2
        failed=1
    fi
    printf '== %s: %d of %d in %d s\n' "$part" "$passed" $((passed + failed)) $((SECONDS - started))
    ((all_passed += passed, all_failed += failed))
done

echo "$all_passed passed, $all_failed failed"
((all_failed == 0))
