"""Calling the C library: statuses, callbacks, texts and handles.

cffi releases the GIL around every call. C cannot pass an exception on, so a callback that raises
one makes the call fail, and check() raises it afterwards. That is also how Ctrl-C stops long work:
Python handles the signal when the progress callback runs.
"""

import math
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timezone
from typing import Any, TypeVar

from _spectroface_launch import NATIVE, announce_runtime

from . import errors
from ._ffi import ffi as ffi

C = Any  # a value of cffi's
T = TypeVar("T")
Path = str | os.PathLike[str]
Progress = Callable[[int, int], object]  # gets the work done and its total

announce_runtime()
lib = ffi.dlopen(os.path.join(NATIVE, "libspectroface_python.so"))

ERRORS: dict[int, type[errors.Error]] = {
    lib.SPF_ERR_ARGUMENT: errors.ArgumentError,
    lib.SPF_ERR_MEMORY: errors.OutOfMemoryError,
    lib.SPF_ERR_NOT_FOUND: errors.NotFoundError,
    lib.SPF_ERR_AMBIGUOUS: errors.AmbiguousError,
    lib.SPF_ERR_EXISTS: errors.ExistsError,
    lib.SPF_ERR_IO: errors.InputOutputError,
    lib.SPF_ERR_FORMAT: errors.FormatError,
    lib.SPF_ERR_DAMAGED: errors.DamagedError,
    lib.SPF_ERR_LIMIT: errors.LimitError,
    lib.SPF_ERR_FACE: errors.FaceError,
}


class _Thread(threading.local):
    raised: BaseException | None = None  # by a callback, during this thread's current call
    progress: Progress | None = None


_thread = _Thread()


def check(status: int) -> None:
    if _thread.raised:
        try:
            raise _thread.raised
        finally:
            _thread.raised = None
    if status:
        raise ERRORS.get(status, errors.Error)(text(lib.spf_last_error()))


def _keep_exception(kind: object, error: BaseException, traceback: Any) -> None:
    _thread.raised = _thread.raised or error.with_traceback(traceback)


def callback(kind: str, on_error: object = None) -> Callable[[Callable[..., object]], C]:
    """Makes a function one that C can call, on the thread that called C."""
    return lambda function: ffi.callback(kind, function, on_error, _keep_exception)


@callback("spf_progress_fn", on_error=False)
def _on_progress(user: C, done: int, total: int) -> bool:
    if _thread.progress and not _thread.raised:
        _thread.progress(done, total)
    return not _thread.raised


@contextmanager
def reporting(progress: Progress | None) -> Iterator[None]:
    """Sends this thread's progress there meanwhile."""
    earlier, _thread.progress = _thread.progress, progress
    try:
        yield
    finally:
        _thread.progress = earlier


def runtime(threads: int) -> dict[str, C]:
    return {"threads": threads, "progress": _on_progress}


def text(value: C) -> str:
    data: bytes = ffi.string(value)
    return data.decode("utf-8", "surrogateescape")


def word(name: C) -> Any:
    """One of an enumeration's names, which callers type as a Literal."""
    return text(name)


def optional_text(value: C) -> str | None:
    """None for NULL and for an empty text."""
    return text(value) or None if value else None


def c_text(value: Path | None) -> C:
    """A text or path for C, or NULL. A struct that points to it does not keep it alive."""
    if value is None:
        return ffi.NULL
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(f"names, ids and paths are text, not {type(value).__name__} like {value!r}")
    data = (
        value.encode("utf-8", "surrogateescape") if isinstance(value, str) else os.fsencode(value)
    )
    if b"\0" in data:
        raise errors.ArgumentError(f"{value!r} holds a NUL character")
    return ffi.new("char[]", data)


def c_rate(false_match: float | None) -> float:
    """The library takes 0 for its default, which is not what a caller who passes 0 means."""
    if false_match == 0:
        raise errors.ArgumentError("false_match must be above 0, or None for the default")
    return false_match or 0


def optional_number(value: float) -> float | None:
    return None if math.isnan(value) else value


def milliseconds(when: datetime) -> int:
    """Since 1970. A time without a zone is this machine's, as everywhere in Python."""
    return round(when.timestamp() * 1000)


def instant(milliseconds: float) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, timezone.utc)


def choose(what: str, word: object, choices: Mapping[Any, T]) -> T:
    if word not in choices:
        raise errors.ArgumentError(
            f"{what} is one of {', '.join(map(repr, choices))}, not {word!r}"
        )
    return choices[word]


def create(kind: str, make: C, release: C, *arguments: C) -> C:
    """Calls make(&out, ...). What that delivers is released when it is no longer referred to."""
    out = ffi.new(f"{kind} **")
    status = make(out, *arguments)
    made = ffi.gc(out[0], release)
    check(status)
    return made


def listing(kind: str, make: C, release: C, read: Callable[[C], T], *arguments: C) -> list[T]:
    """Calls make(&out, &count, ...), and reads each item."""
    count = ffi.new("size_t *")
    items = create(kind, make, release, count, *arguments)
    return [read(items[i]) for i in range(count[0])]


class Owner:
    """Holds an object of the library's. That stays behind when its owner is pickled."""

    _owned: C = None
    _gone = "came from another process, where its data stayed"

    @property
    def _handle(self) -> C:
        handle = self._owned
        if handle is None:
            raise errors.ClosedError(f"this {type(self).__name__} {self._gone}")
        return handle

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_owned": None}


Self = TypeVar("Self", bound="Closable")


class Closable(Owner):
    """A call that is under way on another thread keeps the library's object alive past close()."""

    _gone = "is closed"

    def close(self) -> None:
        self._owned = None

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
