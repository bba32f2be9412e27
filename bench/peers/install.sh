#!/bin/sh
# Usage: bench/peers/install.sh BUILD_FOLDER
# Makes the Python environments of the benchmark's peers, unless they are there. dlib comes from
# conda-forge, since its makers publish no build, and is left out where there is no micromamba.
set -eu
"$(dirname "$0")/../../tools/venv.sh" "$1" peers "$(dirname "$0")/requirements.txt"
if [ ! -d "$1/face_recognition" ] && command -v micromamba >/dev/null; then
    echo "Installing dlib and face_recognition in $1/face_recognition"
    micromamba create --quiet --yes --prefix "$1/face_recognition" --channel conda-forge \
        python=3.11 cffi 'dlib=20.0=cpu*' face_recognition=1.3.0 'setuptools<81'
fi
