#!/bin/sh
# Usage: fetch_orl.sh DATA_FOLDER [URL]
# Fetches the ORL faces from their publisher into DATA_FOLDER/orl. Damaged copies are in
# circulation, so nothing is kept unless the pixels have the recorded hash.
set -eu

data=${1:?usage: fetch_orl.sh DATA_FOLDER [URL]}
url=${2:-https://www.cl.cam.ac.uk/research/dtg/attarchive/pub/data/att_faces.zip}
# SHA-256 of the 92 x 112 pixels of s1/1.pgm, s1/2.pgm, ... s40/10.pgm, without their headers.
recorded=2e4844a9f4fa4397058f69d6208047170f2e9d399cda18b55c1e8d28f0a83431

fail() {
    echo "fetch_orl: $*" >&2
    exit 1
}

is_orl() {
    found=$(for person in $(seq 40); do
        for photo in $(seq 10); do
            tail -c $((92 * 112)) "$1/s$person/$photo.pgm"
        done
    done 2>/dev/null | sha256sum)
    [ "${found%% *}" = "$recorded" ]
}

if [ -e "$data/orl" ]; then
    is_orl "$data/orl" || fail "$data/orl is not an intact copy of ORL; move it away and try again"
    echo "$data/orl is already there and intact."
    exit 0
fi

mkdir -p "$data"
work=$(mktemp -d "$data/.orl.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

echo "Fetching $url"
curl --fail --location --silent --show-error --max-filesize 20000000 \
    --output "$work/orl.zip" "$url" || fail "cannot fetch $url"
unzip -q "$work/orl.zip" -d "$work/unpacked" || fail "$url is not a ZIP archive"
# The people's folders lie at the top of the archive or one folder down.
first=$(find "$work/unpacked" -maxdepth 2 -type d -name s1 | head -n 1)
if [ -z "$first" ] || ! is_orl "${first%/s1}"; then
    fail "the pixels from $url do not have the recorded hash; nothing was kept"
fi
mv "${first%/s1}" "$data/orl"
echo "ORL is in $data/orl. Please credit Olivetti Research Laboratory (AT&T Laboratories Cambridge)."
