"""CompreFace's API, through its own SDK and as Double Take calls it."""

import base64
import io

import pytest
from compreface import CompreFace
from PIL import Image
from urllib3 import encode_multipart_formdata


@pytest.fixture
def sdk(server):
    return CompreFace("http://127.0.0.1", str(server.port))


def jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95)
    return file.getvalue()


def side_by_side(*photos):
    group = Image.new("L", (320 * len(photos), 240))
    for place, path in enumerate(photos):
        group.paste(Image.open(path), (320 * place, 0))
    return jpeg(group)


def test_the_sdk_manages_subjects_and_examples(sdk, server, photo):
    service = sdk.init_face_recognition(server.client("client").key)
    subjects, faces = service.get_subjects(), service.get_face_collection()
    assert subjects.add("Ann Lee") == {"subject": "Ann Lee"}
    assert subjects.add("Ann Lee")["code"] == 43
    ann = faces.add(str(photo(1)), "Ann Lee")
    faces.add(str(photo(2)), "Bob", {"det_prob_threshold": 0.8})
    assert subjects.update("Bob", "Zoë Ray") == {"updated": True}
    assert subjects.list() == {"subjects": ["Ann Lee", "Zoë Ray"]}
    assert [face["subject"] for face in faces.list()["faces"]] == ["Ann Lee", "Zoë Ray"]
    assert faces.delete(ann["image_id"]) == ann
    assert faces.delete_all("Zoë Ray") == {"deleted": 1}
    assert subjects.list() == {"subjects": ["Ann Lee", "Zoë Ray"]}
    assert subjects.delete("Ann Lee") == {"subject": "Ann Lee"}
    assert subjects.delete("Ann Lee")["code"] == 42
    assert subjects.delete_all() == {"deleted": 1}


def test_the_sdk_recognises_verifies_and_detects(sdk, admin, staff, photo):
    service = sdk.init_face_recognition(admin.key)
    options = {"limit": 0, "det_prob_threshold": 0.8, "prediction_count": 3, "status": True}
    answer = service.recognize(str(photo(2, 1)), options)
    ((subject,),) = [face["subjects"] for face in answer["result"]]
    assert subject["subject"] == "Bob" and subject["similarity"] >= 0.99
    assert answer["plugins_versions"] and answer["result"][0]["execution_time"]

    faces = service.get_face_collection()
    ann = faces.list()["faces"][0]["image_id"]
    assert faces.verify(str(photo(1, 1)), ann)["result"][0]["similarity"] > 0.99
    assert faces.verify(str(photo(2, 1)), ann)["result"][0]["similarity"] < 0.5

    verification = sdk.init_face_verification(admin.key)
    for other, same in [(photo(5, 1), True), (photo(6, 1), False)]:
        (result,) = verification.verify(str(photo(5)), str(other))["result"]
        assert (result["face_matches"][0]["similarity"] > 0.5) == same

    (found,) = sdk.init_face_detection(admin.key).detect(str(photo(6)))["result"]
    assert found["box"]["x_min"] < 160 < found["box"]["x_max"] and "subjects" not in found


def test_double_take_trains_recognises_and_untrains(admin, photo):
    def send(path, file, **parameters):  # in chunks, with no length
        body, kind = encode_multipart_formdata({"file": ("a.jpg", file.read_bytes())})
        chunks = (body[start : start + 999] for start in range(0, len(body), 999))
        return admin.post(path, chunks, params=parameters, headers={"content-type": kind}).json()

    def subjects():
        answer = send("recognition/recognize", photo(1, 1), det_prob_threshold=0.8, face_plugins="")
        return [one["subject"] for one in answer["result"][0]["subjects"]]

    send("recognition/faces", photo(1), subject="ann lee")
    assert subjects() == ["ann lee"]
    admin.delete("recognition/faces", params={"subject": "ann lee"})
    assert subjects() == []


def test_a_stranger_gets_no_subject(admin, staff, photo):
    group = side_by_side(photo(7), photo(1, 1))
    faces = admin.post("recognition/recognize?prediction_count=5", group).json()["result"]
    faces.sort(key=lambda face: face["box"]["x_min"])
    assert [[one["id"] for one in face["subjects"]] for face in faces] == [[], ["01"]]
    assert len(admin.post("detection/detect?limit=1", group).json()["result"]) == 1


def test_an_empty_gallery_names_nobody(admin, photo):
    assert admin.upload("recognition/recognize", photo(1))["result"][0]["subjects"] == []


def test_failures_have_the_codes_that_clients_test_for(admin, photo):
    def code(path, **options):
        return admin.post(path, status=400, **options).json()["code"]

    blank = jpeg(Image.new("L", (320, 240), 128))
    assert code("recognition/recognize?det_prob_threshold=0.8", files={"file": blank}) == 28
    assert code("recognition/recognize", files={"file": b"not a photo"}) == 21
    assert code("recognition/recognize", files={"file": photo(1).read_bytes()[:2000]}) == 21
    assert code("recognition/recognize", files={"other": blank}) == 34
    assert code("recognition/faces", files={"file": blank}) == 33
    assert code("recognition/faces?subject=Ann", data=side_by_side(photo(1), photo(1))) == 31
    assert admin.get("recognition/subjects/").json() == {"subjects": []}


@pytest.mark.parametrize("plugins", ["age", "landmarks,gender", "mask", "calculator"])
def test_inferences_about_a_person_are_refused(admin, photo, plugins):
    answer = admin.upload(f"detection/detect?face_plugins={plugins}", photo(1), status=400)
    assert "refused" in answer["message"]


def test_photos_may_come_in_base64(admin, photo):
    def encoded(path):
        return base64.b64encode(path.read_bytes()).decode()

    admin.post("recognition/faces?subject=Ann", json={"file": encoded(photo(1))})
    pair = {"source_image": encoded(photo(1)), "target_image": encoded(photo(1, 1))}
    (result,) = admin.post("verification/verify?status=true", json=pair).json()["result"]
    assert result["face_matches"][0]["match"]


def test_examples_are_paged_shown_and_deleted(admin, staff, photo):
    page = admin.get("recognition/faces?page=1&size=2").json()
    assert (page["total_pages"], page["total_elements"]) == (2, 3)
    ((cy, name),) = [(face["image_id"], face["subject"]) for face in page["faces"]]
    assert name == "Cy"
    picture = admin.get(f"recognition/faces/{cy}/img").content
    assert Image.open(io.BytesIO(picture)).format == "JPEG"
    static = admin.get(f"static/{admin.key}/images/{cy}", headers={"x-api-key": None})
    assert static.content == picture
    assert admin.upload(f"recognition/faces/{cy}/verify", photo(3, 1))["result"][0]["match"]
    assert admin.post("recognition/faces/delete", json=[cy, "other"]).json() == page["faces"]
    admin.delete(f"recognition/faces/{cy}", status=404)
    admin.delete("recognition/faces/", status=404)
    assert admin.delete("recognition/faces?subject=Nobody").json() == {"deleted": 0}
    assert admin.delete("recognition/faces").json() == {"deleted": 2}


def test_renaming_merges_but_not_two_ids(admin, staff, photo):
    admin.enroll("A/B", photo(5))
    admin.put("recognition/subjects/A%2FB", json={"subject": "Ann"})
    assert admin.get("recognition/faces?subject=Ann").json()["total_elements"] == 2
    admin.put("recognition/subjects/Bob", json={"subject": "Ann"}, status=409)


def test_namesakes_go_by_id(admin, staff, photo):
    admin.enroll("Ann", photo(5), id="04")
    admin.delete("recognition/subjects/Ann", status=400)
    admin.delete("recognition/subjects/Ann?id=01")
    (face,) = admin.upload("recognition/recognize", photo(5, 1))["result"]
    assert face["subjects"][0]["id"] == "04"
