# Passes on the assembly of site.c and appends a pool of copies of each site in it.

# The line, with each label that the site defines made particular to one copy.
function localized(line,    result, word) {
    result = ""
    while (match(line, /[.A-Za-z_][.A-Za-z0-9_]*/)) {
        word = substr(line, RSTART, RLENGTH)
        result = result substr(line, 1, RSTART - 1) (word in labels ? ".Lcopy\\@" word : word)
        line = substr(line, RSTART + RLENGTH)
    }
    return result line
}

function emit(line) {
    pools = pools line "\n"
}

function emit_pool(    number, pool) {
    pool = "replay_" name
    emit(".macro " pool "_copy")
    for (number = 1; number <= count; number++)
        emit(localized(lines[number]))
    emit(".endm")
    emit(".bss\n.balign 64\n.L" pool "_cells:")
    emit(".text\n.balign 64\n.type " pool "_sites, %function\n" pool "_sites:")
    emit(".rept " pool "_copies / replay_group_sites\n.rept replay_group_sites\n" pool "_copy")
    emit(".ifndef .L" pool "_first_end\n.L" pool "_first_end:\n.endif")
    emit(".balign replay_site_alignment\n.endr\n.skip replay_group_gap\n.endr")
    emit(".L" pool "_end:\n.size " pool "_sites, . - " pool "_sites")
    emit(".bss\n.L" pool "_cells_end:")
    emit(".section .data.rel.ro, \"aw\"\n.balign 8\n.globl " pool "_pool\n.hidden " pool "_pool")
    emit(pool "_pool:\n.quad " pool "_sites, .L" pool "_first_end, .L" pool "_end")
    emit(".quad .L" pool "_cells, .L" pool "_cells_end")
    name = ""
}

{ print }

/^replay_[a-z]+_marker:/ {
    name = $0
    gsub(/^replay_|_marker:.*/, "", name)
    count = 0
    split("", labels)
    next
}

name == "" { next }

$1 == ".size" {
    emit_pool()
    next
}

# Comments and debugging aids. Padding goes too, so that all copies have one size.
/^[ \t]*(#|\/\/|$|\.cfi_|\.loc[ \t]|\.file[ \t]|\.p2align[ \t])/ { next }

{
    lines[++count] = $0
    if (match($1, /^[.A-Za-z_][.A-Za-z0-9_]*:/))
        labels[substr($1, 1, RLENGTH - 1)] = 1
}

END { printf "%s", pools }
