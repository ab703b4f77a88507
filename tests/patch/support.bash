# shellcheck shell=bash
# For the scripts that run programs with the threshold at 1. Source this after tap.sh.

eager_library=$PWD/$BUILD/checked/lib/patch
# shellcheck disable=SC2154 # tap.sh sets it.
report=$scratch/report

# eagerly COMMAND...
eagerly() {
    rm -f "$report"
    LD_LIBRARY_PATH=$eager_library SENDLAB_PATCH_REPORT=$report "$@"
}

# figure NAME: from the last report, summed over its processes.
figure() {
    awk -v name="$1" '$1 == name { sum += $2 } END { print sum + 0 }' "$report"
}

# at_least NUMBER NAME
at_least() {
    (($(figure "$2") >= $1)) || { xargs <"$report" && return 1; }
}
