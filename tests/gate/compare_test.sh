#!/bin/bash
# `sendlab compare` on a made-up run and edited copies of it, and the thresholds file.
source tests/tap.sh
fixture=tests/gate/format-1
base=$scratch/base new="$scratch/new run" thresholds=$scratch/gate.ini

reset() {
    rm -rf "$base" "$new"
    cp -R "$fixture/run" "$base" && cp -R "$fixture/run" "$new" && cp "$fixture/gate.ini" "$thresholds"
}

compare() {
    "$BUILD/bin/sendlab" compare "$base" "$new" --thresholds "$thresholds" \
        --csv "$scratch/out.csv" --junit "$scratch/out.xml" --markdown "$scratch/out.md" "$@"
}

# after FILE SED_SCRIPT STATUS PART: what comes of one edit.
after() {
    reset && sed -Ei "$2" "$1" && exits "$3" "$4" compare
}
rows() { after "$new/summary.csv" "$@"; }
manifest() { after "$new/manifest.json" "$@"; }
settings() { after "$thresholds" "$@"; }

# judged VERDICT ROWS: exactly these rows, as WORKLOAD:METRIC, got that verdict last time.
judged() {
    equal "$(awk -F, -v verdict="$1" '$6 == verdict { printf "%s ", substr($1, 1, 4) ":" $4 }' \
        "$scratch/out.csv")" "$2 "
}

check 'a run equals itself' rows '' 0 'Passed: 6 same.'
check 'a ratio 20% higher is slower' rows 's/1.25,1.245,1.255/1.5,1.49,1.51/' 1 '+20.0%'
check 'a ratio 20% lower is faster' rows 's/1.25,1.245,1.255/1,0.99,1.01/' 0 'Passed: 1 faster'
check 'a sure 1% is under the least effect' rows 's/1.25,1.245,1.255/1.2625,1.26,1.265/' 0 '6 same'
check 'a wide interval is inconclusive' rows 's/1.25,1.245,1.255/1.27,1.24,1.3/' 0 '1 inconclusive'
check 'and is named' contains "$stdout" 'Undecided: cold/hash/send/time_vs_floor'
check 'the last line says what is not ruled out' contains "${stdout##*$'\n'}" \
    'The largest slowdown not ruled out is 4.5%, in cold/hash/send/time_vs_floor.'
check '--strict fails on it' exits 1 'Failed: 1 inconclusive' compare --strict
check 'in JUnit too' grep -F 'failures="1"' "$scratch/out.xml"
check 'one that reaches past the ceiling does not pass' \
    rows 's/1.25,1.245,1.255/1.25,1.1,1.4/' 2 'Undecided: 1 too noisy'
check 'and is an error in JUnit' grep -F 'errors="1"' "$scratch/out.xml"
check '--strict fails on that too' exits 1 'Failed: 1 too noisy' compare --strict
sed -i 's/^time-percent.*/&\ntime-ceiling-percent = 20/' "$thresholds"
check 'the ceiling is a setting' exits 0 '1 inconclusive' compare
check 'that cannot be under the least effect' \
    settings 's/^time-percent.*/&\ntime-ceiling-percent = 1/' 2 'cannot be less'
check 'no interval rules out nothing' rows 's/1.25,1.245,1.255/6.25,,/' 2 'No slowdown is ruled out in cold/'
both() { reset && sed -Ei "$1" "$base/summary.csv" "$new/summary.csv" && exits "$2" "$3" compare; }
check 'a row that neither run could measure does not pass' \
    both 's/22.03613(.*)callgrind/\1no valgrind/' 2 'not measured; no valgrind'
check 'nor one that only the base could not' \
    after "$base/summary.csv" 's/22.03613(.*)callgrind/\1no valgrind/' 2 'in the base: no valgrind'
check 'a counter that nobody asked for may be empty' both 's/22.03613(.*)simulated/\1pmu/' 0 '5 same'
check 'runs with nothing to judge do not pass' both '1!{/,cycles,/!d}' 2 'have no time, instructions'
check 'a slower machine is no regression' rows 's/2.5,2.25,2.75/5,4,6/; s/3.125,3,3.5/6.25,6,7/' 0 '6 same'
check 'one more instruction fails' rows 's/22.03613/23.03613/' 1 'Failed: 1 grew'
check 'a hundredth of one does not' rows 's/22.03613/22.04613/' 0 '6 same'
by_pmu() {
    reset && sed -i 's/simulated/pmu/' "$base/summary.csv" "$new/summary.csv" &&
        sed -i "s/22.03613/$1/" "$new/summary.csv" && exits "$2" "$3" compare
}
check "a PMU's count may waver by more" by_pmu 22.2 0 '6 same'
check 'but not by a whole instruction' by_pmu 23.03613 1 'Failed: 1 grew'
check 'bytes within their threshold pass' rows 's/123456789/124691356/' 0 '6 same'
check 'one byte past it fails, and is shown exactly' rows 's/123456789/124691357/' 1 '123456789  124691357'
check 'fewer bytes pass' rows 's/123456789/1000/' 0 '1 shrank'
check 'a first miss fails' rows 's/misses,0,/misses,1,/' 1 'Failed: 1 grew'

check 'Markdown keeps a name as text' grep -F "| \\<b\\>it's\\</b\\> =1+1\\|\\& | hash |" "$scratch/out.md"
check 'JUnit counts its cases' grep -F 'tests="6" failures="1" errors="0" skipped="0"' "$scratch/out.xml"
check 'and keeps the name as text' grep -F \
    'name="&lt;b&gt;it&apos;s&lt;/b&gt; =1+1|&amp;/hash/send/misses"><failure message="grew: 0 to 1' \
    "$scratch/out.xml"

check 'a row that vanished fails' rows '/,bytes,/d' 1 'Failed: 1 missing'
check 'even of a metric that is not judged' rows '/,cycles,/d' 1 'Failed: 1 missing'
check 'a value that vanished fails, with the reason' \
    rows 's/22.03613(.*)callgrind/\1no valgrind/' 1 'missing  no valgrind'
check 'a new row passes' after "$base/summary.csv" '/,bytes,/d' 0 'Passed: 1 new'
check 'and is listed' contains "$stdout" 123456789
check 'an empty file is an error' rows d 2 'summary.csv is empty'
check 'so is a header alone' rows '1!d' 2 'has no rows'

check 'another CPU is named' manifest 's/Fixture/Other/' 2 "machine.cpu differs: 'Fixture' and 'Other'"
check 'and spoils only times' judged 'not comparable' 'cold:time_vs_floor <b>i:time_vs_floor'
sed -i 's/misses,0,/misses,1,/' "$new/summary.csv"
check 'so that a count still fails' exits 1 '1 grew, 2 not comparable' compare
sed -i 's/misses,1,/misses,0,/; s/7.5,7.25,7.75/,,/' "$new/summary.csv"
check 'and its lack of a PMU is no missing row' exits 2 'Not comparable: 3 not comparable' compare
check 'another compiler is named' manifest 's/none: /gcc /' 2 'compiler differs'
check 'and spares misses and bytes' judged same 'cold:misses cold:bytes <b>i:misses'
check 'other flags are named' manifest 's/-O2/-O3/' 2 'flags differs'
check 'another architecture spoils all' manifest 's/x86_64/aarch64/' 2 ': 6 not comparable.'
check 'another trace is named' manifest 's/t1/t2/' 2 'the workload hash of <b>'
check 'and spoils only its own rows' judged 'not comparable' '<b>i:time_vs_floor <b>i:misses'
check 'another seed is fine while counts agree' manifest 's/"seed": 1/"seed": 2/' 0 '6 same'
sed -i 's/misses,0,/misses,1,/' "$new/summary.csv"
check 'and is named where they do not' exits 2 "seed differs: '1' and '2'" compare
check "the PMU's instructions are not callgrind's" rows 's/simulated/pmu/' 2 'source differs'

in_merged_folders() {
    reset && sed -i 's/Fixture/Other/' "$new/manifest.json"
    for folder in "$base" "$new"; do
        "$BUILD/bin/sendlab" merge "$fixture/run" "$folder" --names a,b --out "$folder+" || return
        rm -r "$folder" && mv "$folder+" "$folder"
    done
    exits 2 'machine.cpu differs' compare && equal "$(grep -c '@b.*not comparable' "$scratch/out.csv")" 2 &&
        equal "$(grep -c '@a.*,same,' "$scratch/out.csv")" 6
}
check 'merged machines are compared one by one' in_merged_folders

worse='s/22.03613/23.03613/'
reset && sed -i "$worse" "$new/summary.csv" && run compare && cp "$scratch/out.csv" "$scratch/clean.csv"
saved_as() { rows "$worse; $1" 1 grew && diff "$scratch/clean.csv" "$scratch/out.csv"; }
check 'a summary saved on Windows reads the same' saved_as '1s/^/\xEF\xBB\xBF/; s/$/\r/'
check 'so does one with semicolons and decimal commas' saved_as 's/,/;/g; s/([0-9])\.([0-9])/\1,\2/g'
check 'and one with every cell quoted, under a title' saved_as 's/[^,]+/"&"/g; 1s/^/Tuesday\n\n/'
check 'a count that a spreadsheet rounded is refused' rows 's/123456789/1.23457E+08/' 2 'has been rounded'

check 'an accepted regression passes, with its reason' \
    rows 's/misses,1000/misses,1100/' 0 'accepted  Tables start smaller.'
sed -i 's/"seed": 1/&, "accepted": {"cold\/*\/*\/misses": "Tables start smaller."}/' "$base/manifest.json"
check 'but only once' exits 1 'no longer applies' compare
reset && sed -i 's/misses,1000/misses,1100/' "$new/summary.csv"
check 'and only from a file that is named' \
    exits 1 '1 grew' env -C "$scratch" "$(realpath "$BUILD/bin/sendlab")" compare "$base" "$new"
reset && printf '%s\n' '[accept cold/*/*/time*]' 'percent = 10' 'reason = Slower.' >>"$thresholds"
sed -i 's/1.25,1.245,1.255/1.35,1.34,1.36/' "$new/summary.csv"
check 'a slowdown can be accepted' exits 0 '1 accepted' compare
sed -i 's/1.35,1.34,1.36/2,1.3,3/' "$new/summary.csv"
check 'but not one that may be far larger' exits 2 '1 too noisy' compare
check 'growth is accepted no further than stated' rows 's/misses,1000/misses,1101/' 1 'Failed: 1 grew'
check 'it does not excuse a vanished row' rows '/misses,1000/d' 1 'Failed: 1 missing'
sed -i '/^percent/d' "$thresholds"
check 'unless it has no percentage' exits 0 '1 accepted' compare
cp "$fixture/run/summary.csv" "$new" && sed -i 's/misses,1000/misses,1001/' "$new/summary.csv"
check 'and then it excuses no growth' exits 1 'Failed: 1 grew' compare

check 'thresholds saved on Windows read the same' settings '1s/^/\xEF\xBB\xBF/; s/$/\r/' 0 '1% in bytes'
check 'a percent sign is allowed' settings 's/time-percent = 2/time-percent=3.5 %/' 0 '3.5% in time'
check 'so is a comment after a value' settings 's/time-percent = 2/time-percent = 3 # Was 2./' 0 '3% in time'
check 'capitals and quotes change nothing' \
    settings 's/^format = 1/FORMAT = "1"/; s/^.thresholds./[Thresholds]/; s/^time-percent.*/Time-Percent = "3" # three/' 0 '3% in time'
check 'so a key in capitals is the same key' settings 's/^format = 1/&\nFORMAT = 1/' 2 'given twice'
check 'a decimal comma is refused' settings 's/0.05/0,05/' 2 "not '0,05'"
check 'a misspelt key is refused' settings 's/time-percent/time-precent/' 2 'the nearest: time-percent'
check 'a misspelt section is refused' settings 's/\[instructions/[instruction/' 2 'the nearest: instructions'
check 'a key given twice is refused' settings '/time-percent/p' 2 'given twice'
check 'an acceptance needs a reason' settings '/^reason/d' 2 "'reason' needs a value"
check 'and a whole pattern' settings 's/cold\/\*/cold/' 2 'WORKLOAD/BACKEND/PATH/METRIC'
check 'a later format is refused' settings 's/format = 1/format = 2/' 2 'reads format 1'
check "the project's own thresholds are sound" exits 0 Passed "$BUILD/bin/sendlab" compare "$base" "$base"
finish
