# For check-figures.sh, which gives it one file twice: first for the definitions, then for the text.

function complain(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message >"/dev/stderr"
    failed = 1
}

# Sets cells[1], [2] and [3] to the row's value, low and high. False if it has no value.
function read_row(csv, key, cells,    line) {
    split("", cells)
    while ((getline line <csv) > 0)
        if (index(line, key ",") == 1)
            split(substr(line, length(key) + 2), cells, ",")
    close(csv)
    return cells[1] != ""
}

function check(text, label,    keys, cells, divisor, scale, place, stated, digits, measured) {
    if (!(label in row_of))
        return complain("[" label "] is not defined")
    used[label]
    split(row_of[label], keys, " / ")
    if (!read_row(csv_of[label], keys[1], cells) || (2 in keys && !read_row(csv_of[label], keys[2], divisor)))
        return complain(csv_of[label] " has no value for " row_of[label])
    scale = text ~ / kB/ ? 1e3 : text ~ / MB/ ? 1e6 : text ~ /%/ ? 0.01 : 1
    scale *= 2 in keys ? divisor[1] : 1
    gsub(/,/, "", text)
    for (place = 1; match(text, /[0-9]+(\.[0-9]+)?/); place++) {
        stated = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        digits = index(stated, ".") ? length(stated) - index(stated, ".") : 0
        measured = sprintf("%." digits "f", cells[place] / scale)
        if (stated != measured)
            complain(row_of[label] " is " measured ", not " stated)
    }
}

/^\[[0-9]+\]: / {
    label = substr($1, 2, length($1) - 3)
    csv_of[label] = folder "/" $2
    split($0, quoted, "\"")
    row_of[label] = quoted[2]
    if (NR != FNR && !(label in used))
        complain("[" label "] is not used")
    next
}

NR == FNR || /^    / { next }

{
    rest = $0
    gsub(/`[^`]*`|\]\([^)]*\)|95%/, "", rest)
    while (match(rest, /\[[^][]*\]\[[0-9]+\]/)) {
        split(substr(rest, RSTART + 1, RLENGTH - 2), link, /\]\[/)
        rest = substr(rest, 1, RSTART - 1) substr(rest, RSTART + RLENGTH)
        check(link[1], link[2])
    }
    if (match(rest, /[0-9]+\.[0-9]+|[0-9]+(%| (kB|MB|ms|ns))/))
        complain(substr(rest, RSTART, RLENGTH) " names no row")
}

END { exit failed }
