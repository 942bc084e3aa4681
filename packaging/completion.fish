# Completion for fish. Flags and names come from the program itself, so they are never out of date.

function __juliascope_words
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    switch $words[-1]
        case --preset --look --palette --kernel
            set -l label (string sub --start 3 -- $words[-1])s
            $program info | string replace --filter --ignore-case --regex "^$label +" '' | string split ', '
        case --backend
            string join \n auto cuda cpu reference
        case --precision
            string join \n auto float double deep deep-float deep-2float
        case --colouring
            string join \n smooth banded histogram distance
        case --path
            string join \n line circle cardioid
        case --orientation
            string join \n landscape portrait
        case --shortcuts --auto-iter
            string join \n on off
        case '*'
            if string match --quiet -- '-*' (commandline --current-token)
                set -l command (string match --regex -- \
                    '^(?:render|animate|find|bench|info|lab(?: start| check| ptx)?)\b' "$words[2..]")
                $program (string split --no-empty ' ' -- "$command") --help |
                    string replace --filter --regex '^  (?:-.,)?(--[a-z-]+).*  +' '$1'\t
            else if test (count $words) = 1
                string join \n render animate find bench lab info
            else if test "$words[2..]" = lab
                string join \n start check ptx
            end
    end
end

complete --command juliascope --arguments '(__juliascope_words)'
complete --command juliascope --no-files --condition \
    '__fish_prev_arg_in --{preset,look,kernel,backend,precision,colouring,path,orientation,shortcuts,auto-iter}'
