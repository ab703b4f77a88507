# shellcheck shell=bash
# Bash completion for sendlab. Commands and options are read from its --help.

# Offers the last item of a list between commas.
_sendlab_offer() {
    local -r item=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$item"}" -W "$1" -- "$item")
}

_sendlab_offer_names() {
    _sendlab_offer "$("$program" list --names "$1" 2>/dev/null) ${2:-}"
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

    case $previous,$command,$word in
    --backends,* | --beside,*) _sendlab_offer_names backends 'core twins variants peers all' ;;
    --backend,* | --versus,* | parameters,list,*) _sendlab_offer_names backends ;;
    --workloads,*) _sendlab_offer_names workloads 'usual traces programs all objc-traces ruby-traces python-traces objc-programs' ;;
    --counters,*) _sendlab_offer_names counters ;;
    --paths,*) _sendlab_offer 'lookup send inline' ;;
    --link,*) _sendlab_offer 'shared static both' ;;
    --out,*) ;;
    *,*,-*)
        _sendlab_offer "--help $("$program" "$command" --help 2>/dev/null |
            grep -oE -- '--[a-z][a-z-]*' | sort -u)"
        ;;
    list,list,*) _sendlab_offer 'backends workloads counters parameters' ;;
    *,check,* | *,sweep,* | *,explain,* | *,tune,*) _sendlab_offer_names backends ;;
    esac
}

# Where nothing is offered, file names are.
complete -o default -F _sendlab sendlab
