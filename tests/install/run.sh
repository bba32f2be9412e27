#!/bin/bash
# Usage: tests/install/run.sh
# Tries both ways to install, as a user would, from outside the checkout: the Debian package, which
# it installs for real and removes again, and a build from a clone of the last commit.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$0: $*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Usage: prints TEXT COMMAND...
prints() {
    local output
    output=$("${@:2}") || fail "this failed: ${*:2}"
    grep -qF -- "$1" <<<"$output" || fail "expected '$1' from ${*:2}, but got: $output"
}

make_photos() {
    local synth=$source/build/spectroface-synth
    "$synth" "$work/people" --people 5 --type png
    "$synth" "$work/new" --people 5 --first-photo 1
    for photo in 0 1; do
        "$synth" "$work/raw" --people 1 --first-photo $photo --width 640 --height 480 --type pgm
        tail -c $((640 * 480)) "$work/raw/person-001/$photo.pgm" >"$work/frame-$photo"
    done
}

# Writing PNG needs libvips and pca needs OpenBLAS, which are both loaded at run time.
check_program() {
    local program=$1/bin/spectroface photo=$work/new/person-002/1.jpg
    "$program" enroll people.db "$work/people" --quiet >/dev/null
    prints '"status":"match","name":"person-002"' "$program" identify people.db "$photo" --format jsonl
    prints '"status":"nearest"' "$program" identify people.db "$photo" --format jsonl --method pca
    "$program" detect "$photo" --out faces --quiet >/dev/null
    prints .png ls faces
}

check_headers() {
    local header
    for header in $(cd "$1/include" && echo spectroface.h spectroface/*.h); do
        cc -I"$1/include" -std=c11 -pedantic -Wall -Werror -fsyntax-only -x c - <<<"#include <$header>"
        c++ -I"$1/include" -std=c++11 -pedantic -Wall -Werror -fsyntax-only -x c++ - <<<"#include <$header>"
    done
}

check_libraries() {
    local library
    for library in libspectroface libspectroface_io; do
        prints "[$library.so.0]" readelf -d "$2/$library.so"
    done
    diff <(cat "$1"/include/spectroface/*.h | sed -n 's/^SPF_API[^(]*\(spf_[a-z_0-9]*\)(.*/\1/p' | sort) \
        <(nm -D --defined-only "$2"/libspectroface{,_io}.so | awk 'NF == 3 { print $3 }' | sort) ||
        fail "the libraries do not export exactly what the headers declare"
}

run_examples() {
    prints person-002 "$1" "$1.db" "$work/people" "$work/new/person-002/1.jpg"
    "$2" "$2.db" "Ann Lee" <"$work/frame-0"
    prints "Ann Lee" "$2" "$2.db" <"$work/frame-1"
    if ldd "$2" | grep -E 'vips|jpeg|png|glib'; then fail "$2 links a codec library"; fi
}

# Usage: check_examples FOLDER
# shellcheck disable=SC2046 # pkg-config gives several words
check_examples() (
    cd "$(mktemp -d -p .)"
    cmake -S "$1" -B cmake -G Ninja >/dev/null
    cmake --build cmake >/dev/null
    run_examples cmake/example_files cmake/example_camera

    cc "$1/files.c" -o files $(pkg-config --cflags --libs spectroface-io)
    c++ -x c++ "$1/camera.c" -o camera $(pkg-config --cflags --libs spectroface)
    run_examples ./files ./camera

    # The linker warns that a static program cannot load libraries.
    cc -static "$1/files.c" -o static $(pkg-config --cflags --libs --static spectroface-io) \
        2>link.log || fail "static linking failed: $(cat link.log)"
    prints person-002 ./static static.db "$work/people" "$work/new/person-002/1.jpg"
)

# Usage: check_prefix PREFIX, in an empty folder
check_prefix() {
    local libdir
    libdir=$(pkg-config --variable=libdir spectroface)
    check_program "$1"
    check_headers "$1"
    check_libraries "$1" "$libdir"
    check_examples "$source/examples"
    check_examples "$source/tests/install/examples-0.1.0" # never changed: they must keep working
}

# Small systems leave out the manuals as they install, so those are looked for in a listing.
check_listing() {
    local file
    for file in man/man1/spectroface.1 bash-completion/completions/spectroface \
        doc/spectroface/{copyright,NOTICE,docs/api.md,examples/files.c}; do
        prints "/share/$file" "$@"
    done
}

try_package() {
    if dpkg -s spectroface &>/dev/null; then
        fail "the package spectroface is installed already; remove it first"
    fi
    make -C "$source" package PACKAGES="$work" >/dev/null
    local package=("$work"/spectroface_*.deb)
    check_listing dpkg-deb --contents "${package[0]}"
    for library in libvips42 libopenblas0 libsqlite3; do
        prints $library dpkg-deb --field "${package[0]}" Depends
    done
    trap 'as_root dpkg --purge spectroface >/dev/null; rm -rf "$work"' EXIT
    as_root dpkg --install "${package[0]}" >/dev/null
    mkdir "$work/from-package" && cd "$work/from-package"
    check_prefix /usr
    as_root dpkg --purge spectroface >/dev/null
    trap 'rm -rf "$work"' EXIT
    echo "The package works."
}

try_clone() {
    git clone --quiet "file://$source" "$work/clone"
    make -C "$work/clone" >/dev/null
    cmake --install "$work/clone/build" --prefix "$work/.local" >/dev/null
    rm -rf "$work/clone"
    check_listing find "$work/.local"
    mkdir "$work/from-clone" && cd "$work/from-clone"
    # With the manual's settings for a prefix of one's own, and no others.
    HOME=$work eval "$(grep '^ *export .*~/.local' "$source/docs/install.md")"
    check_prefix "$work/.local"
    echo "A build from a clone works."
}

make -C "$source" >/dev/null
make_photos
try_package
try_clone
