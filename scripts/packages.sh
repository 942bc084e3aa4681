# shellcheck shell=bash
# The Debian and Ubuntu packages that Juliascope needs. The other scripts source this file.
# shellcheck disable=SC2034

# shellcheck source=scripts/setup/common.sh
source scripts/setup/common.sh

# What a build with no window links to.
core_libraries=(
    libcli11-dev libdeflate-dev libfmt-dev libfreetype-dev libhpdf-dev libhwy-dev libmpfr-dev
    nlohmann-json3-dev libopenexr-dev libpng-dev libtomlplusplus-dev libutfcpp-dev zlib1g-dev
)
build_packages=(
    g++ cmake ninja-build pkgconf python3 ca-certificates "${core_libraries[@]}"
    libglfw3-dev libimgui-dev python3-glad fonts-inter fonts-dejavu-core fonts-font-awesome
    libgl1-mesa-dri libegl1 libdecor-0-plugin-1-cairo
)
test_packages=(libgtest-dev libgmock-dev xvfb xdotool x11-utils x11-xkb-utils openbox
    ffmpeg openmpi-bin poppler-utils librsvg2-bin)
windows_packages=(g++-mingw-w64-x86-64-posix autoconf automake dpkg-dev libstb-dev libtool
    libz-mingw-w64-dev m4 make)
format_packages=(clang-format shellcheck)
sanitizer_packages=(clang libclang-rt-dev libomp-dev)
lint_packages=(clang-22 clang-tidy-22 g++-mingw-w64-x86-64-posix)

# Prints those of its arguments that are not installed.
missing_packages() {
    local package
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || echo "$package"
    done
}

# Asking for a password helps only an administrator, and sudo reports anyone else who tries.
can_be_root() {
    ((EUID == 0)) && return
    has sudo || return
    sudo -n true 2>/dev/null || { [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] && sudo -v; }
}

# Debian 12 and Ubuntu 24.04 are the first whose packages are new enough, and glibc 2.36 tells them
# and their offspring from older ones.
apt_is_new_enough() {
    has apt-get && has dpkg &&
        dpkg --compare-versions "$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)" ge 2.36
}

apt_can_supply() {
    apt_is_new_enough && { [[ -z $(missing_packages "$@") ]] || can_be_root; }
}

# Names those of its arguments that are not installed, and their size, and then installs them.
install_missing() {
    if ! has apt-get; then
        say "This system has no apt-get. If this fails, install the equivalents of: $*"
        return
    fi
    local missing as_root=(env DEBIAN_FRONTEND=noninteractive) install
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0

    say "Installing the missing packages: ${missing[*]}"
    can_be_root || fail "That needs root. Ask an administrator to run: apt-get install ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    install=(apt-get install -qq --no-install-recommends "${missing[@]}")
    # An installation that was cut short leaves a journal, and apt then refuses to go on.
    [[ -z $(ls /var/lib/dpkg/updates) ]] || "${as_root[@]}" dpkg --configure --pending >&2 ||
        "${as_root[@]}" apt-get install -qq --fix-broken >&2
    "${as_root[@]}" apt-get update -qq >&2 || say "Going on with the old package lists."
    "${install[@]}" --print-uris |
        awk '{ bytes += $3 } END { printf "Downloading %d packages, %.0f MB.\n", NR, bytes / 1e6 }' >&2
    "${as_root[@]}" "${install[@]}" >&2
}
