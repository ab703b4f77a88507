#!/bin/bash
# A worker that is to be timed shares no page of its sites or its runtime with their files.
source tests/tap.sh

cpu=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)

# open_worker WORKER MEMBERS: leaves its mappings in $scratch/smaps.
open_worker() {
    coproc served { exec "$BUILD/workers/$1" --serve; }
    local process=$! requests=${served[1]}
    echo '{"op": "open", "protocol": 1, "workload": "zipf", "seed": 1, "layout": 1'"$2}" >&"$requests"
    read -r _ <&"${served[0]}"
    cat "/proc/$process/smaps" >"$scratch/smaps"
    exec {requests}>&-
    wait "$process"
}

# copied FILE: the percentage of its code, which must not be writable, that is the worker's own.
copied() {
    awk -v file="$1" '/^[0-9a-f]+-/ { counts = $2 == "r-xp" && index($0, file) }
        counts && /^Size:/ { size += $2 }
        counts && /^Anonymous:/ { own += $2 }
        END { print size ? 100 * own / size : "none" }' "$scratch/smaps"
}

open_worker pic/inline-shared ", \"cpu\": $cpu"
check 'the sites are copied' equal "$(copied inline-pic.so)" 100
check 'and so is the runtime' equal "$(copied libobjc.so)" 100
open_worker gcc/lookup-shared ", \"cpu\": $cpu"
check "a peer's runtime is too" equal "$(copied libobjc.so)" 100
open_worker floor/direct-shared ", \"cpu\": $cpu"
check "and the floor's sites" equal "$(copied direct.so)" 100
open_worker pic/inline-shared ''
check 'a worker that only counts copies nothing' equal "$(copied inline-pic.so) $(copied libobjc.so)" '0 0'

finish
