"""Synthetic photos, a gallery of them, and the program to compare answers with."""

import json
import os
import subprocess
from pathlib import Path

import pytest

import spectroface

SOURCE = Path(__file__).parents[2]
BUILD = Path(os.environ.get("SPECTROFACE_BUILD", SOURCE / "build"))
DATA = Path(os.environ.get("SPECTROFACE_DATA", SOURCE.parent / "shared/data"))


def synth(folder, *options):
    subprocess.run([BUILD / "spectroface-synth", folder, *map(str, options)], check=True)
    return folder


def command(*arguments):
    """The program's lines. It may also answer no, with the status 1."""
    words = [BUILD / "spectroface", *map(str, arguments), "--format", "jsonl"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def real(path):
    if not (DATA / path).exists() and "CI" not in os.environ:
        pytest.skip(f"{DATA / path} is missing")
    return DATA / path


@pytest.fixture(scope="session", autouse=True)
def no_models(tmp_path_factory):
    os.environ["SPECTROFACE_MODELS"] = str(tmp_path_factory.mktemp("no-models"))


@pytest.fixture
def models(monkeypatch):
    monkeypatch.setenv("SPECTROFACE_MODELS", str(real("../models")))
    monkeypatch.setenv("SPECTROFACE_ONNXRUNTIME", str(real(BUILD / "models/libonnxruntime.so")))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def staff(tmp_path_factory):
    """One photo each of person-001 to person-004."""
    return synth(tmp_path_factory.mktemp("staff"), "--people", 4)


@pytest.fixture(scope="session")
def door(tmp_path_factory):
    """Another of each, and one of a stranger, last."""
    folder = synth(tmp_path_factory.mktemp("door"), "--people", 5, "--first-photo", 1)
    return sorted(folder.glob("*/*"))


@pytest.fixture(scope="session")
def crops(tmp_path_factory):
    return synth(tmp_path_factory.mktemp("crops"), "--people", 6, "--photos", 4, "--cropped")


@pytest.fixture(scope="session")
def film(tmp_path_factory, door):
    """The first member, then the stranger, for 3 s each at 10 frames a second."""
    path = tmp_path_factory.mktemp("film") / "door.mp4"
    options = "-v error -f image2pipe -c:v mjpeg -framerate 1/3 -i - -r 10 -c:v mpeg4 -q:v 2"
    photos = door[0].read_bytes() + door[-1].read_bytes()
    subprocess.run(["ffmpeg", *options.split(), path], input=photos, check=True)
    return path


@pytest.fixture
def gallery(staff):
    with spectroface.Gallery("people.db", create=True) as made:
        made.enroll_all(staff)
        yield made
