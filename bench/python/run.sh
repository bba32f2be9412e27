#!/bin/sh
# Usage: bench/python/run.sh BUILD_FOLDER ARGUMENT...
# Runs figures.py beside face_recognition, or alone if ../peers/install.sh has not installed that.
set -eu
build=$1
shift
if [ ! -d "$build/python" ]; then
    echo "The Python package was not measured: it is built once $build/venv is there."
    exit 0
fi
peer=$build/face_recognition
[ -d "$peer" ] || peer=$build/venv
OPENBLAS_NUM_THREADS=1 PYTHONPATH=$build/python exec "$peer/bin/python" -B \
    "$(dirname "$0")/figures.py" "$build/libspf_bench_loop.so" "$@"
