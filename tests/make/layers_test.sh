#!/bin/bash
# The check of cli/'s layers, on trees of a few lines.
# shellcheck source=tests/tap.sh
source tests/tap.sh

readonly checker=$PWD/scripts/check-layers.sh

# judge FILE:HEADER...: checks a tree in which each file includes that header.
judge() (
    cd "$(mktemp -d -p "$scratch")" && mkdir -p cli paper/digest || exit
    for pair; do
        mkdir -p "$(dirname "${pair%:*}")"
        echo "#include \"${pair#*:}\"" >>"${pair%:*}"
    done
    "$checker"
)

check 'includes may go down, stay in their folder, or leave cli/' exits 0 '' judge \
    cli/main.c:cli/commands/run.h cli/commands/run.c:cli/{commands/run,gate/rules,base/child}.h \
    cli/gate/rules.c:cli/{gate/rules,gate/side,measure/sampler}.h cli/measure/sampler.c:bench/counters/counters.h \
    paper/digest/main.c:{paper/digest/study,cli/analysis/ratio,cli/model/results,cli/base/sheet}.h
for pair in base:model model:analysis analysis:build build:measure measure:report gate:commands \
    gate:report report:doctor; do
    check "${pair%:*} may not use ${pair#*:}" exits 1 "cli/${pair%:*}/a.c:1: ${pair%:*} may not include" \
        judge "cli/${pair%:*}/a.c:cli/${pair#*:}/b.h"
done
check 'the digest may not build' exits 1 'may not include' judge paper/digest/a.c:cli/build/b.h
check 'the command may not use the digest' exits 1 'may not include' judge cli/gate/a.c:paper/digest/b.h
check 'a relative path is no way round' exits 1 'from the root' judge cli/base/a.c:../gate/b.h
check 'a loose file is refused' exits 1 'cli/a.c: belongs in' judge cli/a.c:cli/base/b.h
check 'so is an unknown folder' exits 1 'cli/misc/a.c: belongs in' judge cli/misc/a.c:cli/base/b.h
check 'a circle through sources and headers is named' exits 1 cli/model/c judge \
    cli/model/a.c:cli/model/b.h cli/model/b.h:cli/model/c.h cli/model/c.c:cli/model/a.h

finish
