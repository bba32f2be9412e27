#!/bin/bash
# Usage: tests/install/armhf.sh
# Builds as a 32-bit Raspberry Pi OS on a 64-bit kernel would: for ARMv6, against Debian's armhf
# packages, on a system that calls itself aarch64. Then, under QEMU, that program and the native
# one each search a gallery that the other wrote. The packages are only unpacked, in build/armhf.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
build=$source/build/armhf
root=$build/root

armhf_apt() {
    apt-get -qq -o APT::Architecture=armhf -o APT::Architectures=armhf -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$build/apt" -o Dir::State="$build/apt" \
        -o Dir::State::status=/dev/null "$@"
}

unpack_libraries() {
    local packages
    packages=$("$source/tools/packages.sh" --list build | grep -e '-dev$')
    [ "$packages" != "$(cat "$root/packages" 2>/dev/null)" ] || return 0
    mkdir -p "$build"/apt/{lists,archives}/partial "$root"
    armhf_apt update
    # shellcheck disable=SC2086 # one word for each package
    armhf_apt install --download-only --no-install-recommends -y libatomic1 $packages
    find "$build/apt/archives" -name '*.deb' \( -name 'lib*' -o -name '*-dev_*' -o -name 'zlib*' \
        -o -name 'shared-mime-info*' \) -print0 | xargs -0 -I{} dpkg-deb --extract {} "$root"
    find "$root" -lname '/*' -printf "$root%l\0%p\0" | xargs -0 -n 2 ln -sfn
    # Debian makes these links as it installs.
    ln -sf "$root"/usr/include/*/openblas-pthread/*.h "$root/usr/include/"
    rm -r "$build/apt"
    echo "$packages" >"$root/packages"
}

compile() {
    local libraries=$root/usr/lib/arm-linux-gnueabihf
    PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig:$root/usr/share/pkgconfig \
        cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING -DSPF_WERROR=ON \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$root" \
        -DCMAKE_C_COMPILER=arm-linux-gnueabihf-gcc -DCMAKE_C_FLAGS="-marm -march=armv6+fp" \
        -DCMAKE_C_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-arm;-L;$root"
    cmake --build "$build" -- --quiet -k 0
}

on_arm() {
    qemu-arm -L "$root" "$build/spectroface" "$@"
}

native() {
    "$source/build/spectroface" "$@"
}

# Usage: enrol_and_search ENROLLER SEARCHER
enrol_and_search() {
    "$1" enroll "$work/$1.db" "$work/people" --method elastic --quiet >/dev/null
    "$2" identify "$work/$1.db" "$work/new/person-002/1.jpg" --format jsonl |
        grep '"status":"match"' | grep -q '"name":"person-002"'
}

unpack_libraries
compile
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$source/build/spectroface-synth" "$work/people" --people 3
"$source/build/spectroface-synth" "$work/new" --people 3 --first-photo 1
enrol_and_search on_arm native
enrol_and_search native on_arm
echo "A build for 32-bit Arm works."
