# Counts the verdicts that calibrate.sh collected. `row` is the one that was changed.

FILENAME ~ /seconds$/ {
    if ($1 ~ /^(identical|slowed)/) {
        shortest = !shortest || $2 < shortest ? $2 : shortest
        longest = $2 > longest ? $2 : longest
    }
    next
}

FNR == 1 {
    kind = FILENAME
    gsub(/^.*\/|(-[0-9]+)?\.csv$/, "", kind)
    runs[kind]++
    next
}

{
    name = $1 "," $2 "," $3
    failed = $6 == "slower" || $6 == "grew" || $6 == "missing"
    stopped = failed || $6 ~ /^(not|too) /
}

kind == "size" { size = sprintf("%+.2f%% [%+.2f%%, %+.2f%%] over %s", 100 * ($9 - 1), 100 * ($10 - 1), 100 * ($11 - 1), $12) }
kind ~ /identical$/ && stopped && !alarmed[FILENAME]++ { alarms[kind]++ }
kind == "slowed" && name == row && failed { caught++ }
kind == "slowed" && name != row && stopped && !alarmed[FILENAME]++ { alarms[kind]++ }

# Every row that runs through the changed entry point must grow.
kind == "exact-longer" && $4 == "instructions" && index(row, "," $2 "," $3) {
    longer_rows++
    longer_caught += failed
}

kind == "identical" {
    if (!(name in judged))
        names[++row_count] = name
    judged[name]++
    doubted[name] += $6 == "inconclusive"
    inconclusive += $6 == "inconclusive"
    faster += $6 == "faster"
    sets[name] += $12
    rows++
}

END {
    printf "Exact, identical source: %d false alarms in %d comparisons\n",
        alarms["exact-identical"], runs["exact-identical"]
    printf "Exact, one more instruction: caught in %d of %d rows, over %d comparisons\n",
        longer_caught, longer_rows, runs["exact-longer"]
    if (!rows)
        exit
    printf "Timed, identical source: %d false alarms in %d comparisons of %d rows; %d rows called faster\n",
        alarms["identical"], runs["identical"], row_count, faster
    printf "Timed, identical source: %d of %d rows inconclusive (%.1f%%)\n",
        inconclusive, rows, 100 * inconclusive / rows
    printf "Slowdown: %d more instructions in %s cost %s\n", added, row, size
    printf "Timed, that slowdown: caught in %d of %d comparisons; another row was blamed in %d\n",
        caught, runs["slowed"], alarms["slowed"]
    printf "A timed comparison took %d to %d s\n", shortest, longest
    printf "\n%-32s %12s %10s\n", "On identical source", "inconclusive", "mean sets"
    for (place = 1; place <= row_count; place++)
        printf "%-32s %12d %10.0f\n", names[place], doubted[names[place]],
            sets[names[place]] / judged[names[place]] | "sort"
}
