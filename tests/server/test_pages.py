"""The pages in Chromium, whose camera plays a file. SPECTROFACE_SCREENSHOTS names a folder in which
to leave a picture of each page, as on a desktop and on a phone."""

import csv
import os
import shutil
import signal
import time

from harness import DESKTOP, PHONE, spectroface
from playwright.sync_api import expect


def check_page(page, name):
    """Checks that the page fits a phone's width."""
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
        if folder := os.environ.get("SPECTROFACE_SCREENSHOTS"):
            page.wait_for_timeout(300)
            page.screenshot(path=f"{folder}/{name}-{size['width']}.png")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def row_of(page, name):
    return page.get_by_role("main").get_by_role("row").filter(has_text=name)


def import_roster(page, folder, photo):
    """Dee is enrolled with somebody else's photo, so the door will refuse her."""
    (folder / "photos").mkdir()
    for number, person in enumerate([1, 2, 3, 6], 101):
        shutil.copy(photo(person), folder / f"photos/{number}.jpg")
    roster = "Employee No,Name\n101,Ann Lee\n102,Bob Ray\n103,Cy Young\n104,Dee Park\n105,Éli Fox\n"
    (folder / "staff.csv").write_text(roster, "windows-1252")
    press(page, "Import a roster")
    page.get_by_label("A spreadsheet").set_input_files(folder / "staff.csv")
    page.get_by_label("Folder of photos").set_input_files(folder / "photos")
    check_page(page, "roster")
    press(page, "Preview")
    expect(page.get_by_text("New photo: 4")).to_be_visible()
    expect(page.get_by_role("row").filter(has_text="Éli Fox")).to_contain_text("Error")
    assert spectroface("list", folder / "people.db") == []
    page.get_by_label("Everybody listed has agreed").check()
    check_page(page, "preview")
    press(page, "Import")
    expect(page.get_by_text("4 people enrolled")).to_be_visible()
    expect(page.get_by_text("Not recorded")).to_have_count(0)
    check_page(page, "people")


def set_up_kiosk(page):
    """Also picks a zone in which it is about noon, so that the test never spans midnight."""
    go(page, "Settings")
    zones = ["Pacific/Auckland", "Asia/Dhaka", "Africa/Abidjan", "America/Chicago"]
    page.get_by_label("Time zone").select_option(zones[(time.gmtime().tm_hour + 3) // 6 % 4])
    press(page, "Save")
    expect(page.get_by_text("Saved the settings.")).to_be_visible()
    check_page(page, "settings")
    press(page, "Set up a kiosk")
    link = page.get_by_label("Open this link").input_value()
    check_page(page, "kiosk-link")
    press(page, "Close")
    kiosk = page.context.new_page()
    kiosk.goto(link)
    return kiosk


def test_from_an_empty_folder_to_a_report(server, browser, camera, photo, tmp_path):
    def arrive(person, number, message):
        camera(photo(person, number))
        kiosk.reload()
        expect(kiosk.get_by_role("heading")).to_have_text(message)

    page = browser.new_page()
    page.goto(server.link)
    expect(page.get_by_text("Nobody is enrolled yet")).to_be_visible()
    check_page(page, "empty")
    press(page, "Add people")
    import_roster(page, tmp_path, photo)
    camera(photo(1, 1))
    kiosk = set_up_kiosk(page)
    go(page, "Today")

    expect(kiosk.get_by_role("heading")).to_have_text("Hello, Ann Lee")
    assert kiosk.evaluate("tones") > 0 and "key" not in kiosk.url
    check_page(kiosk, "kiosk")
    expect(row_of(page, "Ann Lee")).to_contain_text("Present")

    arrive(5, 0, "Not recognised")
    check_page(kiosk, "kiosk-refused")
    go(page, "Not recognised")
    expect(page.get_by_alt_text("The face that was refused")).to_be_visible()
    check_page(page, "refusals")
    press(page, "Somebody else…")
    page.get_by_role("searchbox").fill("dee")
    press(page, "This is Dee Park")
    expect(page.get_by_role("dialog")).to_contain_text("unlike the other photos")
    check_page(page, "doubt")
    press(page, "Keep it")
    expect(page.get_by_text("Nobody was refused lately")).to_be_visible()
    expect(kiosk.get_by_role("heading")).to_have_text("Hello, Dee Park")

    server.stop(signal.SIGKILL)
    expect(kiosk.get_by_role("heading")).to_have_text("The server cannot be reached")
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    check_page(kiosk, "kiosk-offline")
    server.start()
    expect(kiosk.get_by_role("heading")).to_have_text("Hello, Dee Park")
    arrive(2, 1, "Hello, Bob Ray")
    kiosk.close()

    go(page, "Today")
    page.get_by_role("button", name="Correct Ann Lee").click()
    expect(page.get_by_role("dialog")).to_contain_text("Front door")
    for label, text in [("First in", "08:00"), ("Last out", "16:30"), ("Reason", "Left by car")]:
        page.get_by_label(label).fill(text)
    check_page(page, "correction")
    page.keyboard.press("Enter")
    expect(row_of(page, "Ann Lee")).to_contain_text("8:30")
    check_page(page, "today")

    go(page, "Reports")
    expect(row_of(page, "Ann Lee")).to_contain_text("8:30")
    check_page(page, "reports")
    press(page, "Days of Bob Ray")
    expect(page.get_by_role("button", name="Correct Bob Ray").first).to_be_visible()
    expect(row_of(page, "Ann Lee")).to_have_count(0)
    page.get_by_label("Totals by").select_option("month")
    with page.expect_download() as download:
        press(page, "Download CSV")
    lines = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(line["id"], line["present"], line["absent"]) for line in lines] == [
        ("101", "1", "0"),
        ("102", "1", "0"),
        ("103", "0", "1"),
        ("104", "1", "0"),
    ]
    assert lines[0]["hours"] == "8.5"


def test_a_person_is_added_renamed_and_removed_by_keyboard(server, admin, browser, photo):
    def enter(name):
        page.get_by_role("button", name=name, exact=True).last.press("Enter")

    name = '<img src=x onerror="document.title=1"> Zoë'
    page = browser.new_page()
    page.goto(f"{server.url}#people")
    page.get_by_label("Key").fill(admin.key)
    check_page(page, "sign-in")
    page.keyboard.press("Enter")
    enter("Add a person")
    for text in (name, "007", " "):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    enter("Use the camera")
    expect(page.get_by_role("dialog", name="Take a photo")).to_be_visible()
    check_page(page, "camera")
    enter("Take photo")
    expect(page.get_by_alt_text("New photo")).to_be_visible()
    page.locator("dialog input[type=file]").set_input_files(photo(8, 1))
    check_page(page, "person")
    enter("Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    (person,) = admin.get("people").json()["people"]
    assert (person["name"], person["id"], len(person["photos"])) == (name, "007", 2)
    assert person["consent"]

    page.get_by_role("searchbox").fill("nobody")
    expect(page.get_by_text("Nobody fits that search")).to_be_visible()
    page.get_by_role("searchbox").fill("zoe 007")
    expect(row_of(page, "007")).to_contain_text(name)
    enter(f"Edit {name}")
    page.get_by_label("Name").fill("Zoë Ray")
    page.keyboard.press("Enter")
    enter("Edit Zoë Ray")
    enter("Remove person")
    enter("Remove for good")
    expect(page.get_by_text("Nobody is enrolled yet")).to_be_visible()

    admin.delete("keys/1")
    expect(page.get_by_text("That key is no longer valid.")).to_be_visible()
    page.goto(f"{server.url}kiosk")
    expect(page.get_by_role("heading")).to_have_text("This kiosk is not set up")
