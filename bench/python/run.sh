#!/bin/sh
# Usage: bench/python/run.sh BUILD_FOLDER ARGUMENT...
# Runs figures.py beside face_recognition, with conda-forge's build of dlib, or without micromamba
# alone.
set -eu
build=$1
shift
if [ ! -d "$build/python" ]; then
    echo "The Python package was not measured: it is built once $build/venv is there."
    exit 0
fi
peer=$build/face_recognition
if [ ! -d "$peer" ] && command -v micromamba >/dev/null; then
    echo "Installing face_recognition from conda-forge in $peer" >&2
    micromamba create --quiet --yes --prefix "$peer" --channel conda-forge python=3.11 cffi \
        'dlib=20.0=cpu*' face_recognition=1.3.0 'setuptools<81' >&2
fi
[ -d "$peer" ] || peer=$build/venv
OPENBLAS_NUM_THREADS=1 PYTHONPATH=$build/python exec "$peer/bin/python" -B \
    "$(dirname "$0")/figures.py" "$build/libspf_bench_loop.so" "$@"
