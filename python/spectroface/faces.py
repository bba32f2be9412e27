"""Finding faces."""

import os
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from ._native import C, Owner, c_text, check, choose, ffi, lib
from .errors import ArgumentError, FaceError
from .images import Array, Order, Pixels, grey_array, view

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

Image: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Pixels | Face"
Choice = Literal["all", "largest", "center", "dominant"]
Detector = Literal["cascade", "network"]

CHOICES = {
    "all": lib.SPF_FACE_ALL,
    "largest": lib.SPF_FACE_LARGEST,
    "center": lib.SPF_FACE_CENTER,
    "dominant": lib.SPF_FACE_DOMINANT,
}
_DETECTORS = {"cascade": lib.SPF_DETECTOR_CASCADE, "network": lib.SPF_DETECTOR_NETWORK}


class Box(NamedTuple):
    """In the pixels of the upright photo, from its top left corner."""

    x: int
    y: int
    width: int
    height: int


def read_box(box: C) -> Box:
    return Box(box.x, box.y, box.width, box.height)


@dataclass(eq=False)
class Face(Owner):
    """A face that has been cut out of its photo. It may be passed wherever an image may."""

    box: Box

    @property
    def image(self) -> Array:
        """Its grey picture, upright. np.asarray(face) gives the same."""
        return grey_array(lib.spf_face_image(self._handle))

    def __array__(self, dtype: "DTypeLike | None" = None, copy: object = None) -> "NDArray[Any]":
        return self.image.astype(dtype or "uint8", copy=False)

    def __copy__(self) -> "Face":
        face = Face(self.box)
        face._owned = self._owned
        return face

    def __deepcopy__(self, memo: object) -> "Face":
        return self.__copy__()  # its pixels never change

    def check(self) -> float:
        """Its quality, higher for a better photo. FaceError says why it could not be enrolled."""
        quality = ffi.new("double *")
        check(lib.spf_face_check(quality, self._handle))
        return float(quality[0])


def keep_face(borrowed: C) -> Face:
    face = Face(read_box(lib.spf_face_box(borrowed)))
    face._owned = ffi.gc(lib.spf_face_retain(borrowed), lib.spf_face_free)
    return face


def detector_for(method: str | None) -> int:
    info = ffi.new("spf_method_info *")
    check(lib.spf_method_check(info, c_text(method)))
    return int(info.detector)


@lru_cache
def find_options(
    detector: int, cropped: bool, face: Choice, min_size: int = 0, upright: bool = False
) -> C:
    """Calls share the result, so it must not be changed."""
    if not 0 <= min_size <= lib.SPF_MAX_SIDE:
        raise ArgumentError(f"min_size is 0 to {lib.SPF_MAX_SIDE} pixels, not {min_size}")
    options = ffi.new("spf_find_options *", lib.spf_find_defaults())
    options.detector = detector
    options.cropped = bool(cropped)
    options.choice = choose("face", face, CHOICES)
    options.min_size = min_size
    options.upright = upright
    return options


def search_image(out: C, image: Image, order: Order | None, options: C) -> C:
    """Fills an spf_faces, and returns the status."""
    if isinstance(image, (str, os.PathLike)):
        return lib.spf_faces_load(out, c_text(image), ffi.NULL, options)
    if isinstance(image, (bytes, bytearray, memoryview)):
        content = ffi.from_buffer(image)
        return lib.spf_faces_decode(out, content, len(content), options)
    pixels, _array = view(image, order)
    return lib.spf_faces_find(out, pixels, ffi.NULL, options)


def find_faces(image: Image, order: Order | None, options: C) -> list[Face]:
    if isinstance(image, Face):
        return [image]
    found = ffi.new("spf_faces *")
    try:
        check(search_image(found, image, order, options))
        return [keep_face(found.items[i]) for i in range(found.count)]
    finally:
        lib.spf_faces_clear(found)


def label_of(image: Image) -> str:
    return os.fspath(image) if isinstance(image, (str, os.PathLike)) else "image"


def find_face(image: Image, order: Order | None, options: C) -> Face:
    for face in find_faces(image, order, options):
        return face
    raise FaceError(f"{label_of(image)}: no face was found")


def detect(
    image: Image,
    *,
    order: Order | None = None,
    face: Choice = "all",
    cropped: bool = False,
    min_size: int = 0,
    detector: Detector | None = None,
) -> list[Face]:
    """Finds the faces in an image, largest first, by default as the default method does."""
    chosen = choose("detector", detector, _DETECTORS) if detector else detector_for(None)
    return find_faces(image, order, find_options(chosen, cropped, face, min_size))
