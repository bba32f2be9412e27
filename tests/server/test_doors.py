"""Frames and cameras, and the visits, refusals and events that come of them."""

import hmac
import http.server
import json
import queue
import signal
import threading
import time

import pytest
from harness import DATA, PATIENCE, SPEC, check_schema, film_of, spectroface, wait_for

EVENT = SPEC["components"]["schemas"]["Event"]


def visits(client):
    return [(visit["person"], visit["door"]) for visit in client.get("visits").json()["visits"]]


def test_a_greeted_visit_survives_kill_9(server, admin, staff, photo):
    kiosk = server.client("kiosk", "--label", "Gate")
    for person in (1, 2, 3):
        face = kiosk.show(photo(person, 1), door="Elsewhere")
        server.stop(signal.SIGKILL)
        (line,) = spectroface("attendance", server.gallery, "--id", face["id"])
        assert line["first"] == face["time"]
        server.start()
    assert visits(admin) == [(1, "Gate"), (2, "Gate"), (3, "Gate")]


def test_stopping_the_server_ends_the_open_visits(server, admin, staff, photo):
    arrived = admin.show(photo(1, 1))["time"]
    time.sleep(1)
    admin.show(photo(1, 1))
    server.stop()
    (line,) = spectroface("attendance", server.gallery, "Ann")
    assert line["first"] == arrived and line["seconds"] >= 1


def test_streams_are_followed_apart_and_merge_into_one_visit(admin, staff, photo):
    admin.show(photo(1, 1), stream="a", door="Gate")
    assert admin.show(photo(2, 1), stream="b", door="Gate")["name"] == "Bob"
    assert admin.show(photo(1, 1), stream="a", door="Gate", last="true")["name"] == "Ann"
    assert visits(admin) == [(1, "Gate"), (2, "Gate")]


def test_somebody_who_is_removed_has_no_name_in_the_next_frame(admin, staff, photo):
    admin.show(photo(1, 1))
    admin.delete("people/1")
    assert [face["name"] for face in admin.upload("frames", photo(1, 1))["faces"]] == [None]


def test_a_refusal_stays_off_the_disk_until_it_is_put_right(server, admin, staff, photo):
    dee = admin.post("people", json={"name": "Dee"}).json()["person"]
    before = server.gallery.read_bytes()
    assert admin.show(photo(5), until="unknown", door="Gate")["name"] is None
    (refusal,) = admin.get("refusals").json()["refusals"]
    path = f"refusals/{refusal['refusal']}"
    assert admin.get(f"{path}/picture").headers["cache-control"] == "no-store"
    assert server.gallery.read_bytes() == before

    admin.post(f"{path}/person", json={"person": 99}, status=404)
    assert admin.post(f"{path}/person", json={"person": dee}).json()["photo"]
    assert visits(admin) == [(dee, "Gate")]
    admin.get(f"{path}/picture", status=404)
    assert admin.show(photo(5, 1), door="Back door")["name"] == "Dee"


def test_repeated_tries_pause_that_door_only(server, admin, staff, photo):
    kiosk = server.client("kiosk", "--label", "Gate")
    kiosk.show(photo(7), until="unknown")
    for attempt in range(9):
        kiosk.upload(f"frames?last=true&stream={attempt}", photo(7))
    kiosk.upload("frames?door=Other&stream=new", photo(1), status=429)
    admin.show(photo(1), door="Back door")
    refusals = admin.get("refusals").json()["refusals"]
    admin.delete(f"refusals/{refusals[0]['refusal']}")
    assert admin.get("status").json()["refusals"] == 0
    metrics = admin.get("/metrics").text
    assert 'spectroface_arrivals_total{status="unknown"} 1\n' in metrics
    assert 'spectroface_requests_total{status="429"} 1\n' in metrics


def test_events_are_streamed_until_the_key_is_revoked(server, admin, staff, photo):
    lines = server.client("client").get("events", stream=True).iter_lines(1)
    events = (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))
    admin.show(photo(1, 1), door="Gate", last="true")
    for kind in ("arrive", "leave"):
        event = next(events)
        check_schema(event, EVENT)
        assert (event["event"], event["id"], event["door"]) == (kind, "01", "Gate")
    admin.delete("keys/2")
    admin.show(photo(2, 1))
    assert list(events) == []


@pytest.fixture
def receiver():
    """A webhook's receiver, which fails the first time."""
    received = queue.Queue()

    class Handler(http.server.BaseHTTPRequestHandler):
        status = 500

        def do_POST(self):
            received.put((self.rfile.read(int(self.headers["content-length"])), self.headers))
            self.send_response(Handler.status)
            self.end_headers()
            Handler.status = 204

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever).start()
        yield f"http://127.0.0.1:{listener.server_port}/", received
        listener.shutdown()


def test_the_webhook_is_signed_and_tried_again(serve, receiver, photo, monkeypatch):
    url, received = receiver
    monkeypatch.setenv("SPECTROFACE_WEBHOOK_SECRET", "secret")
    admin = serve("--webhook", url).client()
    admin.enroll("Ann", photo(1))
    admin.show(photo(1, 1), last="true")
    for kind in ("arrive", "arrive", "leave"):
        body, headers = received.get(timeout=PATIENCE)
        check_schema(json.loads(body), EVENT)
        assert json.loads(body)["event"] == kind
        digest = hmac.new(b"secret", body, "sha256").hexdigest()
        assert headers["x-spectroface-signature"] == f"sha256={digest}"


def test_a_camera_records_visits_and_its_end_is_reported(serve, tmp_path, photo):
    film = tmp_path / "door.y4m"
    film.write_bytes(film_of(photo(1, 1), 20))
    spectroface("enroll", tmp_path / "people.db", photo(1), "--name", "Ann")
    admin = serve("--camera", f"Gate={film}").client()
    assert wait_for(lambda: visits(admin)) == [(1, "Gate")]
    wait_for(lambda: admin.get("status").json()["cameras"][0]["message"] == "the video has ended")
    assert "spectroface_cameras_down 1\n" in admin.get("/metrics").text


def test_a_camera_that_is_away_shows_no_password(serve):
    port = serve().port  # something of ours on loopback that does not speak RTSP
    address = f"rtsp://user:hunter2@127.0.0.1:{port}/stream?channel=1"
    server = serve("--camera", f"Gate={address}")
    admin = server.client()
    message = wait_for(lambda: admin.get("status").json()["cameras"][0]["message"])
    options = ["--listen", "127.0.0.1:0", "--camera", address]
    refusal = spectroface("serve", server.gallery, *options, status=2)
    assert "DOOR=SOURCE" in refusal
    assert "hunter2" not in message + refusal + server.log.read_text()


def test_the_status_says_why_prints_would_pass(admin):
    assert "models --install" in admin.get("status").json()["liveness_gap"]


def test_with_the_models_a_print_is_a_spoof_and_records_nothing(with_models, serve, photo):
    real = sorted(next(iter(sorted((DATA / "webcam").iterdir()))).iterdir())
    printed = sorted((DATA / "prints" / real[0].parent.name).iterdir())
    admin = serve().client()
    admin.enroll("Ann", real[0])
    assert admin.show(printed[0], until="spoof", stream="print")["name"] is None
    (refusal,) = admin.get("refusals").json()["refusals"]
    assert (refusal["reason"], refusal["picture"], visits(admin)) == ("spoof", False, [])
    assert admin.show(photo(1), until="unknown", door="Gate", stream="night")["live"] is None
    assert admin.get("status").json()["liveness_gap"] == "at Gate, the frames have no colour"
    assert admin.show(real[1], door="Gate")["live"] is True
    assert admin.get("status").json()["liveness_gap"] is None
    (face,) = admin.upload("recognition/recognize?face_plugins=landmarks", real[2])["result"]
    box = face["box"]
    assert [box["x_min"] < x < box["x_max"] for x, _ in face["landmarks"]] == [True] * 5


def test_a_running_server_follows_a_change_of_method(with_models, serve, tmp_path):
    first, second, *_ = sorted((DATA / "webcam/0005").iterdir())
    spectroface("enroll", tmp_path / "people.db", first, "--name=Ann", "--method=elastic")
    server = serve()
    admin = server.client()
    admin.upload("frames", second)
    spectroface("rebuild", server.gallery, "--method=network")
    assert admin.get("status").json()["method"].startswith("network")
    assert admin.show(second)["name"] == "Ann"
