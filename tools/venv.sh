#!/bin/sh
# Usage: tools/venv.sh BUILD_FOLDER [NAME REQUIREMENTS]
# Makes BUILD_FOLDER/venv, the Python environment of the tests and linters, unless it is up to date;
# or BUILD_FOLDER/NAME with other packages.
# Outside CI a failure is only a warning, so that the other tests run without a connection.
set -eu
requirements=${3:-$(dirname "$0")/../tests/requirements.txt}
venv=$1/${2:-venv}
cmp -s "$requirements" "$venv/requirements.txt" && exit 0
echo "Installing the Python packages of $(realpath --relative-base=. "$requirements") in $venv"
[ -x "$venv/bin/python" ] && fresh=false || fresh=true
if python3 -m venv "$venv" &&
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements"; then
    cp "$requirements" "$venv/requirements.txt"
    exit 0
fi
if $fresh; then rm -rf "$venv"; fi
[ -z "${CI:-}" ] || exit 1
echo "$0: that failed, so whatever needs those packages is left out" >&2
