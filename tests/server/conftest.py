import os
import shutil
import subprocess

import pytest
from harness import BUILD, DATA, DESKTOP, PATIENCE, SOURCE, Server, film_of
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE * 1000)
QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]

# Counts the tones that a page plays.
COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };"""


@pytest.fixture(autouse=True)
def without_models(monkeypatch):
    monkeypatch.setenv("SPECTROFACE_MODELS", str(BUILD / "no-models"))


@pytest.fixture
def with_models(monkeypatch, without_models):
    runtime = os.environ.get("SPECTROFACE_ONNXRUNTIME", SOURCE / "build/models/libonnxruntime.so")
    if not (DATA / "../models").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the models are not there")
    monkeypatch.setenv("SPECTROFACE_MODELS", str(DATA / "../models"))
    monkeypatch.setenv("SPECTROFACE_ONNXRUNTIME", str(runtime))


@pytest.fixture(scope="session")
def photo(tmp_path_factory):
    """photo(person, number) is the path of a synthetic photo. Number 0 is frontal."""
    folder = tmp_path_factory.mktemp("faces")
    subprocess.run([BUILD / "spectroface-synth", folder, "--people=8", "--photos=3"], check=True)
    return lambda person, number=0: folder / f"person-{person:03}/{number}.jpg"


@pytest.fixture
def serve(tmp_path):
    """serve(options...) starts a server on the test's gallery."""
    servers = []

    def start(*options):
        servers.append(Server(tmp_path / "people.db", *options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def admin(server):
    return server.client()


@pytest.fixture
def staff(admin, photo):
    """Enrols Ann, Bob and Cy, who are the synthetic people and the gallery's people 1 to 3."""
    for number, name in enumerate(["Ann", "Bob", "Cy"], 1):
        admin.enroll(name, photo(number), id=f"0{number}")


@pytest.fixture
def camera(tmp_path):
    """camera(photo) sets what a page sees when it next opens the camera."""

    def show(photo):
        (tmp_path / "next").write_bytes(film_of(photo, 2))
        (tmp_path / "next").replace(show.file)

    show.file = tmp_path / "camera.y4m"
    return show


@pytest.fixture
def browser(camera, photo):
    camera(photo(8))
    flags = [f"--disable-{name}" for name in QUIET] + [
        "--no-first-run",
        "--autoplay-policy=no-user-gesture-required",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={camera.file}",
    ]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        context = chromium.new_context(viewport=DESKTOP, permissions=["camera"], locale="en-GB")
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(COUNT_TONES)
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
        chromium.close()
    assert errors == []
