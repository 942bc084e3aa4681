# shellcheck shell=bash
# Fetches a CUDA compiler for a machine that has an NVIDIA driver and no toolkit that suits it, and
# the lab's compiler for one that lacks it.
# It is part of setup.sh, whose variables it uses.
# shellcheck disable=SC2154

# user_chose_cuda FOLDER [OPTIONS] succeeds if the user has named a compiler, or wants no CUDA or no
# downloads.
user_chose_cuda() {
    local switch option
    switch=$(cached "$1" JULIASCOPE_CUDA)
    for option in "${@:2}"; do
        [[ $option != -DJULIASCOPE_CUDA[=:]* ]] || switch=${option#*=}
    done
    [[ $switch =~ ^(OFF|[Oo]ff|NO|no|FALSE|false|0)$ || -n ${CUDACXX-} ||
        $* == *CMAKE_CUDA_COMPILER* || ${JULIASCOPE_SETUP-} == system || $(uname) != Linux ]]
}

# cuda_to_fetch FOLDER [OPTIONS] prints 12, 13 or nothing. A package, which is for other machines, sets
# `cuda_for_all`.
cuda_to_fetch() {
    local folder=$1 wanted=${JULIASCOPE_FETCH_CUDA:-auto} nvcc
    [[ $wanted =~ ^(auto|12|13|no)$ ]] ||
        fail "JULIASCOPE_FETCH_CUDA is '$wanted'. It may be auto, 12, 13 or no."
    nvcc=$(cached "$folder" CMAKE_CUDA_COMPILER)
    if [[ $wanted != auto ]]; then
        echo "${wanted#no}"
    elif user_chose_cuda "$@"; then
        return
    elif [[ -n ${cuda_for_all-} ]]; then
        echo "$cuda_for_all"
    elif [[ $nvcc =~ ^"$tools"/cuda-(1[23])- ]]; then
        echo "${BASH_REMATCH[1]}"
    elif [[ ! -x $nvcc ]]; then
        cmake "-Dfolder=$PWD/$folder" -P cmake/cuda_to_fetch.cmake
    fi
}

# nvcc brings its own g++, since it rejects a system's that is too new for it. By hand, as in the
# classroom, it looks for one named gcc.
create_cuda() {
    create_environment "$@" && ln -sf "$(conda_gcc "$1" gcc)" "$1/bin/gcc" &&
        ln -sf "$(conda_gcc "$1" g++)" "$1/bin/g++"
}

# fetch_cuda VERSION
fetch_cuda() {
    local pin=conda_cuda_$1 folder
    folder=$(tool_folder "cuda-$1" "${conda_cuda[@]}" "${!pin}")
    make_once "$folder" create_cuda "$folder" "CUDA $1's compiler" "${conda_cuda[@]}" \
        "${!pin}" || return
    fetched_nvcc=$folder/bin/nvcc
    toolchain+=("-DCMAKE_CUDA_COMPILER=$fetched_nvcc"
        "-DCMAKE_CUDA_HOST_COMPILER=$(conda_gcc "$folder" g++)")
}

# set_up_cuda FOLDER [OPTIONS]
set_up_cuda() {
    local version
    version=$(cuda_to_fetch "$@") || exit
    [[ -n $version ]] || return 0
    fetch_cuda "$version" && return
    [[ ${JULIASCOPE_FETCH_CUDA:-auto} == auto &&
        -z ${cuda_for_all-}$(cached "$1" CMAKE_CUDA_COMPILER) ]] ||
        download_failed "CUDA $version"
    say "CUDA $version could not be downloaded, so this build may leave the GPU idle." \
        "The next run tries again; JULIASCOPE_FETCH_CUDA=no stops that."
}

nvrtc=$(tool_folder nvrtc "${conda_nvrtc[@]}")

# set_up_nvrtc FOLDER [ARGS] fetches the lab's compiler, if the program in that folder finds none and
# either has CUDA or is about to be run with arguments that need the lab. `configure` has told the
# program where it goes.
set_up_nvrtc() {
    local info stamp=$1/has-nvrtc
    [[ ! -f $stamp && ${JULIASCOPE_FETCH_CUDA-} != no && ${JULIASCOPE_SETUP-} != system &&
        -z ${JULIASCOPE_NVRTC-} && $(uname) == Linux && ! -f $nvrtc/.complete ]] || return 0
    info=$("$1/juliascope" info)
    if ! grep -q '^NVRTC  *none' <<<"$info"; then
        touch "$stamp"
    elif [[ $info == *"CUDA toolkit"* || ${2-} == lab || " ${*:2}" == *" --kernel-file"* ]]; then
        make_once "$nvrtc" create_environment "$nvrtc" "the lab's compiler, NVRTC" \
            "${conda_nvrtc[@]}" ||
            say "NVRTC could not be downloaded, so the lab cannot compile. The next run tries" \
                "again; JULIASCOPE_FETCH_CUDA=no stops that."
    fi
}

# nvcc_changes FOLDER succeeds if that folder was made with another CUDA compiler than this run has.
nvcc_changes() {
    local old
    old=$(cached "$1" CMAKE_CUDA_COMPILER)
    if [[ -z ${fetched_nvcc-} ]]; then
        # CMake would prefer one that was fetched earlier to the user's.
        [[ -n ${CUDACXX-} && $old == "$tools"/* &&
            $old != "$(command -v "$CUDACXX" || echo "$CUDACXX")" ]]
    elif [[ -n $old ]]; then
        [[ $old != "$fetched_nvcc" ]]
    else
        # One that CMake found by itself is not in the cache.
        compgen -G "$1/CMakeFiles/*/CMakeCUDACompiler.cmake" >/dev/null
    fi
}
