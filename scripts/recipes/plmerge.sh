#!/bin/bash
# plmerge joins two property lists and writes the result.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/recipe.bash"

records=2500
command_words=(plmerge merged.plist odd.plist even.plist)

# print_records FIRST LAST: every other one.
print_records() {
    awk -v first="$1" -v last="$2" 'BEGIN {
        print "{"
        for (item = first; item <= last; item += 2)
            printf "item%d = { title = \"Volume %d\"; tags = (a, b, <0f%d>); };\n",
                item, item * 7 % 991, item % 90 + 10
        print "}"
    }'
}

make_inputs() {
    local -r last=$((4 * ${1:-$records}))
    print_records 1 "$last" >odd.plist
    print_records 2 "$last" >even.plist
}

digest_output() {
    cat - merged.plist
    rm merged.plist
}

describe_origin() {
    echo "plmerge joining property lists of $((4 * records)) records" \
        "($(package_version gnustep-base-runtime))"
}

dispatch "$@"
