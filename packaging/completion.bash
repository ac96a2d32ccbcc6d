# Completion in bash for zetac and the programs that come with it. The commands, the options and
# their values are read from --help, so they are always those of the program that will run.
# shellcheck shell=bash

# Offers those of the other arguments that begin with $1.
_zetac_offer() {
    mapfile -t COMPREPLY < <(compgen -W "${*:2}" -- "$1")
}

# Offers what may stand for the placeholder $1 and begins with $2.
_zetac_value() {
    case $1 in
    *FILE* | *PATH* | TRACE) compopt -o default ;;
    *DIR*) compopt -o dirnames ;;
    [a-z]*,...)
        local chosen=${2%"${2##*,}"} choices=${1%,...}
        _zetac_offer "${2##*,}" "${choices//|/ }"
        COMPREPLY=("${COMPREPLY[@]/#/$chosen}")
        ;;
    [a-z]*) _zetac_offer "$2" "${1//|/ }" ;;
    esac
}

_zetac() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 help line
    local -a command=()
    COMPREPLY=()

    # Bash makes three words of --name=value.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [[ ${program##*/} == zetac ]]; then
        if [[ $COMP_CWORD -eq 1 && $word == -* ]]; then
            _zetac_offer "$word" --help --version
            return
        elif [[ $COMP_CWORD -eq 1 || $COMP_CWORD -eq 2 && $previous == help ]]; then
            _zetac_offer "$word" "$("$program" --help 2>/dev/null |
                sed -n '/[Cc]ommands.*:$/,/^$/s/^  \([a-z][a-z-]*\)  .*/\1/p')"
            return
        fi
        command=("${COMP_WORDS[1]}")
    elif [[ $program == *-slurm && " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]]; then
        program=${program%-slurm}
        command=(prove)
    fi
    help=$("$program" "${command[@]}" --help 2>/dev/null) || return

    local -a options=()
    local row='^  ((-[a-zA-Z]), )?(--[a-z0-9-]+)( ([^ ]+))?(  |$)'
    while IFS= read -r line; do
        if [[ $line =~ $row ]]; then
            options+=("${BASH_REMATCH[3]}")
            if [[ ${BASH_REMATCH[5]} && ($previous == "${BASH_REMATCH[2]}" ||
                $previous == "${BASH_REMATCH[3]}") ]]; then
                _zetac_value "${BASH_REMATCH[5]}" "$word"
                return
            fi
        fi
    done <<<"$help"
    if [[ $word == -* ]]; then
        _zetac_offer "$word" "${options[@]}"
    else
        _zetac_value "${help%%$'\n'*}" "$word"
    fi
}

complete -F _zetac zetac zetac-audit zetac-slurm
