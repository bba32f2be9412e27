"""Runs the built programs, and holds every answer of the server to openapi.yaml."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import jsonschema
import requests
import yaml
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPECTROFACE_BUILD", SOURCE / "build"))
DATA = Path(os.environ.get("SPECTROFACE_DATA", SOURCE / "../shared/data"))
PATIENCE = 60  # seconds; only a failing test waits that long
DESKTOP, PHONE = {"width": 1100, "height": 720}, {"width": 375, "height": 720}
SPEC = yaml.load((SOURCE / "server/openapi.yaml").read_text(), yaml.CSafeLoader)


def spectroface(*arguments, status=0):
    """Gives the command's rows, or if it is to fail its message."""
    command = [BUILD / "spectroface", *map(str, arguments), "--format", "jsonl"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == status, done.stderr
    return done.stderr if status else [json.loads(line) for line in done.stdout.splitlines()]


def film_of(photo, frames):
    """A grey photo as YUV4MPEG2, at ten frames a second."""
    image = Image.open(photo).resize((640, 480), Image.Resampling.BICUBIC)
    frame = b"FRAME\n" + image.tobytes() + b"\x80" * (640 * 480 // 2)
    return b"YUV4MPEG2 W640 H480 F10:1 Ip C420jpeg\n" + frame * frames


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def resolved(node):
    """A part of the specification without references, in which objects allow no further fields."""
    if isinstance(node, list):
        return [resolved(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(SPEC["components"][kind][name])
    closed = {"additionalProperties": False} if "properties" in node else {}
    return closed | {key: resolved(value) for key, value in node.items()}


def check_schema(value, schema):
    kind = jsonschema.Draft202012Validator
    kind(resolved(schema), format_checker=kind.FORMAT_CHECKER).validate(value)


def check_answer(response, *, stream, **_):
    path = response.request.path_url.split("?")[0].rstrip("/")
    method = response.request.method.lower()
    described = [
        item[method]["responses"]
        for pattern, item in SPEC["paths"].items()
        if method in item and re.fullmatch(re.sub("{.*?}", "[^/]+", pattern), path)
    ]
    if not described:
        assert not response.ok or path.count("/") <= 1, f"{method} {path} is not described"
        return
    status = str(response.status_code)
    answer = described[0][status if status in described[0] or response.ok else "default"]
    content = resolved(answer)["content"][response.headers["content-type"].split(";")[0]]
    if "schema" in content and not stream:
        check_schema(response.json(), content["schema"])


class Client(requests.Session):
    """Paths without a leading slash are under /api/v1/."""

    def __init__(self, url, key):
        super().__init__()
        self.url, self.key, self.trust_env = url, key, False
        self.headers["x-api-key"] = key
        self.hooks["response"].append(check_answer)

    def request(self, method, path, status=None, **options):
        url = self.url + (path[1:] if path.startswith("/") else f"api/v1/{path}")
        response = super().request(method, url, timeout=PATIENCE, **options)
        assert response.status_code == status if status else response.ok, response.text
        return response

    def upload(self, path, photo, **options):
        return self.post(path, files={"file": (photo.name, photo.read_bytes())}, **options).json()

    def enroll(self, name, photo, **parameters):
        return self.upload("recognition/faces", photo, params={"subject": name, **parameters})

    def show(self, photo, until="named", **parameters):
        """Sends the photo as frames until its face is in that state, and gives the face."""

        def send():
            faces = self.post("frames", photo.read_bytes(), params=parameters).json()["faces"]
            return next((face for face in faces if face["state"] == until), None)

        return wait_for(send)


class Server:
    def __init__(self, gallery, *options):
        self.gallery, self.options, self.port = gallery, options, 0
        self.log = Path(f"{gallery}.log")
        self.start()

    def start(self):
        command = ["serve", self.gallery, "--listen", f"127.0.0.1:{self.port}", *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [BUILD / "spectroface", *command], stdout=subprocess.PIPE, stderr=log, text=True
            )
        line = next((line for line in self.process.stdout if "://" in line), None)
        assert line, self.log.read_text()
        self.link = line.strip()
        self.url = self.link.split("#")[0]
        self.port = int(self.url.split(":")[2].rstrip("/"))

    def stop(self, number=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(number)
            self.process.communicate(timeout=PATIENCE)
            wanted = 0 if number == signal.SIGTERM else -number
            assert self.process.returncode == wanted, self.log.read_text()

    def client(self, role="admin", *options):
        (row,) = spectroface("keys", self.gallery, "add", "--role", role, *options)
        return Client(self.url, row["key"])
