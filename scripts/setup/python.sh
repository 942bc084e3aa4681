# shellcheck shell=bash
# What building, linting and testing the Python package need. scripts/run and scripts/test use none of it.

# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/setup/pins.sh
source scripts/setup/pins.sh
# shellcheck source=scripts/setup/pypi.sh
source scripts/setup/pypi.sh

python_for_package() {
    find_python 10 || fail "This needs Python 3.10 or later."
}

# python_packages NAME PACKAGES... prints a folder that has those packages, for PYTHONPATH.
python_packages() {
    local python folder
    python=$(python_for_package) || return
    folder=$(tool_folder "$1" "${@:2}" "$("$python" --version)")
    make_once "$folder" pip_install "$python" "$folder" "${@:2}" && echo "$folder"
}

# Sets `python_options`, which add the package to a CMake build.
use_nanobind() {
    local python nanobind
    python=$(python_for_package)
    nanobind=$(python_packages nanobind "$pypi_nanobind")
    [[ -f $("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h ]] ||
        install_missing python3-dev
    # shellcheck disable=SC2034
    python_options=(-DJULIASCOPE_PYTHON=ON "-Dnanobind_DIR=$nanobind/nanobind/cmake"
        "-DPython_EXECUTABLE=$python")
}
