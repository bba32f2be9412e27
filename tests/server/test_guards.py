"""Keys, roles, origins and limits."""

import http.client
import re
import select
import socket
import stat
import subprocess

import pytest
import requests
from harness import PATIENCE, SOURCE, SPEC, Client, spectroface

ROLES = ["kiosk", "client", "admin"]
OPERATIONS = {
    (method.upper(), path): operation.get("x-role")
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}


def test_the_specification_lists_exactly_the_routes():
    routes = re.findall(r'{"(\w+)", "(.*?)"', (SOURCE / "server/api/routes.c").read_text())
    assert set(routes) == {*OPERATIONS, ("GET", "/{page}")}


def test_each_route_needs_the_role_that_is_specified(server):
    clients = {role: server.client(role) for role in ROLES}
    for (method, pattern), needed in OPERATIONS.items():
        if not needed:
            assert pattern == "/health"
            continue
        if "{key}" not in pattern:
            Client(server.url, None).request(method, re.sub("{.*?}", "9", pattern), status=401)
        for role, client in clients.items():
            path = re.sub("{.*?}", "9", pattern.replace("{key}", client.key))
            with requests.request(
                method, server.url + path[1:], headers=client.headers, stream=True
            ) as response:
                refused = response.status_code in (401, 403)
                assert refused == (ROLES.index(role) < ROLES.index(needed)), (method, path, role)


def test_pages_and_health_need_no_key(server):
    anybody = Client(server.url, None)
    assert anybody.get("/health").json() == {"status": "ok"}
    for page in ["/", "/kiosk", "/admin.js"]:
        assert "frame-ancestors 'none'" in anybody.get(page).headers["content-security-policy"]
    for path in ["/people.db", "/openapi.yaml", "/..%2Fpeople.db", "/a/b"]:
        anybody.get(path, status=404)
    anybody.put("people", status=405)


def test_keys_are_stored_hashed_and_revoked_at_once_on_every_server(serve):
    first, second = serve(), serve()
    key = first.client("client", "--label", "Payroll").key
    clients = [Client(server.url, key) for server in (first, second)]
    for client in clients:
        client.get("people")
    for file in first.gallery.parent.iterdir():
        assert key.encode() not in file.read_bytes()
    assert stat.S_IMODE(first.gallery.stat().st_mode) == 0o600
    (row,) = spectroface("keys", first.gallery, "list")
    assert (row["role"], row["label"], "key" in row) == ("client", "Payroll", False)
    spectroface("keys", first.gallery, "revoke", row["number"])
    for client in clients:
        client.get("people", status=401)
    spectroface("keys", first.gallery, "revoke", row["number"], status=2)


def test_the_printed_link_signs_in_once_and_is_no_key(server):
    link = Client(server.url, server.link.split("#code=")[1])
    link.get("people", status=401)
    admin = Client(server.url, link.post("sign-in").json()["key"])
    link.post("sign-in", status=401)
    added = admin.post("keys", json={"role": "kiosk", "label": "Gate"}).json()
    admin.delete(f"keys/{added['number']}")
    assert [key["role"] for key in admin.get("keys").json()["keys"]] == ["admin"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "elsewhere.example"},
    ],
)
def test_another_site_can_do_nothing(admin, headers):
    response = admin.post("people", json={"name": "Eve"}, headers=headers, status=403)
    assert not any(name.lower().startswith("access-control") for name in response.headers)
    assert admin.get("people", headers={"Origin": admin.url[:-1]}).json() == {"people": []}


def test_wrong_keys_are_limited_without_shutting_out_a_working_one(server, admin):
    admin.get("people")
    for attempt in range(10):
        Client(server.url, f"wrong{attempt}").get("people", status=401)
    assert Client(server.url, "wrong").get("people", status=429).headers["retry-after"]
    server.client().get("people", status=429)
    admin.get("people")


def test_behind_a_proxy_the_limit_is_for_each_client(serve):
    client = Client(serve("--behind-proxy").url, "wrong")
    for attempt in range(11):
        headers = {"Host": "doors.example", "X-Forwarded-For": f"192.0.2.{attempt}, 192.0.2.99"}
        client.get("people", headers=headers, status=401 if attempt < 10 else 429)
    client.get("people", headers={"X-Forwarded-For": "192.0.2.98"}, status=401)


def test_a_large_upload_is_refused_before_it_is_sent(server, admin):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    headers = {"x-api-key": admin.key, "Content-Length": "20000001"}
    connection.request("POST", "/api/v1/recognition/recognize", headers=headers)
    assert connection.getresponse().status == 413
    with pytest.raises(requests.ConnectionError):
        admin.post("people", data=(b" " * 10000 for _ in range(100)))
    admin.post("identify", json=[[]] * 10000, status=413)


def test_clients_that_trickle_are_cut_off(server, admin):
    start = f"POST /api/v1/identify HTTP/1.1\r\nx-api-key: {admin.key}\r\n"
    slow = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(2)]
    slow[0].sendall(f"{start}X-Slow: ".encode())
    slow[1].sendall(f"{start}Host: localhost\r\nContent-Length: 9999\r\n\r\n".encode())
    for _ in range(PATIENCE):
        closed, _, _ = select.select(slow, [], [], 1)
        slow = [connection for connection in slow if connection not in closed]
        if not slow:
            break
        for connection in slow:
            connection.send(b"x")
        admin.get("/health")
    assert not slow


def test_another_address_needs_tls(tmp_path):
    # An address of the documentation's range, which could not be bound even without the check.
    message = spectroface("serve", tmp_path / "people.db", "--listen", "192.0.2.1:0", status=2)
    assert "--tls-cert" in message and "--behind-proxy" in message
    assert not any(tmp_path.iterdir())


def test_it_speaks_tls(serve, tmp_path):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        f"-addext subjectAltName=IP:127.0.0.1 -out {certificate} -keyout {key}"
    )
    subprocess.run(command.split(), check=True, capture_output=True)
    server = serve("--tls-cert", certificate, "--tls-key", key)
    assert server.url.startswith("https://")
    server.client().get("people", verify=certificate)
    options = ["--listen", "127.0.0.1:0", "--tls-cert", key, "--tls-key", key]
    assert "not a PEM certificate" in spectroface("serve", server.gallery, *options, status=2)


def test_a_method_that_names_strangers_is_refused(tmp_path):
    options = ["--listen", "127.0.0.1:0", "--method", "pca"]
    assert "strangers" in spectroface("serve", tmp_path / "people.db", *options, status=2)


def test_health_and_the_kiosk_say_when_the_gallery_cannot_be_read(server, admin, staff, photo):
    kiosk = server.client("kiosk")
    sound = server.gallery.read_bytes()
    server.gallery.write_bytes(b"x" * len(sound))
    assert "people.db" not in admin.get("/health", status=503).text
    kiosk.upload("frames", photo(1), status=503)
    server.gallery.write_bytes(sound)
    admin.get("/health")
    assert kiosk.show(photo(1))["name"] == "Ann"
