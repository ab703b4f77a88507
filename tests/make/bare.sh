#!/bin/bash
# Runs `make setup TARGET` on the last commit, in a new minimal system that has only make added.
# The system comes from this machine's own apt sources, and is thrown away afterwards.
#
#   tests/make/bare.sh TARGET
# shellcheck source=tests/tap.sh
source tests/tap.sh

target=$1
log=build/bare/$target.log
# shellcheck source=/dev/null
read -r system release < <(source /etc/os-release && echo "${ID^} $VERSION_CODENAME")

# Only the distribution's own sources. The name of each field is apt's to expand.
# shellcheck disable=SC2016
apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
    "Origin: $system" | sort -u >"$scratch/sources.list"
if [[ ! -s $scratch/sources.list ]]; then
    echo "Bail out! apt knows no source of $system's packages: run apt-get update."
    exit 2
fi
apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' >"$scratch/apt.conf"

git clone --quiet --no-local . "$scratch/sendlab" || exit
chmod -R a+rX "$scratch"
mkdir -p "${log%/*}"

# Nothing of this machine's environment goes in, but for its proxy.
environment=(HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin)
for name in http_proxy https_proxy no_proxy; do
    [[ -z ${!name:-} ]] || environment+=("$name=${!name}")
done

runs_on_a_bare_system() {
    mmdebstrap --variant=apt --include=make --format=null --aptopt="$scratch/apt.conf" \
        --customize-hook='upload /etc/hosts /etc/hosts' \
        --customize-hook="copy-in '$scratch/sendlab' /root" \
        --customize-hook="chroot \"\$1\" chown -R root: /root/sendlab" \
        --customize-hook="chroot \"\$1\" env -i -C /root/sendlab ${environment[*]@Q} make setup $target" \
        "$release" - "$scratch/sources.list" >"$log" 2>&1 && return
    echo "The end of $log:"
    tail -n 40 "$log"
    return 1
}

check "make setup $target" runs_on_a_bare_system
finish
