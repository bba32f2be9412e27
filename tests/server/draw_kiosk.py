"""Makes docs/images/kiosk.png from the running pages, with synthetic people. After `make test`:

build/venv/bin/pytest tests/server/draw_kiosk.py
"""

import io
import time

from harness import SOURCE, film_of, spectroface
from PIL import Image
from playwright.sync_api import expect

# A synthetic person's number, name, and the times at which they pass the door.
STAFF = [
    (1, "Ann Lee", ["08:02"]),
    (2, "Bob Ray", ["07:41", "16:12"]),
    (3, "Cy Young", ["08:27", "16:48"]),
    (5, "Dee Park", ["08:55", "15:30"]),
    (6, "Eli Fox", []),
]
HEIGHT, GAP = 714, 20


def screenshot(page, width):
    page.set_viewport_size({"width": width, "height": HEIGHT})
    page.wait_for_timeout(500)
    return Image.open(io.BytesIO(page.screenshot()))


def test_draw(with_models, serve, browser, camera, photo, tmp_path):
    server = serve("--method", "elastic")
    admin = server.client()
    hours_west = (time.gmtime().tm_hour - 17 + 12) % 24 - 12  # where it is past five
    spectroface("attendance", server.gallery, "--set-zone", f"Etc/GMT{hours_west:+}")
    today, film = admin.get("status").json()["today"], tmp_path / "door.y4m"
    for person, name, times in STAFF:
        admin.enroll(name, photo(person), id=f"10{person}")
        film.write_bytes(film_of(photo(person, 1), 10))
        for clock in times:
            spectroface("watch", server.gallery, film, "--door=Gate", f"--start={today}T{clock}")

    page = browser.new_page()
    page.goto(server.link)
    expect(page.get_by_text("Eli Fox")).to_be_visible()
    right = screenshot(page, 820)
    camera(photo(1, 1))
    page.goto(f"{server.url}kiosk#key={server.client('kiosk', '--label=Front door').key}")
    expect(page.get_by_role("heading")).to_have_text("Hello, Ann Lee")
    page.get_by_role("button").evaluate("button => button.hidden = true")
    left = screenshot(page, 500)

    both = Image.new("RGB", (left.width + GAP + right.width, HEIGHT), "white")
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    both.quantize(256, Image.Quantize.MAXCOVERAGE, 3).save(SOURCE / "docs/images/kiosk.png")
