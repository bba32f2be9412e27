"""The tracker, and attendance."""

import dataclasses
from datetime import date, datetime, timedelta, timezone

import numpy as np
import pytest
from conftest import command
from PIL import Image

import spectroface

START = datetime(2025, 3, 31, 8, 30, tzinfo=timezone.utc)


def test_a_film_gives_the_commands_events_and_attendance(gallery, film):
    with pytest.warns(UserWarning, match="a print or a screen would pass"):
        events = list(gallery.watch(film, door="Front", start=START))
    assert [(e.kind, e.status, e.name, list(e.box), e.live) for e in events] == [
        (line["event"], line["status"], line["name"], line["box"], line["live"])
        for line in command("watch", "people.db", film)
    ]
    assert {e.name for e in events} == {"person-001", None}
    lines = gallery.attendance(date(2025, 3, 29), "2025-04-02", by="month")
    assert sum(line.days_present for line in lines) == 1
    assert [(line.period, line.name, line.seconds) for line in gallery.attendance()] == [
        (line["day"], line["name"], line["seconds"]) for line in command("attendance", "people.db")
    ]
    assert gallery.attendance()[0].first == START


def test_a_recording_needs_its_start_to_be_recorded(gallery, film):
    with pytest.raises(spectroface.ArgumentError, match="start="):
        next(gallery.watch(film, door="Front"))


def test_a_wrong_source_says_what_to_pass(gallery):
    frame = np.zeros((48, 64, 3), np.uint8)
    with pytest.raises(TypeError, match="/dev/video0"):
        next(gallery.watch(0))
    with pytest.raises(spectroface.ArgumentError, match="one frame"):
        next(gallery.watch(frame, order="bgr"))
    with pytest.raises(spectroface.ArgumentError, match="fps"):
        next(gallery.watch([frame], order="bgr", fps=-1))


def test_leaving_the_loop_still_records_the_end_of_a_visit(gallery, door):
    def frames():
        yield from [np.asarray(Image.open(door[0]))] * 51
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(gallery.watch(frames(), fps=10, door="Front", start=START, liveness=False))
    assert gallery.attendance()[0].seconds == 5


def test_watching_goes_on_when_somebody_in_view_is_removed(gallery, door):
    frame = Image.open(door[0])
    with spectroface.Tracker(gallery, door="Front", start=START, liveness=False) as tracker:
        events = [e for i in range(20) for e in tracker.feed(frame, seconds=i / 10)]
        gallery.remove("person-001")
        events += [e for i in range(20, 60) for e in tracker.feed(frame, seconds=i / 10)]
    assert [e.status for e in events] == ["match", "match", "unknown"]


def test_a_stranger_can_be_enrolled_from_their_visit(gallery, door):
    frame = Image.open(door[-1])
    with spectroface.Tracker(gallery, liveness=False) as tracker:
        (arrival,) = [e for i in range(40) for e in tracker.feed(frame, seconds=i / 10)]
        assert [track.state for track in tracker.tracks()] == ["unknown"]
        gallery.enroll(arrival.face, "Dee", id="9")
        for i in range(40, 80):
            tracker.feed(frame, seconds=i / 10)
        assert [(track.name, track.id) for track in tracker.tracks()] == [("Dee", "9")]
        gallery.close()
        with pytest.raises(spectroface.ClosedError):
            tracker.feed(frame)


def test_visits_corrections_and_the_sites_zone(gallery):
    gallery.site = dataclasses.replace(gallery.site, zone="Europe/Paris")
    gallery.record_visit("person-001", first=START, last=START + timedelta(hours=8), door="Back")
    gallery.correct("person-002", day=START, first="09:00", last="10:00", note="forgot")
    seen, corrected, absent, _ = gallery.attendance()
    assert (seen.first.isoformat(), seen.seconds) == ("2025-03-31T10:30:00+02:00", 8 * 3600)
    assert (corrected.seconds, corrected.note) == (3600, "forgot")
    assert (absent.first, absent.seconds) == (None, None)
