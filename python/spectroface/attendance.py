"""Visits, and the working hours that follow from them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from ._base import GalleryBase, Who
from ._native import (
    C,
    c_text,
    callback,
    check,
    choose,
    ffi,
    lib,
    milliseconds,
    optional_text,
    text,
)


@dataclass(slots=True)
class Attendance:
    """One person's day or month. Its times are in the site's zone, and None for somebody absent."""

    period: str  # such as "2025-03-31" or "2025-03"
    name: str
    id: str | None
    first: datetime | None
    last: datetime | None
    seconds: int | None
    days_present: int
    days_absent: int
    note: str | None  # of a correction


@dataclass(frozen=True)
class Site:
    """How a site counts; see attendance.md."""

    zone: str
    day_start: int
    night_shift: int
    keep_days: int


def _read_time(time: C) -> datetime | None:
    return datetime.fromisoformat(text(time).replace("Z", "+00:00")) if time else None


def _c_day(day: date | str | None) -> C:
    return c_text(f"{day:%Y-%m-%d}" if isinstance(day, date) else day)


def _read_line(line: C) -> Attendance:
    return Attendance(
        text(line.period),
        text(line.name),
        optional_text(line.id),
        _read_time(line.first),
        _read_time(line.last),
        line.seconds if line.first else None,
        line.present,
        line.absent,
        optional_text(line.note),
    )


@callback("spf_attendance_fn", on_error=False)
def _on_line(user: C, line: C) -> bool:
    ffi.from_handle(user).append(_read_line(line))
    return True


class AttendanceCalls(GalleryBase):
    def attendance(
        self,
        start: date | str | None = None,
        end: date | str | None = None,
        *,
        by: Literal["day", "month"] = "day",
    ) -> list[Attendance]:
        """One line for each period and person, from the day `start` to the day `end`."""
        by_month = choose("by", by, {"day": False, "month": True})
        fields = {"from": _c_day(start), "to": _c_day(end), "by_month": by_month}
        options = ffi.new("spf_attendance_options *", fields)
        lines: list[Attendance] = []
        check(lib.spf_attendance_report(self._handle, options, _on_line, ffi.new_handle(lines)))
        return lines

    def record_visit(
        self,
        name: Who = None,
        *,
        id: str | None = None,
        first: datetime,
        last: datetime | None = None,
        door: str = "",
    ) -> None:
        """Stores a visit that something other than watch() saw."""
        times = milliseconds(first), milliseconds(last or first)
        visit = ffi.new("spf_visit *", (self.person(name, id=id).number, *times))
        if door:
            check(lib.spf_name_normalise(visit.door, c_text(door)))
        check(lib.spf_gallery_record_visit(self._handle, visit))

    def correct(
        self,
        name: Who = None,
        *,
        id: str | None = None,
        day: date | str,
        first: str | None,
        last: str | None,
        note: str | None = None,
    ) -> None:
        """Replaces a day's times with ones like "08:30", or with None for an absence."""
        texts = _c_day(day), c_text(first), c_text(last), c_text(note)
        check(lib.spf_attendance_correct(self._handle, self.person(name, id=id).number, *texts))

    @property
    def site(self) -> Site:
        """To change it, assign dataclasses.replace(gallery.site, zone="Europe/Paris")."""
        site = ffi.new("spf_site *")
        check(lib.spf_gallery_site(site, self._handle))
        return Site(text(site.zone), site.day_start, site.night_shift, site.keep_days)

    @site.setter
    def site(self, site: Site) -> None:
        fields = site.zone.encode(), site.day_start, site.night_shift, site.keep_days
        check(lib.spf_attendance_configure(self._handle, ffi.new("spf_site *", fields)))
