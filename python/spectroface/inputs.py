"""Many photos at once: folders, lists and rosters."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from ._native import C, Path, c_text, check, ffi, lib, optional_text, text
from .faces import Choice, Face, detector_for, find_options, keep_face


@dataclass(slots=True)
class Sample:
    """A face with its person. `face` is None for a photo in which none was found."""

    name: str
    face: Face | None
    id: str | None = None
    path: str | None = None


Samples: TypeAlias = Path | Iterable[Path | Sample]


@contextmanager
def listed(paths: Iterable[Path], numbered: bool) -> Iterator[C]:
    """The spf_inputs that the paths stand for together."""
    inputs = ffi.new("spf_inputs *", {"options": {"numbered": numbered}})
    try:
        for path in paths:
            check(lib.spf_inputs_add(inputs, c_text(path)))
        check(lib.spf_inputs_join(inputs))
        yield inputs
    finally:
        lib.spf_inputs_clear(inputs)


def _read_sample(loaded: C) -> Sample:
    if loaded.error:
        warnings.warn(text(loaded.error), stacklevel=2)
    face = keep_face(loaded.faces.items[0]) if loaded.faces.count else None
    source = loaded.input
    return Sample(text(source.name), face, optional_text(source.id), text(source.path))


def load_samples(
    paths: Iterable[Path], find: C, threads: int, numbered: bool = False
) -> list[Sample]:
    with listed(paths, numbered) as inputs:
        count, done = inputs.count, 0
        items = ffi.new("spf_loaded[]", [{"input": inputs.items[i]} for i in range(count)])
        settings = ffi.new("spf_runtime *", {"threads": threads})
        try:
            while done < count:
                done += lib.spf_loaded_fill(items + done, count - done, count, find, settings)
            return [_read_sample(item) for item in items]
        finally:
            for i in range(count):
                lib.spf_loaded_clear(items + i)


def load(
    *paths: Path,
    cropped: bool = False,
    face: Choice = "largest",
    method: str | None = "spectroface",
    numbered: bool = False,
    threads: int = 0,
) -> list[Sample]:
    """Reads one face from each photo of folders and lists, with the detector that suits `method`.

    A photo that cannot be read gives a warning, and a sample without a face.
    """
    return load_samples(paths, find_options(detector_for(method), cropped, face), threads, numbered)


def as_samples(given: Samples, find: C, threads: int) -> list[Sample]:
    items = [given] if isinstance(given, (str, os.PathLike)) else list(given)
    paths = [item for item in items if not isinstance(item, Sample)]
    loaded = load_samples(paths, find, threads) if paths else []
    return [item for item in items if isinstance(item, Sample)] + loaded


def c_samples(samples: Sequence[Sample], kind: str = "spf_sample") -> C:
    """An array of spf_sample or spf_input, which keeps what it points to."""
    fields = [
        {"name": c_text(s.name), "id": c_text(s.id), "face": s.face._handle if s.face else ffi.NULL}
        for s in samples
    ]
    if kind == "spf_input":
        for each, sample in zip(fields, samples, strict=True):
            each["path"] = c_text(sample.path or "image")
    return ffi.gc(ffi.new(f"{kind}[]", fields), lambda _: fields)
