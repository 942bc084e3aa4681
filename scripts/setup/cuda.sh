# shellcheck shell=bash
# Fetches a CUDA compiler for a machine that has an NVIDIA driver and no toolkit that suits it.
# It is part of setup.sh, whose variables it uses.
# shellcheck disable=SC2154

# cuda_to_fetch FOLDER [OPTIONS] prints 12, 13 or nothing.
cuda_to_fetch() {
    local folder=$1 wanted=${JULIASCOPE_FETCH_CUDA:-auto} nvcc switch option
    [[ $wanted =~ ^(auto|12|13|no)$ ]] ||
        fail "JULIASCOPE_FETCH_CUDA is '$wanted'. It may be auto, 12, 13 or no."
    nvcc=$(cached "$folder" CMAKE_CUDA_COMPILER)
    switch=$(cached "$folder" JULIASCOPE_CUDA)
    if [[ $wanted != auto ]]; then
        echo "${wanted#no}"
    elif [[ $nvcc =~ ^"$tools"/cuda-(1[23])- ]]; then
        echo "${BASH_REMATCH[1]}"
    elif [[ $setup != system && -z ${CUDACXX-} && ! -x $nvcc && $* != *CMAKE_CUDA_COMPILER* ]]; then
        for option in "${@:2}"; do
            [[ $option != -DJULIASCOPE_CUDA[=:]* ]] || switch=${option#*=}
        done
        cmake "-DJULIASCOPE_CUDA=$switch" "-Dfolder=$PWD/$folder" -P cmake/cuda_to_fetch.cmake
    fi
}

# fetch_cuda VERSION. It brings its own g++, since nvcc rejects a system's that is too new for it.
fetch_cuda() {
    local pin=conda_cuda_$1 folder
    folder=$(tool_folder "cuda-$1" "${conda_cuda[@]}" "${!pin}")
    make_once "$folder" create_environment "$folder" "CUDA $1's compiler" "${conda_cuda[@]}" \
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
    [[ ${JULIASCOPE_FETCH_CUDA:-auto} == auto && -z $(cached "$1" CMAKE_CUDA_COMPILER) ]] ||
        download_failed "CUDA $version"
    say "CUDA $version could not be downloaded, so this build may leave the GPU idle." \
        "The next run tries again; JULIASCOPE_FETCH_CUDA=no stops that."
}
