"""A stand-in for cv2.face's recognisers; docs/opencv.md has the differences."""

import math
import pathlib
import sys
import tempfile
import warnings
from collections.abc import Iterable
from typing import Any, SupportsInt

from ._native import Path
from .errors import ArgumentError, FaceError, FormatError, NotFoundError
from .faces import Face, Image, detect
from .gallery import Gallery
from .inputs import Sample

_WORST_MATCH = 40.0  # below the limits that scripts usually set
_FALSE_MATCH = 0.01


class _Infinity(float):
    """Scripts show round(100 - confidence) even for a stranger, where a plain infinity raises."""

    def __int__(self) -> int:
        return sys.maxsize if self > 0 else -sys.maxsize

    def __round__(self, digits: Any = None) -> Any:
        return int(self) if digits is None else self


def _stays_infinite(operation: Any) -> Any:
    def apply(*operands: float) -> Any:
        result = operation(*operands)
        return _Infinity(result) if result in (math.inf, -math.inf) else result

    return apply


for _name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv"):
    setattr(_Infinity, f"__{_name}__", _stays_infinite(getattr(float, f"__{_name}__")))


def _cut(image: Image) -> Face:
    return detect(image, order="bgr" if hasattr(image, "ndim") else None, cropped=True)[0]


class FaceRecognizer:
    """Takes faces that are already cropped, in grey or BGR, and whole numbers as labels."""

    def __init__(self, *, method: str | None = None) -> None:
        self._method = method
        self._gallery = Gallery(method=method)
        self._is_file = False  # only write() may change one

    def train(self, images: Iterable[Image], labels: Iterable[SupportsInt]) -> None:
        """Forgets everybody, then enrols these. A face that is refused gives a warning."""
        self._enroll(Gallery(method=self._method), images, labels)

    def update(self, images: Iterable[Image], labels: Iterable[SupportsInt]) -> None:
        self._enroll(self._in_memory() if self._is_file else self._gallery, images, labels)

    def _in_memory(self) -> Gallery:
        stored, copy = self._gallery, Gallery(method=self._gallery.info().method)
        photos = (photo for person in stored.people() for photo in stored.photos(person))
        samples = (Sample(photo.name, stored.face(photo.number)) for photo in photos)
        copy.enroll_samples(samples, allow_lookalikes=True)
        return copy

    def _enroll(
        self, gallery: Gallery, images: Iterable[Image], labels: Iterable[SupportsInt]
    ) -> None:
        samples = [
            Sample(str(int(label)), _cut(image), path=f"image {i}, of label {label}")
            for i, (image, label) in enumerate(zip(images, labels, strict=True))
        ]
        errors = [change.error for change in gallery.enroll_samples(samples) if change.error]
        if len(errors) == len(samples):
            raise errors[0] if errors else FaceError("there are no images to learn from")
        if errors:
            message = f"{len(errors)} of {len(samples)} faces were refused, first {errors[0]}"
            warnings.warn(message, stacklevel=3)
        self._gallery, self._is_file = gallery, False

    def predict(self, image: Image) -> tuple[int, float]:
        """A label and a distance from 0 to 40, or for a stranger -1 and infinity."""
        (answer,) = self._gallery.identify(_cut(image), top=1, false_match=_FALSE_MATCH)
        if not answer.candidates:
            raise ArgumentError("nobody has been learnt yet; call train() or read() first")
        if not answer:
            return -1, _Infinity(math.inf)
        share = (answer.stranger_rate or 0) / _FALSE_MATCH
        return int(answer.candidates[0].name), _WORST_MATCH * share**0.1

    def write(self, path: Path) -> None:
        """Replaces the file, whole or not at all, with a gallery."""
        parent = pathlib.Path(path).parent
        if not parent.is_dir():
            raise NotFoundError(f"{path}: there is no folder {parent}")
        with tempfile.TemporaryDirectory(dir=parent) as folder:
            draft = pathlib.Path(folder, "gallery")
            self._gallery.copy(draft)
            draft.replace(path)

    save = write

    def read(self, path: Path) -> None:
        try:
            self._gallery, self._is_file = Gallery(path, readonly=True), True
        except FormatError as error:
            raise FormatError(f"{error}; if OpenCV wrote it, train again") from None
