"""What all the parts of a Gallery share: opening it, and saying who is meant."""

import os
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from ._native import (
    C,
    Closable,
    Path,
    c_text,
    check,
    create,
    ffi,
    instant,
    lib,
    optional_text,
    runtime,
    text,
)
from .errors import ArgumentError


@dataclass(slots=True)
class Person:
    """`number` is the gallery's own, and lasts; `id` is the site's."""

    number: int
    name: str
    id: str | None
    photos: int
    consent: datetime | None
    consent_note: str | None


Who: TypeAlias = str | Person | None  # a name; None where id= stands in its place


def read_person(person: C) -> Person:
    consent = instant(person.consent) if person.consent else None
    name, note = text(person.name), optional_text(person.consent_note)
    return Person(person.person, name, optional_text(person.id), person.photos, consent, note)


@dataclass(slots=True)
class Info:
    format: int
    method: str
    model: str | None
    cropped: bool
    people: int
    photos: int
    site_calibrated: bool


class GalleryBase(Closable):
    def __init__(
        self,
        path: Path | None = None,
        *,
        create: bool = False,
        readonly: bool = False,
        method: str | None = None,
        threads: int = 0,
    ) -> None:
        """Opens a file or a postgresql:// URI, or without either a new gallery in memory.

        `method` is one to search with in place of the gallery's own, which an empty gallery adopts.
        `threads` limits the cores that one call may use.
        """
        if create and readonly:
            raise ArgumentError("create and readonly exclude each other")
        if path == "":
            raise ArgumentError("the gallery's path is empty; leave it out for one in memory")
        self._path, self._method, self._threads = path, method, threads
        self._mode = lib.SPF_OPEN_READ if readonly else lib.SPF_OPEN_WRITE
        self._open(lib.SPF_OPEN_CREATE if create or path is None else self._mode)
        if path is not None and os.path.exists(path):
            self._path = os.path.abspath(path)

    def _open(self, mode: int) -> None:
        method = c_text(self._method)
        settings = {"mode": mode, "method": method, "runtime": runtime(self._threads)}
        options = ffi.new("spf_gallery_options *", settings)
        self._owned = create(
            "spf_gallery", lib.spf_gallery_open, lib.spf_gallery_close, c_text(self._path), options
        )

    def __getstate__(self) -> dict[str, object]:
        """Another process gets the same gallery by opening it again."""
        if self._handle and self._path is None:
            raise TypeError("a gallery in memory cannot go to another process; copy() it to a file")
        return super().__getstate__()

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._open(self._mode)

    def __repr__(self) -> str:
        handle = self._owned
        return f"<Gallery: {text(lib.spf_gallery_label(handle)) if handle else 'closed'}>"

    def _describe(self) -> C:
        info = ffi.new("spf_gallery_info *")
        check(lib.spf_gallery_describe(info, self._handle))
        return info

    def info(self) -> Info:
        info = self._describe()
        method, model = text(info.method), optional_text(info.model)
        return Info(
            info.format, method, model, info.cropped, info.people, info.photos, info.site_calibrated
        )

    def person(self, name: Who = None, *, id: str | None = None) -> Person:
        """The one person with this name or id. AmbiguousError lists namesakes."""
        if (name is None) == (id is None):
            raise ArgumentError("say who is meant by either a name or id=")
        found = ffi.new("spf_person *")
        if isinstance(name, Person):
            check(lib.spf_gallery_person(found, self._handle, name.number))
        else:
            check(lib.spf_gallery_find(found, self._handle, c_text(name), c_text(id)))
        return read_person(found)
