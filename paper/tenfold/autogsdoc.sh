#!/bin/bash
# autogsdoc with ten times its usual input: each header, and nine copies under other class names.
set -euo pipefail
usual() { bash "$(dirname "$0")/../../scripts/recipes/autogsdoc.sh" "$1"; }

usual "$1"
case $1 in
inputs)
    for header in headers/NS*.h; do
        for copy in {1..9}; do
            sed -E "s/NS([A-Z])/N$copy\1/g" "$header" >"${header/NS/N$copy}"
        done
    done
    ;;
command) find headers -name 'N[1-9]*' -printf '%f\n' | sort ;;
esac
