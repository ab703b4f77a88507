# shellcheck shell=bash
# TAP for test scripts. Source this from the repository's root, and end with `finish`.
# $scratch is an empty folder that is removed at exit; $BUILD is the build folder.

BUILD=${BUILD:-build}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SENDLAB_FOUNDATION=$scratch/foundation # So that no test builds the real one.
tap_count=0 tap_failures=0
status=0 stdout='' stderr=''

# check WHAT COMMAND...: passes if the command succeeds. Its output is shown only if it fails.
check() {
    local tap_what=$1
    shift
    ((++tap_count))
    if "$@" >"$scratch/.check" 2>&1; then
        echo "ok - $tap_what"
    else
        ((++tap_failures))
        echo "not ok - $tap_what"
        { echo "failed: $*" && cat "$scratch/.check"; } | awk '{ print "# " $0 }'
    fi
}

# skip WHAT WHY
skip() {
    ((++tap_count))
    echo "ok - $1 # SKIP $2"
}

# run COMMAND...: sets $status, $stdout and $stderr.
run() {
    status=0
    stdout=$("$@" 2>"$scratch/.stderr") || status=$?
    stderr=$(<"$scratch/.stderr")
}

# equal ACTUAL EXPECTED
equal() {
    [[ $1 == "$2" ]] || diff -u --label expected --label actual <(echo "$2") <(echo "$1")
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]]
}

# exits STATUS PART COMMAND...: the command ends with that status and prints PART on either stream.
exits() {
    local expected=$1 part=$2
    shift 2
    run "$@"
    printf 'status %s\n%s\n%s\n' "$status" "$stdout" "$stderr"
    ((status == expected)) && contains "$stdout$stderr" "$part"
}

finish() {
    echo "1..$tap_count"
    ((tap_failures == 0))
}
