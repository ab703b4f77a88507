#!/bin/bash
# The check of the source's layers, on trees of a few lines.
# shellcheck source=tests/tap.sh
source tests/tap.sh

readonly checker=$PWD/scripts/check-layers.sh

# judge FILE:HEADER...: checks a tree in which each file includes that header.
judge() (
    cd "$(mktemp -d -p "$scratch")" && mkdir bench cache-variants cli impls recording runtime || exit
    for pair; do
        mkdir -p "$(dirname "${pair%:*}")"
        [[ -e ${pair%:*} ]] || echo '/* Its job. */' >"${pair%:*}"
        echo "#include \"${pair#*:}\"" >>"${pair%:*}"
    done
    "$checker"
)

check 'includes may go down, stay in their folder, or leave cli/' exits 0 '' judge \
    cli/main.c:cli/commands/run.h cli/commands/run.c:cli/{commands/run,gate/rules,base/child}.h \
    cli/gate/rules.c:cli/{gate/rules,gate/side,measure/sampler}.h cli/measure/sampler.c:bench/counters/counters.h \
    runtime/dispatch/miss.c:runtime/{class/class,forward/forward,base/hooks}.h
for pair in cli/{base:cli/model,model:cli/analysis,analysis:cli/build,build:cli/measure} \
    cli/{measure:cli/report,gate:cli/commands,gate:cli/report,report:cli/doctor,base:runtime/base} \
    runtime/{base:runtime/reclaim,reclaim:runtime/class,class:runtime/dispatch,abi:runtime/patch} \
    runtime/dispatch:runtime/forward recording/format:recording/import; do
    check "${pair%:*} may not use ${pair#*:}/b.h" exits 1 "${pair%:*}/a.c:2: ${pair%:*} may not include" \
        judge "${pair%:*}/a.c:${pair#*:}/b.h"
done
check 'a back end may not reach into the front end' exits 1 'a back end may include only' \
    judge impls/a.c:runtime/class/class.h
check 'a relative path is no way round' exits 1 'from the root' judge cli/base/a.c:../gate/b.h
check 'a loose file is refused' exits 1 'cli/a.c: belongs in' judge cli/a.c:cli/base/b.h
check 'in the runtime too' exits 1 'runtime/a.c: belongs in' judge runtime/a.c:runtime/base/b.h
check 'so is an unknown folder' exits 1 'cli/misc/a.c: belongs in' judge cli/misc/a.c:cli/base/b.h
check 'a circle through sources and headers is named' exits 1 cli/model/c judge \
    cli/model/a.c:cli/model/b.h cli/model/b.h:cli/model/c.h cli/model/c.c:cli/model/a.h

finish
