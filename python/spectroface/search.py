"""Asking who a face is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from ._base import GalleryBase, Who
from ._native import C, c_rate, c_text, check, ffi, lib, optional_number, optional_text, text, word
from .errors import ArgumentError
from .faces import (
    Box,
    Choice,
    Face,
    Image,
    detector_for,
    find_face,
    find_faces,
    find_options,
    read_box,
    search_image,
)
from .images import Order


@dataclass(slots=True)
class Candidate:
    name: str
    id: str | None
    score: float  # higher is more alike
    person: int
    photo: int  # the person's that fits best


@dataclass(slots=True)
class Answer:
    """Only "match" says who somebody is, and only a match is true in an `if`."""

    status: Literal["match", "unknown", "nearest", "no_face"]
    name: str | None = None
    id: str | None = None
    score: float | None = None
    stranger_rate: float | None = None  # how often a stranger would score this high
    box: Box | None = None
    reason: str | None = None  # for "unknown"
    candidates: list[Candidate] = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self.status == "match"


@dataclass(slots=True)
class Region:
    """A part of the explained face, in the pixels of its image."""

    x: float
    y: float
    width: float
    height: float
    candidate: int | None  # whom it favours, as an index into the answer's candidates
    strength: float  # 0 to 1
    label: str | None


@dataclass(slots=True)
class Explanation:
    answer: Answer
    face: Face
    regions: list[Region] = field(repr=False)


_VERDICTS = [word(lib.spf_verdict_name(v)) for v in range(lib.SPF_NEAREST + 1)]


def _read_candidate(c: C) -> Candidate:
    return Candidate(text(c.name), text(c.id) or None, c.score, c.person, c.photo)


def _read_answer(answer: C, box: Box) -> Answer:
    candidates = [_read_candidate(answer.candidates[i]) for i in range(answer.count)]
    status = _VERDICTS[answer.verdict]
    named = candidates[0] if status != "unknown" else None
    return Answer(
        status,
        named.name or None if named else None,
        named.id if named else None,
        candidates[0].score if candidates else None,
        optional_number(answer.stranger_rate),
        box,
        text(lib.spf_reason_name(answer.reason)) if answer.reason else None,
        candidates,
    )


def _read_region(r: C) -> Region:
    candidate = r.candidate if r.candidate >= 0 else None
    return Region(r.x, r.y, r.width, r.height, candidate, r.strength, optional_text(r.label))


@lru_cache
def _search_options(false_match: float | None, top: int = 3, closed_set: bool = False) -> C:
    if top < 1:
        raise ArgumentError(f"top must be 1 or more, not {top}")
    return ffi.new("spf_search_options *", (top, bool(closed_set), c_rate(false_match)))


def _options_for(
    finder: tuple[int, bool], cropped: bool | None, face: Choice, min_size: int = 0
) -> C:
    """With `cropped` None, images are taken as the gallery's first photo was."""
    return find_options(finder[0], finder[1] if cropped is None else cropped, face, min_size)


def _ask(call: Callable[..., int], face: Face, *arguments: C) -> Answer:
    answer = ffi.new("spf_answer *")
    try:
        check(call(answer, *arguments))
        return _read_answer(answer, face.box)
    finally:
        lib.spf_answers_clear(answer, 1)


def compare(
    image: Image,
    other: Image,
    *,
    order: Order | None = None,
    face: Choice = "dominant",
    cropped: bool = False,
    method: str | None = None,
    false_match: float | None = None,
) -> Answer:
    """Are two photos of one person? `false_match` is the share of other pairs that may pass."""
    find = find_options(detector_for(method), cropped, face)
    first, second = find_faces(image, order, find), find_faces(other, order, find)
    if not first or not second:
        return Answer("no_face")
    faces, options = (first[0]._handle, second[0]._handle), _search_options(false_match)
    return _ask(lib.spf_compare, first[0], c_text(method), *faces, options)


class SearchCalls(GalleryBase):
    _finder: tuple[int, bool] | None = None  # the gallery's detector, and whether it is of crops

    def _poll(self) -> tuple[int, bool]:
        state = ffi.new("spf_gallery_state *")
        check(lib.spf_gallery_poll(state, self._handle))
        self._finder = finder = state.detector, state.cropped
        return finder

    def _find_options(self, cropped: bool | None, face: Choice) -> C:
        return _options_for(self._poll(), cropped, face)

    def identify(
        self,
        image: Image,
        *,
        order: Order | None = None,
        face: Choice = "all",
        cropped: bool | None = None,
        min_size: int = 0,
        top: int = 3,
        closed_set: bool = False,
        false_match: float | None = None,
    ) -> list[Answer]:
        """One answer for each face, largest first.

        `false_match` is the share of strangers' photos that may get a name. For video use watch():
        identifying every frame would give a stranger many tries.
        """
        options = _search_options(false_match, top, closed_set)
        if isinstance(image, Face):
            return self._identify([image._handle], 1, options)
        # Polling costs next to nothing just before a search, which reads the same pages. So the
        # faces are found as they were last time, and again in the rare case of a change.
        while True:
            found, finder = ffi.new("spf_faces *"), self._finder or self._poll()
            try:
                find = _options_for(finder, cropped, face, min_size)
                check(search_image(found, image, order, find))
                if self._poll() == finder:
                    return self._identify(found.items, found.count, options)
            finally:
                lib.spf_faces_clear(found)

    def _identify(self, faces: C, count: int, options: C) -> list[Answer]:
        answers = ffi.new("spf_answer[]", count)
        try:
            check(lib.spf_gallery_identify(answers, self._handle, faces, count, options))
            if count > 1:
                lib.spf_answers_exclude_twins(answers, count)
            return [
                _read_answer(answers[i], read_box(lib.spf_face_box(faces[i]))) for i in range(count)
            ]
        finally:
            lib.spf_answers_clear(answers, count)

    def verify(
        self,
        image: Image,
        name: Who = None,
        *,
        id: str | None = None,
        order: Order | None = None,
        face: Choice = "dominant",
        cropped: bool | None = None,
        false_match: float | None = None,
    ) -> Answer:
        """Is the photo of this person? There is no liveness check: a printed photo passes."""
        person = self.person(name, id=id).number
        for found in find_faces(image, order, self._find_options(cropped, face)):
            arguments = self._handle, person, found._handle, _search_options(false_match)
            return _ask(lib.spf_gallery_verify_person, found, *arguments)
        return Answer("no_face")

    def explain(
        self,
        image: Image,
        *,
        order: Order | None = None,
        face: Choice = "largest",
        cropped: bool | None = None,
        top: int = 3,
        false_match: float | None = None,
    ) -> Explanation:
        """Identifies one face, and tells which of its parts spoke for which candidate."""
        found = find_face(image, order, self._find_options(cropped, face))
        out, options = ffi.new("spf_explanation *"), _search_options(false_match, top)
        try:
            check(lib.spf_gallery_explain(out, self._handle, found._handle, options))
            regions = [_read_region(out.regions[i]) for i in range(out.count)]
            return Explanation(_read_answer(out.answer, found.box), found, regions)
        finally:
            lib.spf_answers_clear(ffi.addressof(out, "answer"), 1)
