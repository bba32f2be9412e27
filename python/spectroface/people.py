"""Enrolling and managing people."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ._base import GalleryBase, Person, Who, read_person
from ._native import (
    ERRORS,
    C,
    Path,
    Progress,
    c_text,
    callback,
    check,
    create,
    ffi,
    lib,
    listing,
    milliseconds,
    optional_text,
    reporting,
    runtime,
    text,
    word,
)
from .errors import ArgumentError, FaceError
from .faces import Choice, Face, Image, find_face, find_options, keep_face, label_of
from .images import Order
from .inputs import Sample, c_samples, listed

_FACES_A_CALL = 128  # Ctrl-C waits for a call's end


@dataclass(slots=True)
class Change:
    """What became of one photo, or of somebody whom a roster no longer lists."""

    status: Literal["enrolled", "unchanged", "renamed", "removed", "refused", "no_face", "error"]
    path: str | None
    name: str | None
    id: str | None
    photo: int | None
    warning: str | None
    error: Exception | None


@dataclass(slots=True)
class Photo:
    number: int
    name: str
    id: str | None
    source: str | None


def _read_photo(photo: C) -> Photo:
    return Photo(
        photo.photo, text(photo.name), optional_text(photo.id), optional_text(photo.source)
    )


def _read_change(change: C) -> Change:
    return Change(
        word(lib.spf_outcome_name(change.outcome)),
        text(change.input.path) if change.input else None,
        optional_text(change.name),
        optional_text(change.id),
        change.photo or None,
        optional_text(change.warning),
        ERRORS.get(change.status, FaceError)(text(change.error)) if change.error else None,
    )


@callback("spf_status(void *, spf_change *, size_t)", on_error=lib.SPF_ERR_CANCELLED)
def _on_changes(user: C, changes: C, count: int) -> C:
    ffi.from_handle(user).extend(_read_change(changes[i]) for i in range(count))
    return lib.SPF_OK


class PeopleCalls(GalleryBase):
    def _enrolling(self, cropped: bool | None, face: Choice) -> C:
        """Unlike a search, this loads nobody's templates."""
        info = self._describe()
        cropped = info.cropped if cropped is None else cropped
        return find_options(info.detector, cropped, face, upright=True)

    def _import(self, inputs: C, find: C, **settings: bool) -> list[Change]:
        changes: list[Change] = []
        user = ffi.new_handle(changes)
        method, totals = c_text(self._method), ffi.new("spf_import_totals *")
        fields = {"find": find[0], "runtime": runtime(self._threads), "method": method}
        fields |= {"report": _on_changes, "user": user, **settings}
        check(lib.spf_import(totals, self._handle, inputs, ffi.new("spf_import_options *", fields)))
        if totals.spared:
            reason = "an input failed" if totals.failed else "they are so many; remove() them"
            warnings.warn(f"{totals.spared} unlisted people were kept, as {reason}", stacklevel=3)
        return changes

    def enroll(
        self,
        image: Image,
        name: str,
        *,
        id: str | None = None,
        order: Order | None = None,
        face: Choice = "dominant",
        cropped: bool | None = None,
        allow_lookalikes: bool = False,
    ) -> Change:
        """Enrols one photo of a person, new or known. A known id with a new name is a rename.

        FaceError says why a photo is refused, and ExistsError whose face it seems to be.
        """
        if name is None:
            raise TypeError("a name is text, not None")
        found = find_face(image, order, self._enrolling(cropped, face))
        sample = Sample(name, found, id, label_of(image))
        (change,) = self.enroll_samples([sample], allow_lookalikes=allow_lookalikes)
        if change.error:
            raise change.error
        if change.warning:
            warnings.warn(f"{change.path}: {change.warning}", stacklevel=2)
        return change

    def enroll_samples(
        self, samples: Iterable[Sample], *, allow_lookalikes: bool = False
    ) -> list[Change]:
        """Enrols many faces at once. One that is refused does not stop the others."""
        usable = [sample for sample in samples if sample.face]
        find, changes = self._enrolling(None, "dominant"), []
        for first in range(0, len(usable), _FACES_A_CALL):
            some = usable[first : first + _FACES_A_CALL]
            items = c_samples(some, "spf_input")
            inputs = ffi.new("spf_inputs *", {"items": items, "count": len(some)})
            changes += self._import(inputs, find, allow_lookalikes=allow_lookalikes)
        return changes

    def enroll_all(
        self,
        *paths: Path,
        face: Choice = "dominant",
        cropped: bool | None = None,
        numbered: bool = False,
        sync: bool = False,
        dry_run: bool = False,
        allow_lookalikes: bool = False,
        progress: Progress | None = None,
    ) -> list[Change]:
        """Enrols photos, folders and rosters as the command does. See each Change for failures."""
        if not paths:
            raise ArgumentError("name at least one photo, folder or roster")
        find = self._enrolling(cropped, face)
        with listed(paths, numbered) as inputs, reporting(progress):
            return self._import(
                inputs, find, sync=sync, dry_run=dry_run, allow_lookalikes=allow_lookalikes
            )

    def people(self) -> list[Person]:
        """Everybody, in order of enrolment."""
        calls = lib.spf_gallery_people, lib.spf_people_free
        return listing("spf_person", *calls, read_person, self._handle, 0, 0)

    def photos(self, name: Who = None, *, id: str | None = None) -> list[Photo]:
        calls = lib.spf_gallery_photos, lib.spf_photo_list_free
        person = self.person(name, id=id).number
        return listing("spf_photo_info", *calls, _read_photo, self._handle, person)

    def face(self, photo: int) -> Face:
        """The face that is stored for a photo's number."""
        calls = lib.spf_gallery_face, lib.spf_face_free
        return keep_face(create("spf_face", *calls, self._handle, photo))

    def rename(self, name: Who = None, *, id: str | None = None, to: str) -> None:
        check(lib.spf_gallery_set_name(self._handle, self.person(name, id=id).number, c_text(to)))

    def set_id(self, name: Who = None, *, id: str | None = None, to: str | None) -> None:
        check(lib.spf_gallery_set_id(self._handle, self.person(name, id=id).number, c_text(to)))

    def set_consent(
        self, name: Who = None, *, id: str | None = None, when: datetime, note: str | None = None
    ) -> None:
        person = self.person(name, id=id).number
        check(lib.spf_gallery_set_consent(self._handle, person, milliseconds(when), c_text(note)))

    def merge(self, name: Who = None, *, id: str | None = None, into: str | Person) -> None:
        """Gives a person's photos and visits to another, and erases the first."""
        first, other = self.person(name, id=id), self.person(into)
        check(lib.spf_gallery_merge(self._handle, first.number, other.number))

    def remove(self, name: Who = None, *, id: str | None = None) -> None:
        """Erases a person, with their photos and visits."""
        check(lib.spf_gallery_remove_person(self._handle, self.person(name, id=id).number))

    def remove_photo(self, photo: int) -> None:
        check(lib.spf_gallery_remove_photo(self._handle, photo))
