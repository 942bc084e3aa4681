# shellcheck shell=bash
# Installs Python packages into a folder, without touching the user's Python.

# shellcheck source=scripts/setup/common.sh
source scripts/setup/common.sh

# find_python MINOR prints a Python of 3.MINOR or later. That of EL8 is older, but newer ones may lie beside it.
find_python() {
    local python
    for python in python3 python3.{14..8}; do
        if "$python" -c "import sys; sys.exit(sys.version_info < (3, $1))" 2>/dev/null; then
            command -v "$python"
            return
        fi
    done
    return 1
}

# pip_install PYTHON FOLDER PACKAGES...
pip_install() {
    local python=$1 folder=$2 pip=(-m pip)
    mkdir -p "$folder" || return
    if ! "$python" -m pip --version &>/dev/null; then
        # pip runs from its wheel. Most Pythons hold one, and Debian's can be had without root.
        "$python" -m ensurepip --root "$folder/pip" &>/dev/null ||
            (cd "$folder" && apt-get download -qq python3-pip-whl && dpkg -x ./*.deb pip) 2>/dev/null
        pip=("$(find "$folder/pip" -name 'pip-*.whl' -printf '%p/pip' -quit -o \
            -path '*-packages/pip' -print -quit 2>/dev/null)")
        [[ -n ${pip[0]} ]] || fail "$python has no pip, and cannot get one."
    fi
    PIP_ROOT_USER_ACTION=ignore "$python" "${pip[@]}" install --quiet --disable-pip-version-check --no-cache-dir --retries 2 \
        --only-binary :all: --no-warn-conflicts --target "$folder" "${@:3}"
}
