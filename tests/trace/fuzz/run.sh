#!/bin/bash
# run.sh FOLDER SECONDS: a third of the time for each reader. The corpora, the logs and any input
# that fails stay in the folder, beside the fuzzers.
set -euo pipefail

folder=$1 seconds=$((($2 + 2) / 3))

mkdir -p "$folder"/{text,binary,csv}
cp tests/trace/{calls,events}.csv "$folder/csv/"
zstd --quiet --stdout tests/trace/events.csv >"$folder/csv/events.zst"
gzip --stdout tests/trace/events.csv >"$folder/csv/events.gz"
cp tests/trace/format-*/*.txt "$folder/text/"
for trace in tests/trace/format-*/*.trace; do
    cp "$trace" "$folder/binary/"
    zstd --decompress --quiet --stdout "$trace" >"$folder/binary/${trace##*/}.payload"
done

# GLib's own allocator would hide faults from AddressSanitizer.
export G_SLICE=always-malloc
# fuzz FUZZER FORM OPTION...
fuzz() {
    local -r log=$folder/$2.log
    if ! "$folder/$1" -max_total_time="$seconds" -max_len=16384 -use_value_profile=1 -timeout=60 \
        -artifact_prefix="$folder/" "${@:3}" "$folder/$2" 2>"$log"; then
        tail -n 60 "$log" >&2
        exit 1
    fi
    echo "$2: $(tail -n 1 "$log")"
}

fuzz readers text
fuzz readers binary
# A refusal leaves its memory behind, so the work is done in short-lived children.
ASAN_OPTIONS=detect_leaks=0 fuzz table csv -detect_leaks=0 -fork=1 -ignore_ooms=1 -ignore_timeouts=0
