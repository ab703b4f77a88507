#!/bin/bash
# Runs the commands of docs/tutorial.md as they stand, but for how long they time.
source tests/cli/support.sh
unset MAKEFLAGS MFLAGS MAKELEVEL "${!GIT_@}"
export SENDLAB=$PWD GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global user.name test && git config --global user.email test@example.org

# shellcheck disable=SC2317 # The tutorial calls it.
sendlab() {
    case $1 in
    explain | tune) "$sendlab" "$@" "${brief[@]}" ;;
    gate) "$sendlab" "$@" --only exact ;;
    *) "$sendlab" "$@" ;;
    esac
}

mapfile -t commands < <(sed -n 's/^    //p' docs/tutorial.md | sed -z 's/\\\n *//g')
cd "$scratch" || exit
for command in "${commands[@]::${#commands[@]}-1}"; do
    check "$command" eval "$command"
done
check 'the hash was changed' grep -q 0x9e37 mine.c
check 'the figure is there' test -s figures/plots/memory-trace-plparse.pdf
check 'the gate catches the regression' exits 1 grew eval "${commands[-1]}"
finish
