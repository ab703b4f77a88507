#!/bin/bash
# Stretches, condensed traces and fresh keys change how a worker runs a workload, and not the work.
source tests/tap.sh

# serve WORKER WORKLOAD FIELDS REQUEST...: the answers to the requests.
serve() {
    printf '%s\n' '{"op": "open", "protocol": 1, "seed": 1, "layout": 7, "workload": "'"$2\"$3}" "${@:4}" |
        "$BUILD/workers/$1-shared" --serve | tail -n +2
}
# field NAME: its value in each answer.
field() { grep -oE "\"$1\":\"?[0-9a-f]+" | sed -E 's/.*:"?//'; }
pass='{"op": "slice", "nanoseconds": 1}'
rounds=()
for round in {0..9}; do rounds+=('{"op": "slice", "nanoseconds": 1, "round": '"$round}"); done

# The second changes classes inside its windows.
for trace in plparse ours-kvo; do
    file=traces/$trace.trace short=$scratch/$trace
    serve floor/direct $file ", \"condensed\": \"$short\"" "$pass" >"$scratch/whole"
    check "$trace: the first worker leaves a condensed trace" test -s "$short"
    for worker in hash/lookup gcc/lookup; do
        check "on which $worker reaches the same methods" equal \
            "$(serve $worker $file ", \"condensed\": \"$short\", \"keys\": 5" "$pass" | field checksum)" \
            "$(field checksum <"$scratch/whole")"
    done
    check 'and so do direct calls' equal \
        "$(serve floor/direct $file ', "direct": true' "$pass" | field checksum)" "$(field checksum <"$scratch/whole")"
    serve hash/lookup $file ", \"condensed\": \"$short\", \"stretches\": 8" "${rounds[@]}" >"$scratch/parts"
    mapfile -t checksums < <(field checksum <"$scratch/parts")
    check 'its eight stretches differ' equal "$(printf '%s\n' "${checksums[@]:0:8}" | sort -u | wc -l)" 8
    check 'and come round again' equal "${checksums[*]:8:2}" "${checksums[*]:0:2}"
done
check 'together they are the whole pass' equal \
    "$(serve hash/lookup traces/plparse.trace ', "stretches": 2' "${rounds[@]:0:2}" | field sends | xargs)" '131072 131072'

# How often hash's probe steps on depends on which keys collide.
steps() { BUILD=$BUILD/counted serve hash/lookup "$@" '{"op": "census"}' | grep -oE '"probe_steps","value":[0-9]+'; }
for workload in zipf traces/plparse.trace; do
    usual=$(steps $workload '') drawn=$(steps $workload ', "keys": 1')
    check "fresh keys collide otherwise in $workload" test -n "$drawn" -a "$drawn" != "$usual" -a "$drawn" != "$(steps $workload ', "keys": 2')"
    check 'and one draw repeats' equal "$(steps $workload ', "keys": 1')" "$drawn"
done

check 'the synthetic workloads have the hashes that stored runs do' equal \
    "$("$BUILD/workers/floor/direct-shared" --describe | grep -oE '"name":"monomorphic"[^}]*' | field hash)" \
    100cb2a6cb0fab5dd816130e531ee38f2df63f6e918d75fef2fbbaa4747f745e
finish
