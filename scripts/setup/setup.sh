# shellcheck shell=bash
# Gets a compiler and the libraries, and configures a build with them. docs/building.md describes it.
# Source this from the project's root. All that it says goes to standard error.

# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/setup/conda.sh
source scripts/setup/conda.sh
# shellcheck source=scripts/setup/cuda.sh
source scripts/setup/cuda.sh

# cached FOLDER NAME prints the value of a CMake variable in that build folder, if it has one.
cached() {
    [[ ! -f $1/CMakeCache.txt ]] || sed -n "s/^$2:[A-Z]*=//p" "$1/CMakeCache.txt"
}

# system_can_test FOLDER
system_can_test() {
    [[ -d $(cached "$1" GTest_DIR) ]] || pkg-config --exists gmock 2>/dev/null
}

# choose_setup FOLDER PURPOSE PACKAGES... prints apt, conda or system. A folder keeps to what built it,
# unless the purpose is `test` and that lacks GoogleTest.
choose_setup() {
    local folder=$1
    if [[ -n ${JULIASCOPE_SETUP-} ]]; then
        [[ $JULIASCOPE_SETUP =~ ^(apt|conda|system)$ ]] ||
            fail "JULIASCOPE_SETUP is '$JULIASCOPE_SETUP'. It may be apt, conda or system."
        echo "$JULIASCOPE_SETUP"
    elif [[ -n $(cached "$folder" JULIASCOPE_CONDA) ]]; then
        echo conda
    elif apt_can_supply "${@:3}"; then
        echo apt
    elif [[ $(uname) != Linux ]]; then
        echo system
    elif [[ -f $folder/build.ninja ]] && { [[ $2 != test ]] || system_can_test "$folder"; }; then
        say "$folder keeps to this system's libraries. If one is missing, set JULIASCOPE_SETUP=conda."
        echo system
    else
        say "apt cannot install the packages here, so conda-forge's are used. That needs no root."
        echo conda
    fi
}

# set_up FOLDER [test] installs what that build folder needs. It sets `setup`, and `toolchain` to the
# options that tell CMake of it.
set_up() {
    local folder=$1 packages=("${build_packages[@]}")
    [[ ${2-} != test ]] || packages+=("${test_packages[@]}")
    setup=$(choose_setup "$folder" "${2-}" "${packages[@]}") || exit
    toolchain=()
    case $setup in
        apt)
            apt_is_new_enough || fail "Packages from apt need Debian 12, Ubuntu 24.04 or later."
            install_missing "${packages[@]}"
            ;;
        conda)
            use_conda_libraries
            [[ ${2-} != test ]] || use_conda_test_tools
            ;;
        system) has cmake || fail "CMake is not installed. Without JULIASCOPE_SETUP, Linux gets it." ;;
    esac
}

# configure FOLDER PRESET [OPTIONS]. CMake cannot change a folder's compilers, except from scratch.
configure() {
    local folder=$1 fresh=() options=("${toolchain[@]}" "-DJULIASCOPE_NVRTC=$nvrtc" "${@:3}")
    if [[ -f $folder/CMakeCache.txt && $(cached "$folder" JULIASCOPE_CONDA) != "${libraries-}" ]] ||
        nvcc_changes "$folder"; then
        say "$folder was made with other compilers, so it starts afresh, with the default options."
        fresh=(--fresh)
    fi
    cmake --preset "$2" -B "$folder" --log-level=NOTICE "${fresh[@]}" "${options[@]}" >&2
}
