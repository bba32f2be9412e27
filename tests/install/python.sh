#!/bin/bash
# Usage: tests/install/python.sh
# Tries both ways to install the Python package, each in a new environment outside the checkout: pip
# on the last commit, and the wheel where no compiler can be found. The wheel's program also runs
# alone with the C library, in a chroot, which needs sudo.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT
unset PYTHONPATH SPECTROFACE_ONNXRUNTIME
export SPECTROFACE_MODELS=${SPECTROFACE_DATA:-$source/../shared/data}/../models
export SKBUILD_CMAKE_BUILD_TYPE=None # packaging is tested here, and optimising would take minutes

# Usage: try NAME PATH PACKAGE. The environment's own programs come before that PATH.
try() {
    python3 -m venv --without-pip "$work/$1"
    PATH=$work/$1/bin:$2 "$source/build/venv/bin/pip" --python "$work/$1/bin/python" install \
        --quiet --no-compile --disable-pip-version-check "$3"
    (cd "$work/$1" && PATH=$PWD/bin python "$source/tests/install/use_package.py" "$work/people")
    echo "Installing the $1 works."
}

# Each command makes the program load another library by name.
try_without_system() {
    local root=$work/root as_root=() command
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    mkdir "$root"
    cp -al "$work"/wheel/lib/*/site-packages/spectroface/native "$work/people" "$root"
    { ldd /bin/true && ldconfig -p | grep -E 'lib(m|mvec|dl|rt|pthread|resolv)\.so\.'; } |
        grep -o '/[^ ]*' | xargs cp --dereference --parents --target-directory "$root"
    ffmpeg -v error -i "$root/people/person-001/0.jpg" "$root/film.mp4" "$root/photo.gif"
    for command in "enroll g.db people --method pca" "identify g.db photo.gif" "watch g.db film.mp4"; do
        # shellcheck disable=SC2086 # several words
        "${as_root[@]}" env LD_ORIGIN_PATH=/native chroot "$root" /native/spectroface $command \
            >"$work/output"
    done
    echo "The wheel needs only the C library."
}

# A stand-in for dpkg-query knows every package but one.
try_missing_package() {
    mkdir "$work/bin"
    # shellcheck disable=SC2016 # the stand-in expands it
    printf '#!/bin/sh\n[ "$4" = libexif-dev ] || echo ok installed\n' >"$work/bin/dpkg-query"
    chmod +x "$work/bin/dpkg-query"
    PATH=$work/bin:$PATH "$source/build/venv/bin/pip" wheel --no-deps -w "$work" "$source" \
        &>"$work/output" && exit 1
    grep -q 'apt-get install --no-install-recommends libexif-dev$' "$work/output"
    echo "A missing package is named."
}

"$source/build/spectroface-synth" "$work/people" --people 3 --photos 2
try source "$PATH" "git+file://$source" &
from_source=$!
try_missing_package
make -C "$source" wheel PACKAGES="$work" >/dev/null
try wheel /nowhere "$work"/spectroface-*.whl
try_without_system
wait "$from_source"
