#!/bin/bash
# The runner must count every way in which a test can go wrong.
# shellcheck source=tests/tap.sh
source tests/tap.sh

# ends_with STATUS TOTALS SCRIPT [ARGUMENTS]
ends_with() {
    echo "$3" >"$scratch/case.sh"
    run env V= TEST_TIMEOUT="${limit:-60}" tests/run.sh "$scratch/case.sh${4:-}"
    equal "$status ${stdout##*$'\n'}" "$1 $2"
}

check 'passes are counted' ends_with 0 '2 passed, 0 failed' 'echo ok; echo ok; echo 1..2'
check 'a failure fails' ends_with 1 '1 passed, 1 failed' 'echo 1..2; echo ok; echo not ok'
check 'a skip is no pass' ends_with 0 '0 passed, 0 failed' 'echo 1..1; echo "ok - it # SKIP no PMU"'
check 'a skip is shown and counted' contains "$stdout" $'skipped: it # no PMU\n1 skipped'
check 'a missing plan fails' ends_with 1 '1 passed, 1 failed' 'echo ok'
check 'a short run fails' ends_with 1 '1 passed, 1 failed' 'echo 1..2; echo ok'
check 'a bad exit status fails' ends_with 1 '1 passed, 1 failed' 'echo 1..1; echo ok; exit 3'
check 'a crash fails' ends_with 1 '1 passed, 1 failed' 'echo 1..1; echo ok; kill -KILL $$'
limit=0.2 check 'a hang fails' ends_with 1 '0 passed, 1 failed' 'echo 1..1; sleep 60'
check 'arguments arrive' ends_with 0 '1 passed, 0 failed' "echo \$1; echo \$2" :1..1:ok
check 'an empty selection fails' exits 1 'No test' tests/run.sh

printf 'echo 1..1; echo ok\n' >"$scratch/foreign"
check 'programs run under EMULATOR' exits 0 '3 passed, 0 failed' \
    env EMULATOR='bash -e' tests/run.sh "$scratch"/foreign{,,}

# parts_end_with STATUS TOTALS TARGET...
parts_end_with() {
    run env MAKE=bash tests/run_parts.sh "${@:3}"
    equal "$status $(grep -c ' passed, ' <<<"$stdout") ${stdout##*$'\n'}" "$1 1 $2"
}

echo 'echo 1..2; echo ok; echo ok' >"$scratch/good.sh"
echo 'echo 1..2; echo ok; echo not ok' >"$scratch/bad.sh"
echo 'echo 1..1; echo "ok # SKIP"' >"$scratch/skipped.sh"
for kind in good bad skipped; do
    printf 'tests/run.sh %q\n' "$scratch/$kind.sh" >"$scratch/$kind"
done
echo 'exit 2' >"$scratch/unbuilt"
check 'parts are added up' parts_end_with 0 '4 passed, 0 failed' "$scratch"/good{,}
check 'parts go on after a failure' parts_end_with 1 '3 passed, 1 failed' "$scratch"/{bad,good}
check 'a part that cannot be built fails' parts_end_with 1 '2 passed, 1 failed' \
    "$scratch"/{unbuilt,good}
echo 'exit 0' >"$scratch/idle"
check 'a part that runs no test fails' parts_end_with 1 '2 passed, 1 failed' "$scratch"/{idle,good}
check 'one that skips its tests neither passes nor fails' parts_end_with 0 '2 passed, 0 failed' \
    "$scratch"/{skipped,good}
finish
