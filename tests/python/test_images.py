"""What counts as an image."""

import copy

import numpy as np
import pytest
from PIL import Image

import spectroface
from spectroface.images import view


@pytest.fixture
def rgb(door):
    grey = np.asarray(Image.open(door[0]))
    return np.dstack([grey, grey // 2 + 60, grey // 4])


def cut(image, **options):
    (face,) = spectroface.detect(image, **options)
    return face.box, face.image.tobytes()


def layouts(rgb):
    """The same picture, with its order and whether the library can read it where it lies."""
    bgr, rgba = rgb[:, :, ::-1].copy(), np.dstack([rgb, rgb[:, :, 0]])
    yield bgr, "bgr", True
    yield bgr[:, :, ::-1], "rgb", True
    yield rgb[:, :, ::-1], "bgr", True
    yield rgba, "rgb", True
    yield np.pad(rgb, ((2, 3), (5, 7), (0, 0)))[2:-3, 5:-7], "rgb", True
    yield rgb[::-1].copy()[::-1], "rgb", True
    yield rgb.repeat(2, axis=0)[::2], "rgb", True
    yield rgba[:, :, :3], "rgb", False
    yield rgb.repeat(2, axis=1)[:, ::2], "rgb", False
    yield rgb[:, ::-1].copy()[:, ::-1], "rgb", False
    yield np.asfortranarray(rgb), "rgb", False


def test_any_strides_give_the_same_face_and_are_copied_only_if_need_be(rgb):
    expected = cut(rgb, order="rgb")
    assert cut(rgb, order="bgr") != expected
    for array, order, in_place in layouts(rgb):
        assert cut(array, order=order) == expected
        assert np.shares_memory(view(array, order)[1], array) == in_place


def test_grey_arrays_need_no_order(rgb):
    grey = rgb[:, :, 0]
    assert cut(grey) == cut(grey.copy()) == cut(grey[:, :, None]) == cut(Image.fromarray(grey))
    stripes = np.broadcast_to(grey[100].copy(), grey.shape)
    assert cut(stripes, cropped=True) == cut(stripes.copy(), cropped=True)


def test_a_file_its_bytes_and_pillows_image_agree_also_when_turned(door):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(door[0]).rotate(90, expand=True).save("turned.png", exif=exif)
    assert cut(Image.open("turned.png")) == cut("turned.png") == cut(door[0])
    content = door[0].read_bytes()
    assert cut(content) == cut(bytearray(content)) == cut(memoryview(content)) == cut(door[0])


def test_a_copy_of_a_face_keeps_its_pixels(door):
    (face,) = spectroface.detect(door[0])
    assert cut(copy.copy(face)) == cut(copy.deepcopy(face)) == cut(door[0])


def test_pillows_modes(rgb):
    image = Image.fromarray(rgb)
    assert cut(image) == cut(image.convert("RGBA")) == cut(rgb, order="rgb")
    assert cut(image.convert("P")) == cut(image.convert("P").convert("RGB"))


@pytest.mark.parametrize(
    ("image", "order", "kind", "words"),
    [
        (np.zeros((9, 9, 3), np.uint8), None, ValueError, 'order="bgr"'),
        (np.zeros((9, 9, 3), np.uint8), "BGR", ValueError, "'rgb', 'bgr'"),
        (np.zeros((9, 9)), None, TypeError, "uint8"),
        (np.zeros((3, 9, 9), np.uint8), "rgb", ValueError, "height, width"),
        (np.zeros((0, 9), np.uint8), None, ValueError, "at least one pixel"),
        (np.zeros(99, np.uint8), None, ValueError, "height, width"),
        (np.zeros((1, 40000), np.uint8), None, spectroface.LimitError, "32768"),
        (Image.new("I;16", (9, 9)), None, ValueError, "8 bits"),
        (Image.new("RGB", (9, 9)), "bgr", ValueError, "Pillow image is RGB"),
        (None, None, TypeError, "cv2 gives None"),
        ([[0]], None, TypeError, "NumPy array"),
        ("missing.jpg", None, spectroface.NotFoundError, "missing.jpg"),
        ("a\0b", None, ValueError, "NUL"),
        (b"plain text", None, spectroface.FormatError, "."),
    ],
)
def test_a_wrong_image_says_what_to_pass(image, order, kind, words):
    with pytest.raises(kind, match=words):
        spectroface.detect(image, order=order)
