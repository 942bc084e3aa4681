#compdef juliascope
# Completion for zsh. Flags and names come from the program itself, so they are never out of date.

local program=${~words[1]} previous=$words[CURRENT-1] line
local -a command names flags
[[ $words[2] == (render|animate|find|bench|info) ]] && command=($words[2])
[[ $words[2] == lab ]] && command=(lab ${(M)words[3]:#(start|check|ptx)})

case $previous in
    --preset | --look | --palette | --kernel)
        names=($($program info | sed -n "s/^${previous#--}s *//Ip" | tr -d ,))
        ;;
    --backend) names=(auto cuda cpu reference) ;;
    --precision) names=(auto float double deep deep-float deep-2float) ;;
    --colouring) names=(smooth banded histogram distance) ;;
    --path) names=(line circle cardioid) ;;
    --orientation) names=(landscape portrait) ;;
    --shortcuts | --auto-iter) names=(on off) ;;
    *)
        if [[ $PREFIX == -* ]]; then
            flags=(${(f)"$($program $command --help | sed -nE 's/^  (-.,)?(--[a-z-]+).*  +/\2:/p')"})
            _describe option flags
            return
        fi
        ((CURRENT == 2)) && names=(render animate find bench lab info)
        ((CURRENT == 3)) && [[ $previous == lab ]] && names=(start check ptx)
        ;;
esac
compadd -a names || _files
