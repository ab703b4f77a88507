#!/bin/bash
# Runs TAP programs on all cores and ends with one line of totals.
#
#   tests/run.sh PROGRAM[:ARGUMENT...]...
#
# TEST_TIMEOUT is the seconds that each may take, TEST_JOBS how many run at once, and EMULATOR a
# command that runs compiled programs. V=1 shows the output of those that pass too. run_parts.sh sets
# TEST_TOTALS to a file, which then takes the totals.
set -u

tests=("$@")
time_limit=${TEST_TIMEOUT:-300}
job_limit=${TEST_JOBS:-$(nproc)}
read -ra emulator <<<"${EMULATOR:-}"
totals_file=${TEST_TOTALS:-}
logs=$(mktemp -d)
declare -A index_of_job=()
declare -a started=()
passed=0 failed=0 skipped=0

export BUILD=${BUILD:-build} CMOCKA_MESSAGE_OUTPUT=TAP
# A test that runs make must not inherit the options and job slots of the one that ran us.
unset MAKEFLAGS MFLAGS MAKELEVEL ONLY TEST_TOTALS

stop_jobs() {
    ((${#index_of_job[@]} == 0)) || kill "${!index_of_job[@]}" 2>/dev/null
    rm -rf "$logs"
}
trap stop_jobs EXIT
trap 'exit 130' INT TERM

start() {
    local index=$1 command
    IFS=: read -ra command <<<"${tests[index]}"
    if [[ ${command[0]} == *.sh ]]; then
        command=(bash "${command[@]}")
    else
        command=("${emulator[@]}" "${command[@]}")
    fi
    started[index]=$SECONDS
    timeout --kill-after=5 "$time_limit" "${command[@]}" </dev/null >"$logs/$index" 2>&1 &
    index_of_job[$!]=$index
}

# Prints the passed, failed, skipped and planned counts; planned is -1 if there is no plan.
count_results() {
    awk '/^1\.\.[0-9]+/ { planned += substr($1, 4); has_plan = 1 }
         /^(not )?ok( |$)/ { if (/# SKIP/) skipped++; else if (/^ok/) passed++; else failed++ }
         END { print passed + 0, failed + 0, skipped + 0, has_plan ? planned : -1 }' "$1"
}

report() {
    local index=$1 status=$2 log=$logs/$1 good bad skips planned fault=''
    read -r good bad skips planned < <(count_results "$log")
    if ((status == 124)); then
        fault="still running after $time_limit s"
    elif ((status > 128 && status < 192)); then
        fault="killed by SIG$(kill -l "$status")"
    elif ((status != 0 && bad == 0)); then
        fault="exit status $status"
    elif ((planned <= 0)); then
        fault='no plan, or an empty one'
    elif ((planned != good + bad + skips)); then
        fault="planned $planned tests and ran $((good + bad + skips))"
    fi
    [[ -z $fault ]] || ((++bad))
    ((passed += good, failed += bad, skipped += skips))

    local verdict=ok
    ((bad == 0)) || verdict=FAIL
    printf '%-4s %s (%d tests, %d s)%s\n' "$verdict" "${tests[index]}" $((good + bad + skips)) \
        $((SECONDS - started[index])) "${fault:+: $fault}"
    if [[ -n ${V:-} ]]; then
        sed 's/^/     /' "$log"
    elif ((bad > 0)); then
        sed -E '/# SKIP/!{/^(ok |1\.\.|# ok )/d}; s/^/     /' "$log"
    else
        sed -nE 's/^(not )?ok[ 0-9-]*(.*)# SKIP/     skipped: \2#/p' "$log"
    fi
}

# Bash forgets a job that `wait -n` did not see end, so look for those first.
finish_one() {
    local job
    while :; do
        for job in "${!index_of_job[@]}"; do
            kill -0 "$job" && continue
            wait "$job"
            report "${index_of_job[$job]}" $?
            unset "index_of_job[$job]"
            return
        done
        wait -n
    done 2>/dev/null
}

for index in "${!tests[@]}"; do
    ((${#index_of_job[@]} < job_limit)) || finish_one
    start "$index"
done
while ((${#index_of_job[@]} > 0)); do
    finish_one
done

((${#tests[@]} > 0)) || echo 'No test was selected.' >&2
((skipped == 0)) || echo "$skipped skipped"
if [[ -n $totals_file ]]; then
    echo "$passed $failed $skipped" >>"$totals_file"
else
    echo "$passed passed, $failed failed"
fi
((failed == 0 && ${#tests[@]} > 0))
