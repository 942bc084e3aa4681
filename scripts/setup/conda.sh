# shellcheck shell=bash
# Makes private conda-forge environments. Each is made once, and never changed.

# shellcheck source=scripts/setup/pins.sh
source scripts/setup/pins.sh
# shellcheck source=scripts/setup/pypi.sh
source scripts/setup/pypi.sh

get_micromamba() {
    local folder=$1 python
    python=$(find_python 8) ||
        fail "This needs micromamba, mamba or conda, or else Python 3.8 or later to get one."
    say "Downloading micromamba, by way of PyPI's py-rattler: about 30 MB, into $tools."
    pip_install "$python" "$folder/python" "$pypi_rattler" &&
        PYTHONPATH=$folder/python "$python" scripts/setup/get_micromamba.py "$folder" &&
        rm -rf "$folder"/{python,index}
}

# An installed one may be only a shell function, which leaves its program's name in a variable.
find_conda() {
    local program
    for program in micromamba "${MAMBA_EXE-}" mamba conda "${CONDA_EXE-}"; do
        type -P "$program" && return
    done
    make_once "$tools/micromamba" get_micromamba "$tools/micromamba" &&
        echo "$tools/micromamba/bin/micromamba"
}

# create_environment FOLDER WHAT PACKAGES...
create_environment() {
    local conda create plan
    conda=$(find_conda) || return
    create=(env "CONDA_PKGS_DIRS=$tools/packages" "MAMBA_ROOT_PREFIX=$tools/mamba"
        CONDA_REGISTER_ENVS=false
        "$conda" create --yes --prefix "$1" --override-channels --channel conda-forge "${@:3}")
    say "Asking conda-forge for $2: ${*:3}"
    if ! plan=$("${create[@]}" --dry-run --json); then
        "${create[@]}" --dry-run # The same again, for its words and not its JSON.
        return 1
    fi
    say "$(awk '/"FETCH"/ { fetch = 1 } /"LINK"/ { fetch = 0 }
        fetch && $1 == "\"size\":" { ++count; bytes += $2 }
        END { printf "Downloading %d packages, %.0f MB,", count, bytes / 1e6 }' <<<"$plan")" \
        "into $tools."
    "${create[@]}" --quiet
}

create_libraries() {
    create_environment "$1" "the compiler and libraries" "${conda_libraries[@]}" &&
        say "Downloading from PyPI, a few MB: ${pypi_libraries[*]}" &&
        "$1/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-cache-dir \
            --no-user --no-warn-script-location --root-user-action ignore "${pypi_libraries[@]}"
}

download_failed() {
    fail "$1 could not be downloaded. The cause is above. A second try keeps what has arrived."
}

# conda_gcc FOLDER PROGRAM prints the path of that environment's gcc or g++.
conda_gcc() {
    echo "$1/bin/$(uname -m)-conda-linux-gnu-$2"
}

use_conda_libraries() {
    libraries=$(tool_folder libraries "${conda_libraries[@]}" "${pypi_libraries[@]}")
    make_once "$libraries" create_libraries "$libraries" ||
        download_failed "The compiler and libraries"
    # A cluster's modules, or an active environment, would mix in libraries of another glibc.
    unset CPATH {C,CPLUS}_INCLUDE_PATH {,LD_}LIBRARY_PATH {C,CPP,CXX,LD}FLAGS PKG_CONFIG_PATH \
        CMAKE_PREFIX_PATH PYTHON{HOME,PATH} NVCC_PREPEND_FLAGS
    export PATH=$libraries/bin:$PATH CUDAHOSTCXX
    CUDAHOSTCXX=$(conda_gcc "$libraries" g++)
    toolchain+=("-DJULIASCOPE_CONDA=$libraries" "-DCMAKE_PREFIX_PATH=$libraries"
        "-DCMAKE_C_COMPILER=$(conda_gcc "$libraries" gcc)" "-DCMAKE_CXX_COMPILER=$CUDAHOSTCXX")
}

use_conda_test_tools() {
    local folder
    folder=$(tool_folder test-tools "${conda_test_tools[@]}")
    make_once "$folder" create_environment "$folder" "the tests' tools" "${conda_test_tools[@]}" ||
        download_failed "The tests' tools"
    export PATH=$libraries/bin:$folder/bin:$PATH JULIASCOPE_TEST_OPENGL=$folder/lib
}
