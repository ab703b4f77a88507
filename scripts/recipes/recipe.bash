# shellcheck shell=bash
# What the recipes share. A recipe defines its functions and ends with `dispatch "$@"`:
#
#   RECIPE inputs    makes the program's inputs in the current folder; a size may follow, such as
#                    a number of files or records
#   RECIPE command   prints the command to run there, one word a line
#   RECIPE output    after the command, with what it printed as input: prints what must be the same
#                    on every run, and removes what the command wrote. The default prints it all.
#   RECIPE origin    prints the line that describes the trace
#
# A program's hash covers its recipe, so any edit of one makes stored runs incomparable.

set -euo pipefail
export LC_ALL=C TZ=UTC

dispatch() {
    case ${1-} in
    inputs) make_inputs "${@:2}" ;;
    command) printf '%s\n' "${command_words[@]:?}" ;;
    output) digest_output ;;
    origin) describe_origin ;;
    *)
        echo "usage: $0 inputs|command|output|origin" >&2
        exit 2
        ;;
    esac
}

digest_output() {
    cat
}

# package_version PACKAGE
package_version() {
    dpkg-query --show --showformat '${Package} ${Version}' "$1" 2>/dev/null || echo "$1"
}

# copy_ruby_library FILE...: into the current folder.
copy_ruby_library() {
    env -C "$(ruby -e 'print RbConfig::CONFIG["rubylibdir"]')" cp "$@" "$PWD"
}

# make_tree FOLDER COUNT: that many small source files in 40 folders, the same everywhere.
make_tree() {
    mkdir -p "$1"/module{0..7}/part{0..4}
    awk -v root="$1" -v count="$2" 'BEGIN {
        for (file = 0; file < count; file++) {
            path = sprintf("%s/module%d/part%d/unit_%d.h", root, file % 8, file % 5, file)
            for (line = 0; line <= file * 7 % 60; line++)
                printf "extern int unit_%d_entry_%d(long size);\n", file, line * file % 997 >path
            close(path)
        }
    }'
    find "$1" -exec touch -d 2020-01-01 {} +
}
