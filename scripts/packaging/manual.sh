#!/usr/bin/env bash
# Prints the man page of the given `sendlab`. The commands describe themselves, so it cannot lag.
set -euo pipefail
readonly sendlab=$1

for command in $("$sendlab" --help | awk '/^  [a-z]/ { print $1 }'); do
    printf '.SS %s\n.nf\n' "$command"
    "$sendlab" "$command" --help | sed -e 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/' -e "s/'/\\\\(aq/g"
    echo .fi
done | sed -e "s/@VERSION@/$("$sendlab" --version)/" -e '/^@COMMANDS@$/{r /dev/stdin' -e 'd}' \
    scripts/packaging/sendlab.1.in
