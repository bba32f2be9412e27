"""People, rosters and reports through the API, which agrees with the command line."""

import csv
import io

from harness import spectroface


def test_people_are_added_changed_and_erased(server, admin, photo):
    ann = admin.post("people", json={"name": " Annika ", "id": "007", "consent": True}).json()
    path = f"people/{ann['person']}"
    assert (ann["name"], ann["id"], ann["photos"]) == ("Annika", "007", [])
    number = admin.upload(f"{path}/photos", photo(1))["photo"]
    changed = admin.patch(path, json={"name": "Annika Lee", "id": None, "consent": True}).json()
    assert changed == ann | {"name": "Annika Lee", "id": None, "photos": [number]}
    assert admin.get("people").json() == {"people": [changed]}
    assert admin.patch(path, json={"consent": False}).json()["consent"] is None
    admin.get(f"photos/{number}")
    admin.delete(f"photos/{number}")
    assert admin.get(path).json()["photos"] == []
    admin.delete(path)
    admin.get(path, status=404)
    assert b"Annika" not in server.gallery.read_bytes()


def test_wrong_bodies_change_nothing(admin, staff):
    before = admin.get("people").json()
    for body in [{"id": 7}, {"name": ""}, {"name": "A\nB", "id": "9"}, {"nmae": "X"}, [], "x"]:
        admin.patch("people/1", json=body, status=400)
    admin.patch("people/1", data=b"\xff{", status=400)
    admin.patch("people/1", json={"id": "02"}, status=409)
    admin.post("people", json={"name": "Ann"}, status=409)
    admin.get("people/one", status=404)
    assert admin.get("people").json() == before


def test_somebody_elses_face_needs_saying_so(admin, staff, photo):
    dee = admin.post("people", json={"name": "Dee"}).json()["person"]
    assert "Ann" in admin.upload(f"people/{dee}/photos", photo(1), status=409)["message"]
    admin.upload(f"people/{dee}/photos?allow_lookalikes=true", photo(1))


def test_identify_answers_as_the_command_does(server, admin, staff, photo):
    for probe in (photo(1, 1), photo(7)):
        (row,) = spectroface("identify", server.gallery, probe)
        assert admin.upload("identify", probe) == {"faces": [row | {"file": probe.name}]}


def import_roster(admin, text, photos, **parameters):
    files = [("file", ("staff.csv", text))]
    files += [("file", (name, path.read_bytes())) for name, path in photos.items()]
    answer = admin.post("roster", files=files, params=parameters).json()
    return [(change["status"], change["id"]) for change in answer["changes"]]


def test_a_roster_is_previewed_imported_and_synchronised(admin, photo):
    roster = "Employee No;Name\n01;Ann\n02;Bob\n03;Cy\n"
    photos = {f"0{person}.jpg": photo(person) for person in (1, 2, 3)}
    planned = import_roster(admin, roster, photos, dry_run="true")
    assert admin.get("people").json() == {"people": []}
    assert import_roster(admin, roster, photos) == planned
    assert planned == [("enrolled", "01"), ("enrolled", "02"), ("enrolled", "03")]

    shorter = "Employee No;Name\n01;Ann Lee\n"
    assert import_roster(admin, shorter, photos, sync="true") == [("renamed", "01")]
    changes = import_roster(admin, shorter, photos, sync="true", confirm_removals=2)
    assert changes == [("unchanged", "01"), ("removed", "02"), ("removed", "03")]


def test_a_roster_cannot_name_a_file_on_the_server(admin, photo):
    roster = f"name,photo\nAnn,{photo(1)}\nBob,bob.jpg\n"
    assert import_roster(admin, roster, {"bob.jpg": photo(2)}) == [
        ("error", None),
        ("enrolled", None),
    ]


def test_reports_agree_with_the_command_and_keep_names_as_text(server, admin):
    site = {"zone": "Europe/Paris", "day_start": 0, "night_shift": 13, "keep_days": 0}
    admin.put("site", json=site | {"zone": "Paris"}, status=400)
    admin.put("site", json=site | {"keep_days": 2**32 + 1}, status=400)
    assert admin.put("site", json=site).json() == admin.get("site").json() == site
    for name in ['=1+1,"Zoë"', "Bob"]:
        admin.post("people", json={"name": name})
    correction = {"person": 1, "day": "2025-03-29", "first": "22:00", "last": "06:00"}
    admin.post("corrections", json=correction | {"note": "Kiosk was off"})

    for by in ("day", "month"):
        lines = admin.get(f"attendance?by={by}").json()["attendance"]
        assert lines == spectroface("attendance", server.gallery, "--by", by)
        assert [line["seconds"] for line in lines] == [7 * 3600, None]
    text = admin.get("attendance?format=csv").content.decode("utf-8-sig")
    row = next(csv.DictReader(io.StringIO(text)))
    assert (row["name"], row["note"]) == ('\'=1+1,"Zoë"', "Kiosk was off (key 1)")
    assert len(admin.get("visits?from=2025-03-29&to=2025-03-29").json()["visits"]) == 1
    assert admin.get("visits?from=2025-03-30").json()["visits"] == []
    admin.get("attendance?from=2025-02-30", status=400)
    admin.get("attendance?from=1990-01-01&to=2025-01-01", status=413)
