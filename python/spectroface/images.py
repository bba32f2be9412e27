"""Showing the library a caller's pixels, and copying out its own.

NumPy and Pillow are imported only for those who pass or ask for their objects.
"""

import sys
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._native import C, choose, ffi, lib
from .errors import ArgumentError

if TYPE_CHECKING:
    import numpy as np
    import PIL.Image
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[np.uint8]"
Pixels: TypeAlias = "NDArray[Any] | PIL.Image.Image"
Order = Literal["rgb", "bgr"]

_FORMATS = {
    "rgb": {3: lib.SPF_PIXEL_RGB, 4: lib.SPF_PIXEL_RGBA},
    "bgr": {3: lib.SPF_PIXEL_BGR, 4: lib.SPF_PIXEL_BGRA},
}
_EXIF_ORIENTATION = 0x0112


def _from_pillow(image: "PIL.Image.Image", order: Order | None) -> Array:
    import numpy as np
    from PIL import ImageOps

    if order == "bgr":
        raise ArgumentError('a Pillow image is RGB, so leave out order="bgr"')
    if image.mode.startswith(("I", "F")):
        raise ArgumentError(f"a Pillow image needs 8 bits a channel, not the mode {image.mode}")
    if image.getexif().get(_EXIF_ORIENTATION, 1) != 1:
        image = ImageOps.exif_transpose(image)
    return np.asarray(image if image.mode in ("L", "RGB") else image.convert("RGB"))


def _checked_array(image: object) -> Array:
    numpy = sys.modules.get("numpy")
    if not numpy or not isinstance(image, numpy.ndarray):
        hint = "; cv2 gives None when it cannot read one" if image is None else ""
        hint = "; pass what its read() gives" if hasattr(image, "read") else hint
        raise TypeError(
            "an image is a path, a file's bytes, a Pillow image or a NumPy array, and a video's "
            f"frame one of the last two, not {type(image).__name__}{hint}"
        )
    array: Array = image
    if array.dtype.char != "B":
        raise TypeError(f"pass an array of uint8, from 0 to 255, not one of {array.dtype}")
    if array.ndim not in (2, 3) or array.shape[2:] not in ((), (1,), (3,), (4,)) or not array.size:
        raise ArgumentError(
            "pass an array of the shape (height, width) or (height, width, 1, 3 or 4), with at "
            f"least one pixel, not {array.shape}"
        )
    return array


def view(image: object, order: Order | None) -> tuple[C, Array]:
    """An spf_image, and the array that must be kept while it is used.

    The library takes any distance between rows, so only gaps within a row cost a copy.
    """
    pillow = sys.modules.get("PIL.Image")
    if pillow and isinstance(image, pillow.Image):
        image, order = _from_pillow(image, order), "rgb"
    array = _checked_array(image)
    height, width, channels = (*array.shape, 1)[:3]
    if channels > 1 and order is None:
        raise ArgumentError('a colour array needs order="bgr", as OpenCV has it, or order="rgb"')
    formats = choose("order", order or "rgb", _FORMATS)
    if channels == 3 and array.strides[1:] == (3, -1):  # as from frame[:, :, ::-1]
        array, formats = array[:, :, ::-1], _FORMATS["rgb" if order == "bgr" else "bgr"]
    top = array[0]
    if not top.flags.c_contiguous or abs(array.strides[0]) < width * channels:
        array = top = array.copy()
    pixels = ffi.from_buffer("uint8_t[]", top)
    pixel_format = formats.get(channels, lib.SPF_PIXEL_GREY)
    return ffi.new("spf_image *", (pixels, width, height, array.strides[0], pixel_format)), array


def grey_array(image: C) -> Array:
    """A copy of one of the library's grey images."""
    import numpy as np

    size = (image.height - 1) * image.stride + image.width
    rows = ffi.buffer(image.pixels, size)
    return np.ndarray((image.height, image.width), np.uint8, rows, 0, (image.stride, 1)).copy()
