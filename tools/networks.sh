#!/bin/sh
# Usage: tools/networks.sh BUILD_FOLDER
# Puts ONNX Runtime and the models into BUILD_FOLDER/models, where the program, `cmake --install`
# and the package take them from. With no connection it says so, and the build goes on without.
set -eu
folder=$1/models
version=1.24.4

# The makers' Python wheel has the library, and needs no newer C++ library than Debian 12's.
get_runtime() {
    case $(${CC:-cc} -dumpmachine) in
    x86_64-*) cpu=x86_64 hash=e54ad52e61d2d4618dcff8fa1480ac66b24ee2eab73331322db1049f11ccf330 ;;
    aarch64-*) cpu=aarch64 hash=046ff290045a387676941a02a8ae5c3ebec6b4f551ae228711968c4a69d8f6b7 ;;
    *) echo "Its makers have no build for this CPU." >&2 && return 1 ;;
    esac
    echo "onnxruntime==$version --hash=sha256:$hash" >"$1/wanted.txt"
    python3 -m pip download --quiet --retries 1 --timeout 30 --no-deps --only-binary :all: \
        --platform "manylinux_2_28_$cpu" --python-version 3.11 -d "$1" -r "$1/wanted.txt" &&
        python3 -m zipfile -e "$1"/*.whl "$1" &&
        cat "$1/onnxruntime/LICENSE" "$1/onnxruntime/ThirdPartyNotices.txt" >"$folder/onnxruntime.txt" &&
        mv "$1/onnxruntime/capi/libonnxruntime.so.$version" "$folder/libonnxruntime.so"
}

mkdir -p "$folder"
if [ ! -e "$folder/libonnxruntime.so" ] && ! /sbin/ldconfig -p | grep -q 'libonnxruntime\.so\.1 '; then
    echo "Getting ONNX Runtime $version (MIT) into $folder"
    scratch=$(mktemp -d "$folder/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    get_runtime "$scratch" || {
        echo "Going on without ONNX Runtime, and so without the networks." >&2
        exit 0
    }
fi

# Whoever names a folder has chosen their own models.
if [ -z "${SPECTROFACE_MODELS:-}" ] &&
    SPECTROFACE_MODELS=$folder "$1/spectroface" models --quiet --format jsonl 2>&1 |
    grep -v '"runtime"' | grep -qv '"installed"'; then
    SPECTROFACE_MODELS=$folder "$1/spectroface" models --install >/dev/null ||
        echo "Going on without the missing models. The method elastic needs none." >&2
fi
