"""A usual LBPH script, with only the line that creates the recogniser changed."""

import math
from pathlib import Path

import cv2
import numpy as np
import pytest
from conftest import command, real

import spectroface


@pytest.fixture(scope="module")
def faces(crops):
    """By label, from 1."""
    folders = enumerate(sorted(crops.iterdir()), 1)
    return {n: [cv2.imread(str(p), 0) for p in sorted(f.iterdir())] for n, f in folders}


@pytest.fixture
def recognizer(faces):
    made = spectroface.FaceRecognizer()
    made.train(faces[1][:3] + faces[2][:3], np.array([1, 1, 1, 2, 2, 2]))
    return made


def test_members_are_near_and_strangers_infinitely_far(recognizer, faces):
    label, confidence = recognizer.predict(cv2.cvtColor(faces[2][3], cv2.COLOR_GRAY2BGR))
    assert label == 2 and recognizer.predict(faces[2][0])[1] <= confidence < 40
    label, confidence = recognizer.predict(faces[3][0])
    assert (label, confidence) == (-1, math.inf)
    assert round(100 - confidence) < 0 and int(100 * (1 - confidence / 300)) < 0


def test_only_write_changes_a_file(recognizer, faces):
    Path("trainer.yml").write_text("%YAML:1.0\n")
    other = spectroface.FaceRecognizer()
    with pytest.raises(spectroface.FormatError, match="train again"):
        other.read("trainer.yml")
    with pytest.raises(spectroface.ArgumentError, match="train"):
        other.predict(faces[1][3])
    recognizer.write("trainer.yml")
    other.read("trainer.yml")
    other.update(faces[3][:3], [3, 3, 3])
    assert [other.predict(faces[n][3])[0] for n in (1, 2, 3)] == [1, 2, 3]
    assert len(command("list", "trainer.yml")) == 2
    other.save("trainer.yml")
    assert len(command("list", "trainer.yml")) == 3
    other.train(faces[4][:3], [4, 4, 4])
    assert other.predict(faces[1][3])[0] == -1


def test_on_real_faces_with_the_network_and_many_frames_of_each(models):
    """Such scripts store dozens of grey boxes from the cascade, and test confidence < 50."""

    def boxes(person):
        for path in sorted(person.iterdir()):
            grey = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
            for face in spectroface.detect(grey, detector="cascade", face="largest"):
                x, y, width, height = face.box
                yield grey[y : y + height, x : x + width]

    ann, bob, stranger = (list(boxes(p)) for p in sorted(real("caltech").glob("*/"))[:3])
    recognizer = spectroface.FaceRecognizer()
    recognizer.train(ann[1:] + bob[1:], np.repeat([1, 2], [len(ann) - 1, len(bob) - 1]))
    answers = [recognizer.predict(faces[0]) for faces in (ann, bob, stranger)]
    assert [(label, confidence < 50) for label, confidence in answers] == [
        (1, True),
        (2, True),
        (-1, False),
    ]


def test_refused_faces_are_reported(recognizer, faces):
    black = np.zeros((99, 99), np.uint8)
    with pytest.warns(UserWarning, match="1 of 2 faces were refused, first image 1, of label 3"):
        recognizer.update([faces[3][0], black], [3, 3])
    with pytest.raises(spectroface.FaceError):
        recognizer.train([black], [5])
    assert recognizer.predict(faces[1][3])[0] == 1
