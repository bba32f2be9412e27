"""The papers' methods, opened up for study."""

from collections import Counter
from typing import TYPE_CHECKING, TypeAlias

from ._native import C, Closable, c_text, callback, check, create, ffi, lib, runtime, text
from .faces import Image, detector_for, find_face, find_options
from .images import Array, Order, grey_array
from .inputs import Samples, as_samples, c_samples

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float32]"


def _new_array() -> C:
    return ffi.gc(ffi.new("spf_array *"), lib.spf_array_clear)


def _read_array(array: C) -> Floats:
    import numpy as np

    size = array.count * array.rows * array.columns * ffi.sizeof("float")
    values = np.frombuffer(ffi.buffer(array.values, size), np.float32)
    return values.reshape(array.count, array.rows, array.columns).copy()


@callback("spf_picture_fn", on_error=lib.SPF_ERR_CANCELLED)
def _on_picture(user: C, series: C, number: int, picture: C) -> C:
    ffi.from_handle(user).append((text(series), number, grey_array(picture)))
    return lib.SPF_OK


class Extractor(Closable):
    """A method outside any gallery. A subspace method is fitted to `samples`."""

    def __init__(
        self, method: str, samples: Samples = (), *, cropped: bool = False, threads: int = 0
    ) -> None:
        self._find = find_options(detector_for(method), cropped, "largest")
        samples = as_samples(samples, self._find, threads)
        fitted = c_samples(samples)

        def release(extractor: C, _kept: C = fitted) -> None:
            lib.spf_extractor_free(extractor)

        arguments = c_text(method), fitted, len(samples), ffi.new("spf_runtime *", runtime(threads))
        self._owned = create("spf_extractor", lib.spf_extractor_create, release, *arguments)

    def features(self, image: Image, *, order: Order | None = None) -> Floats:
        """The vector that searches compare by Euclidean distance."""
        face, out = find_face(image, order, self._find), _new_array()
        check(lib.spf_extractor_features(out, self._handle, face._handle))
        return _read_array(out).ravel()

    def stages(self, image: Image, *, order: Order | None = None) -> dict[str, Array]:
        """Each stage as a grey image, in order, under names like "low-band" or "region-3"."""
        face = find_face(image, order, self._find)
        pictures: list[tuple[str, int, Array]] = []
        user = ffi.new_handle(pictures)
        check(lib.spf_extractor_illustrate(self._handle, face._handle, _on_picture, user))
        counts = Counter(series for series, _, _ in pictures)
        return {
            f"{series}-{number}" if number or counts[series] > 1 else series: picture
            for series, number, picture in pictures
        }

    def _basis_and_mean(self) -> tuple[Floats, Floats]:
        basis, mean = _new_array(), _new_array()
        check(lib.spf_extractor_basis(basis, mean, self._handle))
        return _read_array(basis), _read_array(mean)

    def basis(self) -> Floats:
        """With Z = stages(image)["face"] - mean(), feature k is (basis[k] * Z).sum().

        For the two covariance methods basis[k] is one row, and it is ((basis[k] @ Z) ** 2).sum().
        """
        return self._basis_and_mean()[0]

    def mean(self) -> Floats:
        """The mean face, or zero where the method takes off none."""
        mean: Floats = self._basis_and_mean()[1][0]
        return mean
