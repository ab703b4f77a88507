#!/bin/bash
# No command destroys a file: not a user's in an output folder, and not its own input.
source tests/cli/support.sh
fixture=$PWD/tests/cli/format-1
cd "$scratch" || exit
write_trace short.txt 100
again() { measure out --backends hash --paths lookup --workloads ./short.txt; }

# kept FILE COMMAND...: the command is refused, and the file is as it was.
kept() {
    cp "$1" .before && exits 2 'will not' "${@:2}" && cmp "$1" .before
}

again >/dev/null 2>&1
check "a run replaces an earlier one's full report" eval "'$sendlab' report out && again"
check 'and leaves none of its plots' test ! -e out/plots/time-short.pdf -a ! -e out/tables
mkdir -p out/plots/drafts && echo mine >out/plots/drafts/figure.svg
check "a user's file stays, at any depth" kept out/plots/drafts/figure.svg again
rm -r out/plots/drafts && echo '<!-- edited -->' >>out/plots/time-short.svg
check 'so does a plot that was edited' kept out/plots/time-short.svg again
check 'also in a report' kept out/plots/time-short.svg "$sendlab" report out
rm out/plots/time-short.svg out/.sendlab.written
check 'a run that has no ledger is still replaced' again

mkdir -p paper/tables && echo mine >paper/tables/tables.tex && echo mine >paper/sites.csv
check "a paper's own tables stay" kept paper/tables/tables.tex "$sendlab" report out --out paper
check 'so does a file with a name that stat uses' kept paper/sites.csv "$sendlab" stat short.txt --out paper
rm paper/tables/tables.tex
check 'figures can be drawn again beside it' eval "'$sendlab' report out --out paper --size 3in &&
    '$sendlab' report out --out paper --size 4in"

ln short.txt hard.txt && ln -s short.txt soft.txt
for name in short.txt ./paper/../short.txt hard.txt soft.txt; do
    check "a trace is not converted onto $name" kept short.txt "$sendlab" convert short.txt "$name"
done
printf '%s\n' site,class,selector here,Dog,speak >calls.csv
check 'nor a log onto itself' kept calls.csv "$sendlab" convert --to text calls.csv calls.csv
check "nor a recording onto its program's argument" kept calls.csv "$sendlab" record --out calls.csv -- cat calls.csv
check 'nor verdicts onto a run' kept out/summary.csv "$sendlab" compare "$fixture" out --csv out/summary.csv
check 'nor a merge onto one of its runs' kept out/summary.csv "$sendlab" merge out --out ./out/

ln -s target.txt link.txt
check 'a link is written through' eval "'$sendlab' convert short.txt link.txt && test -L link.txt -a -s target.txt"
check 'so is standard output' equal "$("$sendlab" convert --to text short.txt /dev/stdout | cat)" "$(<target.txt)"
mkfifo pipe
through_pipe() { "$sendlab" convert --to text short.txt pipe & cmp pipe target.txt && wait $! && test -p pipe; }
check 'and a pipe' through_pipe
finish
