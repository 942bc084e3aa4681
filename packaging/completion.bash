# shellcheck shell=bash
# Completion for bash. Flags and names come from the program itself, so they are never out of date.

_juliascope() {
    local program=$1 current=$2 previous=$3 command=() words=""
    case ${COMP_WORDS[1]} in
        render | animate | find | bench | info) command=("${COMP_WORDS[1]}") ;;
        lab) command=("${COMP_WORDS[@]:1:COMP_CWORD > 2 ? 2 : 1}") ;;
    esac

    case $previous in
        --preset | --look | --palette | --kernel)
            words=$("$program" info | sed -n "s/^${previous#--}s *//Ip" | tr -d ,)
            ;;
        --backend) words="auto cuda cpu reference" ;;
        --precision) words="auto float double deep deep-float deep-2float" ;;
        --colouring) words="smooth banded histogram distance" ;;
        --path) words="line circle cardioid" ;;
        --orientation) words="landscape portrait" ;;
        --shortcuts | --auto-iter) words="on off" ;;
        *)
            if [[ $current == -* ]]; then
                words=$("$program" "${command[@]}" --help | grep -oE '^ +(-.,)?--[a-z-]+' |
                    sed 's/.*--/--/')
            elif ((COMP_CWORD == 1)); then
                words="render animate find bench lab info"
            elif [[ ${command[*]} == lab ]]; then
                words="start check ptx"
            fi
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _juliascope juliascope
