# shellcheck shell=bash
# private_apt STATE: locks that folder, and sets `options` so that apt keeps its lists and caches
# there. Any user can then fetch, and nothing of the system's changes.
private_apt() {
    mkdir -p "$1/lists/partial" "$1/cache"
    exec 9>"$1/lock"
    flock 9
    touch "$1/status"
    # The system's hooks would act on the system's own lists and caches.
    printf '#clear APT::%s;\n' Architectures Update::{Pre-Invoke,Post-Invoke,Post-Invoke-Success} \
        >"$1/apt.conf"
    # shellcheck disable=SC2034 # It is the caller's.
    options=(-c "$1/apt.conf" -o "APT::Sandbox::User=$(id -un)" -o "Dir::State::Lists=$1/lists"
        -o "Dir::State::Status=$1/status" -o "Dir::Cache=$1/cache" -o Acquire::Languages=none
        -o Acquire::Retries=3)
}
