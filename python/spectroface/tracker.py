"""Faces in video: who arrives and who leaves."""

import logging
import os
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ._base import GalleryBase
from ._native import (
    C,
    Closable,
    Path,
    c_rate,
    c_text,
    callback,
    check,
    create,
    ffi,
    instant,
    lib,
    milliseconds,
    optional_number,
    optional_text,
    text,
    word,
)
from .errors import ArgumentError, NotFoundError
from .faces import Box, Face, keep_face, read_box
from .images import Order, Pixels, view

_LIVE = {lib.SPF_LIVE_UNCHECKED: None, lib.SPF_LIVE_YES: True, lib.SPF_LIVE_NO: False}
_log = logging.getLogger("spectroface")


@dataclass(slots=True)
class Event:
    """Each visit has one arrival and later one leave. Only "match" says who somebody is."""

    kind: Literal["arrive", "leave"]
    status: Literal["match", "unknown", "nearest", "spoof"]
    name: str | None
    id: str | None
    visit: int
    seconds: float  # into the video, when they were first or last seen
    time: datetime | None
    duration: float
    box: Box
    live: bool | None  # None where it could not be checked
    stranger_rate: float | None
    face: Face | None = field(repr=False)  # of somebody unknown, who might be enrolled with it


@dataclass(slots=True)
class Track:
    """A face in the latest frame, for drawing over it."""

    track: int
    state: Literal["checking", "named", "unknown", "spoof"]
    name: str | None
    id: str | None
    box: Box
    advice: str | None  # such as "come_closer"


def _read_event(event: C) -> Event:
    return Event(
        "arrive" if event.kind == lib.SPF_ARRIVE else "leave",
        word(lib.spf_event_status(event)),
        optional_text(event.person.name),
        optional_text(event.person.id),
        event.visit,
        event.moment.seconds,
        instant(event.moment.stamp / 1000) if event.moment.stamp else None,
        event.duration,
        read_box(event.box),
        _LIVE[event.live],
        optional_number(event.stranger_rate),
        keep_face(event.face) if event.face else None,
    )


def _read_track(track: C) -> Track:
    who = optional_text(track.person.name), optional_text(track.person.id)
    advice = text(lib.spf_advice_name(track.advice)) if track.advice else None
    state = word(lib.spf_track_state_name(track.state))
    return Track(track.track, state, *who, read_box(track.box), advice)


@callback("spf_event_fn")
def _on_event(user: C, event: C) -> None:
    ffi.from_handle(user).append((_read_event(event), ffi.new("spf_event *", event[0])))


@callback("spf_idle_fn", on_error=False)
def _on_idle(user: C, seconds: float) -> bool:
    """Lets Python handle Ctrl-C while a camera sends nothing."""
    return True


@callback("spf_notice_fn")
def _on_notice(user: C, working: bool, message: C) -> None:
    _log.warning("%s", text(message))


class Tracker(Closable):
    """Follows faces from frame to frame, and the gallery's changes meanwhile.

    With `door`, members' visits are recorded for attendance. `start` is when a recording began.
    `false_match` is the share of strangers' visits that may get a name.
    """

    def __init__(
        self,
        gallery: GalleryBase,
        *,
        door: str | None = None,
        start: datetime | None = None,
        false_match: float | None = None,
        liveness: bool = True,
    ) -> None:
        self._gallery, self._door = gallery, door
        self._start = milliseconds(start) * 1000 if start else 0
        self._frames, self._began = 0, time.monotonic()
        self._lock, self._warned = threading.Lock(), not liveness
        self._pending: list[tuple[Event, C]] = []
        options = ffi.new("spf_tracker_options *", lib.spf_tracker_defaults())
        options.find.cropped = gallery.info().cropped
        options.false_match, options.skip_liveness = c_rate(false_match), not liveness
        arguments = gallery._handle, options, _on_event, ffi.new_handle(self._pending)

        def release(tracker: C, _kept: object = arguments) -> None:
            lib.spf_tracker_free(tracker)

        self._owned = create("spf_tracker", lib.spf_tracker_create, release, *arguments)

    def _advance(self, step: Callable[[C], int]) -> list[Event]:
        """Runs a call on the tracker, and hands over the events so far."""
        with self._lock:
            tracker, gallery = self._handle, self._gallery._handle
            check(step(tracker))
            if not self._warned and (gap := lib.spf_tracker_liveness_gap(tracker)):
                self._warned = True
                warnings.warn(f"a print or a screen would pass: {text(gap)}", stacklevel=3)
            pending = self._pending.copy()
            self._pending.clear()
        if self._door is not None:
            for _, event in pending:
                with suppress(NotFoundError):  # somebody who was just removed has no visits
                    check(lib.spf_gallery_record_event(gallery, c_text(self._door), event))
        return [event for event, _ in pending]

    def _need_time_of_day(self, known: bool) -> None:
        if self._door is not None and not known:
            raise ArgumentError("to record a recording's visits, say when it began with start=")

    def feed(
        self, frame: Pixels, *, order: Order | None = None, seconds: float | None = None
    ) -> list[Event]:
        """Takes the next frame, and gives what has become known.

        `seconds` is its place in a recording. Without it, the frame was taken just now.
        """
        image, _array = view(frame, order)
        if seconds is None:
            seconds, stamp = time.monotonic() - self._began, time.time_ns() // 1000
        else:
            stamp = self._start and self._start + round(seconds * 1e6)
        self._need_time_of_day(stamp != 0)
        moment, self._frames = (seconds, self._frames, stamp), self._frames + 1
        return self._advance(lambda tracker: lib.spf_tracker_feed(tracker, image, moment))

    def _read(self, source: Path) -> Iterator[Event]:
        options = ffi.new("spf_video_options *", lib.spf_video_defaults())
        options.idle, options.notice, options.start = _on_idle, _on_notice, self._start
        video = create(
            "spf_video", lib.spf_video_open_with, lib.spf_video_close, c_text(source), options
        )
        with video:
            self._need_time_of_day(self._start != 0 or lib.spf_video_describe(video).live)
            frame = ffi.new("spf_video_frame *")
            while True:
                yield from self._advance(lambda tracker: lib.spf_video_track(frame, video, tracker))
                if not frame.image.pixels:
                    return

    def follow(
        self,
        source: "Path | Iterable[Pixels]",
        *,
        order: Order | None = None,
        fps: float | None = None,
    ) -> Iterator[Event]:
        """Feeds all of a file, a camera like /dev/video0 or rtsp://..., or a series of frames.

        Frames count as live unless `fps` says how many a second were recorded.
        """
        if isinstance(source, (str, os.PathLike)):
            yield from self._read(source)
        elif not isinstance(source, Iterable):
            raise TypeError(
                'a source is a file, a camera like "/dev/video0" or a series of frames, not '
                f"{source!r}"
            )
        elif getattr(source, "shape", ())[2:] in ((1,), (3,), (4,)):
            raise ArgumentError("that is one frame; pass a series of them, or feed() a Tracker")
        elif fps is not None and not fps > 0:
            raise ArgumentError(f"fps must be above 0, not {fps}")
        else:
            for number, frame in enumerate(source):
                yield from self.feed(frame, order=order, seconds=number / fps if fps else None)
        yield from self.finish()

    def tracks(self) -> list[Track]:
        tracks = ffi.new("spf_track_info[]", lib.SPF_MAX_TRACKS)
        with self._lock:
            count = lib.spf_tracker_tracks(tracks, len(tracks), self._handle)
        return [_read_track(track) for track in tracks[0:count]]

    def finish(self) -> list[Event]:
        """Ends all visits. close() does so too, and records them, but gives no events."""
        return self._advance(lib.spf_tracker_finish)

    def close(self) -> None:
        try:
            if self._owned and self._gallery._owned:
                self.finish()
        finally:
            super().close()
