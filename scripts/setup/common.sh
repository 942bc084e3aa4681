# shellcheck shell=bash
# What the other scripts share.

# All that the scripts download without root lies here.
tools=${JULIASCOPE_TOOLS:-${XDG_CACHE_HOME:-${HOME-}/.cache}/juliascope}

say() {
    echo "$*" >&2
}

fail() {
    say "$*"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# tool_folder NAME WORDS... prints a folder's path, which changes when the words do.
tool_folder() {
    echo "$tools/$1-$(cksum <<<"${*:2}" | cut -d ' ' -f 1)"
}

# make_once FOLDER COMMAND... runs the command to fill the folder, unless that has succeeded before.
# So a second run needs no network, and one that was cut short is begun again.
make_once() {
    local folder=$1
    [[ ! -f $folder/.complete ]] || return 0
    if [[ ! $tools =~ ^/[^[:space:]\;:,]+$ ]] || ! mkdir -p "$tools" || [[ ! -w $tools ]]; then
        say "Compilers cannot be put in '$tools'. Set JULIASCOPE_TOOLS to a full path that you can" \
            "write to, with no space, comma, colon or semicolon."
        return 1
    fi
    (
        # The jobs of a cluster may all start at once. Not every network file system has locks.
        flock 9 2>/dev/null || true
        [[ -f $folder/.complete ]] || { rm -rf "$folder" && "${@:2}" && touch "$folder/.complete"; }
    ) 9>"$folder.lock" >&2
}
