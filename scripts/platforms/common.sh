# shellcheck shell=bash
# What the checks of other systems share: a folder to work in, and bare Debian 13 systems.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

work=$PWD/build-platforms
mkdir -p "$work"

# expect WHAT COMMAND... ends the check unless the command succeeds.
expect() {
    "${@:2}" || fail "Not so: $1"
    say "So: $1"
}

# Prints the folder of a Debian 13 that has only its essential packages.
bare_debian() {
    if [[ ! -f $work/bare/.complete ]]; then
        install_missing debootstrap
        rm -rf "$work/bare"
        debootstrap --variant=minbase trixie "$work/bare" >&2 || exit
        # Downloads there trust what this machine trusts, which matters behind a proxy.
        cp /etc/ssl/certs/ca-certificates.crt "$work/bare/etc/trusted.crt"
        cp /etc/hosts "$work/bare/etc/hosts"
        touch "$work/bare/.complete"
    fi
    echo "$work/bare"
}
trust=({SSL_CERT_FILE,PIP_CERT,CURL_CA_BUNDLE,REQUESTS_CA_BUNDLE,{CONDA,MAMBA}_SSL_VERIFY}"=/etc/trusted.crt")

# copy_project FOLDER, as a checkout with its changes, and with nothing built.
copy_project() {
    mkdir -p "$1"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --files-from - --ignore-failed-read | tar --extract --directory "$1"
}

# new_system NAME sets `system` to a fresh copy of bare Debian, with the project in /juliascope.
new_system() {
    local bare
    bare=$(bare_debian)
    system=$work/$1
    rm -rf --one-file-system "$system"
    cp -a "$bare" "$system"
    copy_project "$system/juliascope"
}

# inside USER COMMAND... runs in that system. It sees nothing of this one, such as a CUDA Toolkit, and
# its mounts and processes end with it. With offline=1 it has no network.
inside() {
    local home=/home/$1
    [[ $1 != root ]] || home=/root
    # shellcheck disable=SC2016
    unshare --mount --pid --kill-child ${offline:+--net} sh -ec '
        mount --rbind /dev "$0/dev"
        mount -t proc proc "$0/proc"
        mount -t sysfs sysfs "$0/sys"
        chroot "$@"' "$system" "--userspec=$1:$1" "$system" \
        env --ignore-environment --chdir=/juliascope "HOME=$home" LANG=C.UTF-8 "${trust[@]}" \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin ${http_proxy:+"http_proxy=$http_proxy"} \
        ${https_proxy:+"https_proxy=$https_proxy"} "${@:2}"
}

# pretend_driver VERSION CAPABILITY makes the scripts in that system believe in a GPU.
pretend_driver() {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ncase $1 in *driver_version) echo %s;; *) echo %s;; esac\n' "$@" \
        >"$system/usr/local/bin/nvidia-smi"
    chmod +x "$system/usr/local/bin/nvidia-smi"
}

# in_shards COMMAND... runs a program of tests once on each core, each with its share.
in_shards() {
    local shard ids=() status=0
    for ((shard = 0; shard < $(cores); ++shard)); do
        GTEST_TOTAL_SHARDS=$(cores) GTEST_SHARD_INDEX=$shard "$@" &>"$work/shard-$shard" &
        ids+=($!)
    done
    for shard in "${!ids[@]}"; do
        wait "${ids[shard]}" || status=1
        cat "$work/shard-$shard"
    done
    return $status
}

# same_pictures_as_here COMMAND... compares that build of the program with this machine's own.
same_pictures_as_here() {
    local preset presets view
    scripts/run --version
    presets=$(build/juliascope info | grep '^Presets' | tr -d ,)
    for preset in ${presets#Presets}; do
        view=(render --preset "$preset" --size 96x54 --backend cpu -o)
        build/juliascope "${view[@]}" "$work/here.npy"
        "$@" "${view[@]}" "$work/there.npy"
        expect "$preset has the same counts as here" cmp "$work"/{here,there}.npy
    done
}
