#!/bin/sh
# Usage: tools/packages.sh [--list | --missing] GROUP...
# Installs the Debian or Ubuntu packages of those groups that are missing, and says so. The options
# only print all of them, or the missing ones.
set -eu

# Later releases keep HEIC's codecs in packages of their own.
heif_plugin() {
    ! ls -d /usr/lib/*/libheif/plugins >/dev/null 2>&1 || echo "$1"
}

packages_of() {
    case $1 in
    build)
        echo gcc libc6-dev cmake ninja-build pkg-config libsqlite3-dev libutf8proc-dev \
            libxxhash-dev nettle-dev libopenblas-dev liblapacke-dev opencv-data libexpat1-dev libvips-dev \
            libjpeg-dev libpng-dev libexif-dev libcsv-dev libjansson-dev libmicrohttpd-dev \
            libcurl4-openssl-dev libgdk-pixbuf-2.0-dev tzdata
        echo libpq-dev libavformat-dev libavdevice-dev libavcodec-dev libswscale-dev
        heif_plugin libheif-plugin-libde265
        ;;
    test)
        echo postgresql libcmocka-dev ffmpeg curl unzip python3-venv chromium openssl
        echo python3-gi gir1.2-gst-rtsp-server-1.0 gstreamer1.0-plugins-base gstreamer1.0-plugins-good
        heif_plugin libheif-plugin-x265
        ;;
    networks) echo curl ca-certificates python3-pip ;;
    data) echo curl ca-certificates unzip ;;
    package) echo dpkg-dev file ;;
    bench)
        echo postgresql python3-venv g++ libopencv-contrib-dev libopencv-objdetect-dev \
            libopencv-imgcodecs-dev
        ;;
    ci)
        echo git clang clang-format clang-tidy libclang-rt-dev shellcheck libsimde-dev python3-venv
        command -v npm >/dev/null || echo npm
        [ "$(uname -m)" != x86_64 ] || echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user \
            gcc-arm-linux-gnueabihf
        ;;
    *)
        echo "$0: there is no group $1" >&2
        return 2
        ;;
    esac
}

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get, so install the packages listed in $0 yourself." >&2
    exit 0
fi

list() {
    for group; do
        packages=$(packages_of "$group") || return
        echo "$packages" | tr ' ' '\n'
    done
}

list_missing() {
    packages=$(list "$@") || return
    for package in $packages; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            printf ' %s' "$package"
    done
}

case $1 in
--list) shift; list "$@"; exit ;;
--missing) shift; list_missing "$@"; exit ;;
esac

install_missing() {
    missing=$(list_missing "$@")
    [ -n "$missing" ] || exit 0

    echo "Installing missing packages:$missing"
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086 # one word for each package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

install_missing "$@"
# Only now does it show whether libheif wants plugins.
install_missing "$@"
