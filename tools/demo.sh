#!/bin/sh
# Usage: tools/demo.sh BUILD_FOLDER
# Enrols one photo of each of 20 people, then shows the program their other photos and 20 strangers.
set -eu
build=$(cd "$1" && pwd)
orl=${SPECTROFACE_DATA:-$(dirname "$0")/../../shared/data}/orl
work=$build/demo
PATH=$build:$PATH

copy_orl() {
    for number in $(seq 40); do
        if [ "$number" -le 20 ]; then
            mkdir -p "$work/photos/s$number" "$work/later/s$number"
            cp "$orl/s$number"/*.pgm "$work/later/s$number"
            mv "$work/later/s$number/1.pgm" "$work/photos/s$number"
        else
            mkdir -p "$work/strangers/s$number"
            cp "$orl/s$number"/*.pgm "$work/strangers/s$number"
        fi
    done
}

render_faces() {
    spectroface-synth "$work/photos" --people 20
    spectroface-synth "$work/later" --people 20 --first-photo 1 --photos 5
    spectroface-synth "$work/strangers" --people 20 --first-person 21 --first-photo 1 --photos 5
}

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

rm -rf "$work"
if [ -d "$orl" ]; then
    echo "The faces are from ORL, by the Olivetti Research Laboratory (AT&T Laboratories Cambridge)."
    copy_orl
    cropped=--cropped
    set -- later/s1/2.pgm later/s2/2.pgm later/s3/2.pgm strangers/s21/2.pgm
else
    echo "ORL is not in the data folder, so these faces are synthetic: rendered from seeds, they"
    echo "show how the program works and say nothing about its accuracy on real people."
    render_faces
    cropped=
    set -- later/person-001/1.jpg later/person-002/1.jpg later/person-003/1.jpg \
        strangers/person-021/1.jpg
fi

cd "$work"
show spectroface enroll people.db photos $cropped
show spectroface identify people.db "$@" --top 2
echo "A face gets a name only if at most 1 stranger in 100 would fit as well. Now all the photos:"
show spectroface eval --enroll photos --probe later --strangers strangers $cropped
printf '\nThe photos and the gallery are in %s. For more, see %s --help.\n' "$work" \
    "$build/spectroface"

# A gallery of its own, since a camera's frames would not suit one of cropped faces.
cat <<END

To try the kiosk and the attendance pages with your own camera, run

    $build/spectroface serve $work/door.db

and open the link that it prints.
END
