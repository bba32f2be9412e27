#!/bin/sh
# Usage: tools/venv.sh BUILD_FOLDER
# Makes BUILD_FOLDER/venv, the Python environment of the tests and linters, unless it is up to date.
# Outside CI a failure is only a warning, so that the other tests run without a connection.
set -eu
requirements=$(dirname "$0")/../tests/requirements.txt
venv=$1/venv
cmp -s "$requirements" "$venv/requirements.txt" && exit 0
echo "Installing the Python packages of tests/requirements.txt in $venv"
[ -x "$venv/bin/python" ] && fresh=false || fresh=true
if python3 -m venv "$venv" &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements"; then
    cp "$requirements" "$venv/requirements.txt"
    exit 0
fi
if $fresh; then rm -rf "$venv"; fi
[ -z "${CI:-}" ] || exit 1
echo "$0: that failed, so the tests that need those packages are left out" >&2
