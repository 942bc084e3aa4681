# shellcheck shell=bash
# The Debian and Ubuntu packages that Juliascope needs. The other scripts source this file.
# shellcheck disable=SC2034

build_packages=(
    g++ cmake ninja-build pkgconf
    libcli11-dev libdeflate-dev libfmt-dev libhwy-dev libmpfr-dev libstb-dev nlohmann-json3-dev
    libpng-dev libtomlplusplus-dev libutfcpp-dev zlib1g-dev
    libglfw3-dev libimgui-dev python3-glad fonts-inter libgl1-mesa-dri
)
test_packages=(libgtest-dev libgmock-dev xvfb xdotool x11-apps x11-utils x11-xkb-utils openbox
    ffmpeg openmpi-bin)
format_packages=(clang-format shellcheck)
lint_packages=(clang-22 clang-tidy-22)

# Names those of its arguments that are not installed, and then installs them.
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. If the build fails, install the equivalents of: $*" >&2
        return
    fi
    local package missing=() sudo=()
    for package in "$@"; do
        if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing the missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        sudo=(sudo)
        if ! command -v sudo >/dev/null || ! sudo true; then
            echo "That needs root. Ask an administrator to run: apt-get install ${missing[*]}" >&2
            return 1
        fi
    fi
    "${sudo[@]}" apt-get update -qq >&2 || echo "Going on with the old package lists." >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}
