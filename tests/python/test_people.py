"""Enrolling and managing people."""

from datetime import datetime, timezone
from pathlib import Path

import pytest
from PIL import Image

import spectroface


def test_namesakes_stay_two_people(staff, door):
    gallery = spectroface.Gallery()
    gallery.enroll(staff / "person-001/0.jpg", name="Zoë Ray", id="101")
    gallery.enroll(staff / "person-002/0.jpg", name="Zoë Ray", id="102")
    assert [gallery.identify(photo)[0].id for photo in door[:2]] == ["101", "102"]
    assert gallery.verify(door[1], id="102") and not gallery.verify(door[1], id="101")
    with pytest.raises(spectroface.AmbiguousError, match=r"101.*102"):
        gallery.remove("Zoë Ray")
    with pytest.raises(spectroface.AmbiguousError):
        gallery.enroll(door[0], "Zoë Ray")
    with pytest.raises(TypeError, match="text"):
        gallery.remove(id=101)
    gallery.remove(gallery.people()[0])
    assert gallery.person("Zoë Ray").id == "102"


def test_managing(gallery, door):
    when = datetime(2025, 3, 31, tzinfo=timezone.utc)
    gallery.rename("person-001", to="Ann")
    gallery.set_id("Ann", to="7")
    gallery.set_consent(id="7", when=when, note="form")
    assert gallery.enroll(door[0], "Ann").status == "enrolled"
    assert gallery.enroll(door[0], "Ann").status == "unchanged"
    gallery.merge("person-002", into="Ann")
    assert gallery.person("Ann") == spectroface.Person(1, "Ann", "7", 3, when, "form")
    gallery.remove_photo(gallery.photos("Ann")[0].number)
    gallery.rebuild("spectroface")
    gallery.copy("copy.db")
    with spectroface.Gallery("copy.db", readonly=True) as copy:
        copy.check()
        assert (copy.info().method, copy.info().people, copy.info().photos) == ("spectroface", 3, 4)
        with pytest.raises(spectroface.Error, match="read"):
            copy.remove("Ann")
    with pytest.raises(spectroface.ExistsError):
        gallery.copy("copy.db")


def test_a_refused_photo_raises_and_changes_nothing(gallery, door):
    with pytest.raises(spectroface.FaceError, match="no face"):
        gallery.enroll(Image.new("L", (200, 200)), "Dee")
    with pytest.raises(spectroface.ExistsError, match="person-001"):
        gallery.enroll(door[0], "Dee")
    with pytest.raises(spectroface.ArgumentError):
        gallery.enroll(door[-1], "")
    assert gallery.info().photos == 4
    gallery.enroll(door[0], "Dee", allow_lookalikes=True)


def test_another_face_under_a_known_name_gives_a_warning(gallery, door):
    with pytest.warns(UserWarning, match='unlike the other photos of "person-001"'):
        gallery.enroll(door[-1], "person-001")


def test_many_samples_are_all_enrolled_in_order(crops, monkeypatch):
    monkeypatch.setattr(spectroface.people, "_FACES_A_CALL", 5)
    samples = spectroface.load(crops, cropped=True)
    changes = spectroface.Gallery(method="spectroface").enroll_samples(samples)
    assert [(c.status, c.path) for c in changes] == [("enrolled", s.path) for s in samples]


def test_a_roster_reports_each_row(staff):
    Path("staff.csv").write_text(f"id,name,photo\n1,Ann,{staff}/person-001/0.jpg\n2,Bob,gone.jpg\n")
    gallery = spectroface.Gallery()
    for dry_run in True, False:
        ann, bob = gallery.enroll_all("staff.csv", dry_run=dry_run)
        assert (ann.status, ann.id, bob.status) == ("enrolled", "1", "error")
        assert "gone.jpg" in str(bob.error)
        assert len(gallery.people()) == (0 if dry_run else 1)


def test_sync_does_not_empty_a_gallery_unasked(gallery, staff):
    Path("staff.csv").write_text(f"name,photo\nperson-001,{staff}/person-001/0.jpg\n")
    with pytest.warns(UserWarning, match="3 unlisted people were kept"):
        gallery.enroll_all("staff.csv", sync=True)
    assert gallery.info().people == 4


def test_opening(gallery):
    assert repr(gallery) == "<Gallery: people.db>"
    with pytest.raises(spectroface.NotFoundError, match=r"other\.db"):
        spectroface.Gallery("other.db")
    assert not Path("other.db").exists()
    with pytest.raises(spectroface.ArgumentError, match="elastic"):
        spectroface.Gallery("people.db", method="plastic")
