"""Three servers on one private PostgreSQL, of which anything may fail."""

import itertools
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from harness import BUILD, PATIENCE, SOURCE, Client, Server, spectroface, wait_for

WORKERS, PEOPLE_EACH = 3, 4


class Database:
    def __init__(self):
        self.folder = Path(self.control("create", os.getpid()))
        self.uri = (self.folder / "uri").read_text()
        self.password = (self.folder / "password").read_text().strip()

    def control(self, command, argument=None):
        words = [SOURCE / "tools/postgres.sh", command, str(argument or self.folder)]
        return subprocess.check_output(words, text=True).strip()

    def sql(self, statement):
        return subprocess.check_output(["psql", "-XAtq", self.uri, "-c", statement], text=True)

    def on_connections(self, expression):
        query = f"SELECT {expression} FROM pg_stat_activity WHERE application_name = 'spectroface'"
        return self.sql(query).split()

    @contextmanager
    def crashed(self):
        self.control("crash")
        yield
        self.control("start")

    @contextmanager
    def silent(self):
        """Its connections stay open and nothing answers, as behind a broken network."""
        postmaster = (self.folder / "data/postmaster.pid").read_text().split()[0]
        processes = [int(pid) for pid in [postmaster, *self.on_connections("pid")]]
        try:
            for pid in processes:
                os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in processes:
                os.kill(pid, signal.SIGCONT)


class Member(Server):
    def __init__(self, uri, log):
        self.gallery, self.options, self.port, self.log = uri, (), 0, log
        self.start()


@pytest.fixture(scope="module")
def database():
    return Database()


@pytest.fixture(scope="module")
def portrait(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portraits")
    people = f"--people={WORKERS * PEOPLE_EACH}"
    subprocess.run([BUILD / "spectroface-synth", folder, people, "--photos=1"], check=True)
    return sorted(folder.glob("*/0.jpg")).__getitem__


@pytest.fixture
def servers(database, tmp_path):
    """They start together on a blank database, and so race to create the gallery."""
    database.sql("DROP SCHEMA IF EXISTS spectroface CASCADE")
    with ThreadPoolExecutor() as pool:
        started = list(pool.map(lambda n: Member(database.uri, tmp_path / f"{n}.log"), range(3)))
    yield started
    for server in started:
        server.stop()
        assert database.password not in server.log.read_text()


def clients(servers, role="admin"):
    """One new key, and a client with it for each server."""
    key = servers[0].client(role).key
    return [Client(server.url, key) for server in servers]


def names(client, photo):
    return [face["name"] for face in client.upload("identify", photo)["faces"] if face["name"]]


def test_a_change_on_one_server_holds_on_all_at_once(servers, portrait):
    admins, kiosks = clients(servers), clients(servers, "kiosk")
    for admin in admins:
        admin.enroll("Ann", portrait(0))
        assert [names(other, portrait(0)) for other in admins] == [["Ann"]] * 3
        assert [kiosk.show(portrait(0))["name"] for kiosk in kiosks] == ["Ann"] * 3
        admin.delete("recognition/subjects/Ann")
        faces = [kiosk.upload("frames", portrait(0))["faces"] for kiosk in kiosks]
        assert [face["name"] for face in itertools.chain(*faces)] == [None] * 3
        assert [names(other, portrait(0)) for other in admins] == [[]] * 3
    admins[1].delete("keys/2")
    for kiosk in kiosks:
        kiosk.upload("frames", portrait(0), status=401)


@pytest.mark.parametrize("fault", ["crashed", "silent"])
def test_without_the_database_nobody_is_named_until_it_is_back(database, servers, portrait, fault):
    kiosks = clients(servers, "kiosk")
    servers[0].client().enroll("Ann", portrait(0))
    for kiosk in kiosks:
        kiosk.show(portrait(0))

    def ask(kiosk, request):
        client = Client(kiosk.url, kiosk.key)
        if request % 2:
            assert client.get("/health", status=503).json()["status"] == "unavailable"
        else:
            answer = client.upload("frames", portrait(0), status=503)
            assert "the gallery cannot be read" in answer["message"]

    requests_each = 20  # more than a server has connections
    with getattr(database, fault)(), ThreadPoolExecutor(3 * requests_each) as pool:
        list(pool.map(ask, kiosks * requests_each, range(3 * requests_each)))
    for server, kiosk in zip(servers, kiosks, strict=True):
        assert kiosk.get("/health").json() == {"status": "ok"}
        assert kiosk.show(portrait(0))["name"] == "Ann"
        assert "cannot be reached" in server.log.read_text()


class Worker:
    """Has people come and go, with each request on the next server, as a proxy might send it.

    It repeats a request only if that failed, and at once checks what was acknowledged.
    """

    def __init__(self, servers, key, portraits):
        self.servers, self.key, self.portraits = itertools.cycle(servers), key, portraits
        self.visits = {}  # the doors that greeted each person who is enrolled, by name
        self.steps = self.failures = 0
        self.stopping = False

    def send(self, method, path, photo=None, **parameters):
        """Each try of a frame is at a door of its own, so that its visit can be told apart."""
        deadline, failures = time.monotonic() + PATIENCE, self.failures
        while True:
            if path == "frames":
                parameters["door"] = f"{photo.parent.name} {self.steps}.{self.failures}"
            try:
                answer = requests.request(
                    method,
                    f"{next(self.servers).url}api/v1/{path}",
                    params=parameters,
                    data=photo and photo.read_bytes(),
                    headers={"x-api-key": self.key},
                    proxies={"http": ""},
                    timeout=PATIENCE,
                )
                if answer.status_code != 503:
                    repeated = self.failures > failures and method == "DELETE"
                    assert answer.ok or (repeated and answer.status_code == 404), answer.text
                    return answer.json()
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                pass
            self.failures += 1
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def names(self, photo):
        return [face["name"] for face in self.send("POST", "identify", photo)["faces"]]

    def enrol(self, name, photo):
        self.send("POST", "recognition/faces", photo, subject=name)
        self.visits[name] = []
        assert self.names(photo) == [name]

    def visit(self, name, photo):
        answer = self.send("POST", "frames", photo, last="true")
        assert [face["name"] for face in answer["faces"]] == [name]
        self.visits[name].append(answer["door"])

    def remove(self, name, photo):
        self.send("DELETE", f"recognition/subjects/{name}")
        del self.visits[name]
        assert [self.names(photo) for _ in range(3)] == [[None]] * 3

    def run(self):
        """The first half of its people stay, and the others leave and are enrolled anew."""
        while not self.stopping:
            for place, photo in enumerate(self.portraits):
                name = photo.parent.name
                if name not in self.visits:
                    self.enrol(name, photo)
                self.visit(name, photo)
                if place >= len(self.portraits) / 2:
                    self.remove(name, photo)
                self.steps += 1


def test_under_load_faults_lose_and_double_nothing(database, servers, portrait):
    admin = servers[0].client()
    workers = [
        Worker(servers, admin.key, [portrait(n * PEOPLE_EACH + i) for i in range(PEOPLE_EACH)])
        for n in range(WORKERS)
    ]

    def let_each_worker_advance():
        for worker, job in zip(workers, jobs, strict=True):
            goal = worker.steps + 1
            wait_for(lambda w=worker, j=job, g=goal: w.steps >= g or (j.done() and j.result()))

    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(worker.run) for worker in workers]
        try:
            for server in servers:
                let_each_worker_advance()
                server.stop(signal.SIGKILL)
                let_each_worker_advance()
                server.start()
                for _ in range(2):
                    assert database.on_connections("pg_terminate_backend(pid)")
                    let_each_worker_advance()
                with database.crashed():
                    pass
            let_each_worker_advance()
        finally:
            for worker in workers:
                worker.stopping = True
        for job in jobs:
            job.result()

    assert all(worker.failures for worker in workers)
    expected = {name: doors for worker in workers for name, doors in worker.visits.items()}
    admin = Client(servers[0].url, admin.key)
    people = admin.get("people").json()["people"]
    assert sorted((p["name"], len(p["photos"])) for p in people) == [
        (n, 1) for n in sorted(expected)
    ]
    visits = admin.get("visits").json()["visits"]
    for person in people:
        doors = [visit["door"] for visit in visits if visit["person"] == person["person"]]
        assert len(set(doors)) == len(doors) and set(doors) >= set(expected[person["name"]])
    assert spectroface("info", database.uri, "--check")[0]["check"] == "ok"
