"""The gallery, put together from its parts."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from ._native import Path, Progress, c_text, check, lib, reporting
from .attendance import AttendanceCalls
from .images import Order, Pixels
from .people import PeopleCalls
from .search import SearchCalls
from .tracker import Event, Tracker


class Gallery(PeopleCalls, SearchCalls, AttendanceCalls):
    """Enrolled people. Each change is on disk when its call returns.

    Many threads may use one Gallery, and it may be passed to other processes.
    """

    def watch(
        self,
        source: "Path | Iterable[Pixels]",
        *,
        order: Order | None = None,
        fps: float | None = None,
        door: str | None = None,
        start: datetime | None = None,
        false_match: float | None = None,
        liveness: bool = True,
    ) -> Iterator[Event]:
        """Who arrives and leaves in a video file, a camera or a series of frames. See Tracker."""
        with Tracker(
            self, door=door, start=start, false_match=false_match, liveness=liveness
        ) as tracker:
            yield from tracker.follow(source, order=order, fps=fps)

    def rebuild(self, method: str | None = None, *, progress: Progress | None = None) -> None:
        """Derives all templates anew. A `method` becomes the gallery's own."""
        with reporting(progress):
            check(lib.spf_gallery_rebuild(self._handle, c_text(method)))

    def copy(self, path: Path) -> None:
        """Writes a consistent backup that only its owner may read. `path` must not exist."""
        check(lib.spf_gallery_copy(self._handle, c_text(path)))

    def check(self) -> None:
        """Verifies every record. DamagedError says what is wrong."""
        check(lib.spf_gallery_check(self._handle))
