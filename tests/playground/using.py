"""What a user does in the page, and sees there."""

from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from csp_engine import resources

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

EINSTEIN = (resources.folder("puzzles") / "einstein.csp").read_text()
UNIQUE = "Exactly one solution"
SMALL = "var x in 1..3\nclue x > 2\n"


def write(page, text):
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def append(page, text):
    page.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.insert_text(text)


def settled(page, verdict):
    expect(page.locator("#results[aria-busy=false] #verdict")).to_have_text(verdict)


def pick(page, name):
    page.get_by_label("Puzzle", exact=True).select_option(label=name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def drafts(page):
    return page.locator("optgroup[label='Your drafts'] option")


def drawing(picture):
    assert picture.evaluate("async image => (await image.decode(), image.naturalWidth)") > 0
    return ElementTree.fromstring(unquote(picture.get_attribute("src").partition(",")[2]))


def words_in(picture):
    return " ".join(drawing(picture).itertext())
