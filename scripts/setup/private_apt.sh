# shellcheck shell=bash
# Downloads from the system's own apt sources, with lists of its own. It needs no root, and changes
# nothing about the system.

# private_apt FOLDER ARCHITECTURE ARGUMENTS... runs apt-get in that folder. Call it with `update`
# first. The architecture may be `source`.
private_apt() {
    local folder=$1 options=() file
    mkdir -p "$folder"/apt/{sources,lists/partial,cache/archives/partial}
    : >"$folder/apt/status"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $file ]] || cp "$file" "$folder/apt/sources/"
    done
    if [[ $2 == source ]]; then
        sed -i 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$folder"/apt/sources/*
    else
        options=(-o "APT::Architecture=$2" -o "APT::Architectures=$2")
    fi
    (cd "$folder" && apt-get -qq "${options[@]}" -o "APT::Sandbox::User=$(id -un)" \
        -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$folder/apt/sources" \
        -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::State::status=$folder/apt/status" \
        -o "Dir::Cache=$folder/apt/cache" "${@:3}")
}
