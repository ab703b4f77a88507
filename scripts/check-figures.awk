# Checks that the figures in Markdown files are those of the stored runs. Run it with LC_ALL=C.
#
# A figure is a link that names a row, or the quotient ROW/ROW:
#
#   [0.60 (0.58–0.63)](results/reference/bench/summary.csv#geomean-traces,patch,lookup,time_vs_gcc)
#
# Outside code, a number with a fraction or a unit that is no such link is a fault too.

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

function check(text, csv, row,    keys, cells, divisor, scale, place, stated, digits, measured) {
    split(row, keys, "/")
    if (!read_row(csv, keys[1], cells) || (2 in keys && !read_row(csv, keys[2], divisor)))
        return complain(csv " has no value for " row)
    scale = text ~ / kB/ ? 1e3 : text ~ / MB/ ? 1e6 : text ~ /%/ ? 0.01 : 1
    scale *= 2 in keys ? divisor[1] : 1
    gsub(/,/, "", text)
    for (place = 1; match(text, /[0-9]+(\.[0-9]+)?/); place++) {
        stated = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        digits = index(stated, ".") ? length(stated) - index(stated, ".") : 0
        measured = sprintf("%." digits "f", cells[place] / scale)
        if (stated != measured)
            complain(row " is " measured ", not " stated)
    }
}

/^    / { next }

{
    rest = $0
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    while (match(rest, /\[[^][]*\]\([^)]*\.csv#[^)]*\)/)) {
        split(substr(rest, RSTART + 1, RLENGTH - 2), link, /\]\(|#/)
        rest = substr(rest, 1, RSTART - 1) substr(rest, RSTART + RLENGTH)
        check(link[1], folder link[2], link[3])
    }
    gsub(/`[^`]*`|\]\([^)]*\)|95%/, "", rest)
    if (match(rest, /[0-9]+\.[0-9]+|[0-9]+(%| (kB|MB|ms|ns))/))
        complain(substr(rest, RSTART, RLENGTH) " names no row")
}

END { exit failed }
