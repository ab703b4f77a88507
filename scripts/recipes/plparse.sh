#!/bin/bash
# plparse reads an XML property list of about a megabyte.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/recipe.bash"

records=2500
command_words=(plparse catalogue.plist)

make_inputs() {
    awk -v count="${1:-$records}" 'BEGIN {
        print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>"
        for (item = 0; item < count; item++) {
            printf "<key>item-%d</key>\n<dict>\n", item
            printf "  <key>title</key><string>Volume %d &amp; index</string>\n", item * 7 % 991
            printf "  <key>pages</key><integer>%d</integer>\n", item * 37 % 1200
            printf "  <key>price</key><real>%d.%02d</real>\n", item % 90, item * 13 % 100
            printf "  <key>lent</key><%s/>\n", item % 3 ? "false" : "true"
            if (item % 4 == 0)
                print "  <key>cover</key><data>c2VuZGxhYg==</data>"
            print "  <key>tags</key>\n  <array>"
            for (tag = 0; tag <= item * 5 % 7; tag++)
                printf "    <string>subject-%d</string>\n", (item + tag * 17) % 211
            print "  </array>\n</dict>"
        }
        print "</dict>\n</plist>"
    }' >catalogue.plist
}

digest_output() {
    cat
}

describe_origin() {
    echo "plparse reading an XML property list of $records records" \
        "($(package_version gnustep-base-runtime))"
}

dispatch "$@"
