"""The manual's snippets and the examples, as they stand."""

import re
import runpy
import shutil
import sys
import time
from pathlib import Path

import cv2
from conftest import SOURCE


def run_page(page, **names):
    for snippet in re.findall(r"(?s)```python\n(.*?)```", (SOURCE / page).read_text()):
        exec(snippet, names)


def run_example(monkeypatch, name, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
    runpy.run_path(str(SOURCE / "examples" / name))


def test_python_page(staff, door, film, crops, capsys):
    shutil.copytree(staff, "photos", ignore=lambda *_: ["person-001"])
    links = {
        "ann.jpg": staff / "person-001/0.jpg",
        "door.jpg": door[0],
        "door.mp4": film,
        "orl": crops,
    }
    for name, target in links.items():
        Path(name).symlink_to(target)
    run_page("docs/python.md")
    printed = capsys.readouterr().out
    for words in "match Ann Lee 101", "welcome", "Ann Lee 2025-03-31 08:30", "(10, 64, 64)":
        assert words in printed


def test_opencv_page(crops, capsys):
    faces = [cv2.imread(str(path), 0) for path in sorted(crops.glob("*/0.jpg"))]
    run_page("docs/opencv.md", faces=faces, labels=range(7, 7 + len(faces)))
    assert capsys.readouterr().out == "7\n"


def test_webcam_example(gallery, film, monkeypatch, capsys):
    """A film stands in for the camera, a list for the window, and its frames for the clock."""
    shown = []
    monkeypatch.setattr(cv2, "imshow", lambda title, frame: shown.append(frame))
    monkeypatch.setattr(cv2, "waitKey", lambda delay: -1)
    monkeypatch.setattr(time, "monotonic", lambda: len(shown) / 10)
    run_example(monkeypatch, "webcam.py", "people.db", film)
    assert capsys.readouterr().out == "Hello, person-001\n"
    assert (shown[20] == (0, 255, 0)).all(axis=2).any()


def test_variation_example(crops, monkeypatch, capsys):
    run_example(monkeypatch, "variation.py", crops)
    assert re.search(r"windowed: +[\d.]+%.*\nComparison\(gain=", capsys.readouterr().out)
