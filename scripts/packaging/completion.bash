# shellcheck shell=bash
# Bash completion for sendlab. Commands, options and their values are read from its --help.

# Offers the last item of a list between commas.
_sendlab_offer() {
    local -r item=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$item"}" -W "$1" -- "$item")
}

# Offers what --help calls BACKENDS, WORKLOADS or COUNTERS, or spells out as a|b or a,b.
_sendlab_offer_values() {
    local -r kind=${1%S}S
    case $kind in
    BACKENDS | WORKLOADS | COUNTERS)
        _sendlab_offer "$("$program" list --names "${kind,,}" 2>/dev/null) $(sed -n "s/^Groups of $1://p" <<<"$help")"
        ;;
    [[:lower:]]*) _sendlab_offer "${1//[|,]/ }" ;;
    esac
}

_sendlab() {
    local -r program=${1/#\~\//$HOME/} word=$2 command=${COMP_WORDS[1]}
    local previous=$3
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    COMPREPLY=()
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        _sendlab_offer "$("$program" --help | awk '/^  [a-z]/ { print $1 }')"
        return
    fi
    # What follows -- is another program's command line.
    [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *' -- '* ]] || return 0

    local -r help=$("$program" "$command" --help 2>/dev/null)
    local -r option="  $previous=([^ ]+)" operand="\[OPTION\]\.\.\. \[?([[:alpha:]|]+)"
    if [[ $previous == --* && $help =~ $option ]]; then
        _sendlab_offer_values "${BASH_REMATCH[1]}"
    elif [[ $word == -* ]]; then
        _sendlab_offer "$(grep -oE -- '--[a-z][a-z-]*' <<<"$help" | sort -u)"
    elif [[ $previous == parameters ]]; then
        _sendlab_offer_values BACKEND
    elif [[ $help =~ $operand ]]; then
        _sendlab_offer_values "${BASH_REMATCH[1]}"
    fi
}

# Where nothing is offered, file names are.
complete -o default -F _sendlab sendlab
