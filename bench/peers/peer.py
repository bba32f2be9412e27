"""What the peers share. A peer answers each line of its input with one line, or else its arguments.

A request is a method's name and its arguments, separated by spaces.
"""

import os
import sys
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]

# The detector's least score and the overlap at which it drops a box. OpenCV's sample has 0.85 and
# 0.3; a lower score lets the peers find as many faces as we do.
LEAST_SCORE, OVERLAP = 0.8, 0.3

# We pass over smaller faces, so the peers are not charged for describing them.
LEAST_SIDE = 36


class Recogniser(ABC):
    """From JPEG files to the nearest enrolled person."""

    people: Array

    def __init__(self) -> None:
        self.file = f"{type(self).__name__}.npy"
        self.load()

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def load_models(self, detector: str, recogniser: str) -> None: ...

    @abstractmethod
    def embed(self, path: str, shrink: int) -> list[Array]:
        """A vector for each face in a photo that is decoded at 1 / shrink of its size."""

    def load(self) -> None:
        self.load_models(os.environ["BENCH_DETECTOR"], os.environ["BENCH_RECOGNISER"])
        if os.path.exists(self.file):
            self.people = np.load(self.file)

    def enroll(self, *paths: str) -> int:
        self.people = np.array([face for path in paths for face in self.embed(path, 1)[:1]])
        self.people /= np.linalg.norm(self.people, axis=1, keepdims=True)
        np.save(self.file, self.people)
        return len(self.people)

    def identify(self, path: str, shrink: str = "1") -> int:
        return len([np.argmax(self.people @ face) for face in self.embed(path, int(shrink))])

    def restart(self, path: str) -> int:
        """A whole process's work, less starting Python and importing the library."""
        self.load()
        return self.identify(path)


def serve(peer: object) -> None:
    requests = [sys.argv[1:]] if sys.argv[1:] else (line.split() for line in sys.stdin)
    for name, *arguments in requests:
        print(getattr(peer, name)(*arguments), flush=True)
