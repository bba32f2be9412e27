#!/bin/sh
# Usage: tools/venv.sh BUILD_FOLDER
# Makes BUILD_FOLDER/venv, the Python environment of the tests and linters, unless it is up to date.
set -eu
requirements=$(dirname "$0")/../tests/requirements.txt
venv=$1/venv
cmp -s "$requirements" "$venv/requirements.txt" && exit 0
echo "Installing the Python packages of tests/requirements.txt in $venv"
[ -x "$venv/bin/python" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements"
cp "$requirements" "$venv/requirements.txt"
