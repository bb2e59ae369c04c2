"""Starting a puzzle in the playground, mending it, and sending it out."""

import re

import pytest

import csp_engine as csp
from tests.conftest import CHECKOUT
from tests.playground.using import (
    EINSTEIN,
    SMALL,
    UNIQUE,
    append,
    downloaded,
    drafts,
    drawing,
    expect,
    pick,
    press,
    settled,
    upload,
    words_in,
    write,
)

YAML = "variables:\n  x: 1..3\nclues:\n  - x > 2\n"
LINK = "https://puzz.link/p?slither/3/3/j327d"


def lit(picture):
    paths = [each.get("d") for each in drawing(picture).iter() if each.get("class") == "changed"]
    return "".join(paths).count("M")


def test_the_text_is_what_was_typed(page):
    tutorial = (CHECKOUT / "docs" / "tutorial.md").read_text("utf-8")
    text = re.search(r"```csp.*\n([^`]*entities \{[^`]*)```", tutorial)[1]
    text += "for k in [1] {\n  ask \"({k}\": (k, [''])\n}\n"
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.type(text)
    settled(page, UNIQUE)
    assert downloaded(page)[1] == text


@pytest.mark.parametrize(
    ("starter", "verdict"),
    [("A logic grid", UNIQUE), ("A board", UNIQUE), ("Moves", "Solved in 4 moves")],
)
def test_an_empty_editor_invites_a_start(page, starter, verdict):
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.press("Delete")
    settled(page, "Write a puzzle")
    page.locator("#invitation").get_by_role("button", name=starter).click()
    settled(page, verdict)
    expect(page.locator("#report img")).to_be_visible()
    expect(page.locator("#invitation, .problem").locator("visible=true")).to_have_count(0)
    expect(drafts(page)).to_have_count(1)


def test_differences_are_marked_and_what_is_forced_is_shown(page):
    write(page, "var g[1..2, 1..2] in 5..8\nrule distinct(g)\nclue g[1, 1] = 7 and g[2, 1] = 8")
    settled(page, "More than one solution")
    first, second, forced = page.locator("#report img").all()
    assert [lit(first), lit(second), lit(forced)] == [2, 2, 0]
    assert re.findall("[5-8]", words_in(forced)) == ["7", "8"]
    expect(page.locator("figcaption").last).to_have_text("Already forced")

    write(page, EINSTEIN.replace('clue "The Brit', '# "The Brit'))
    expect(page.locator("#title")).to_contain_text("Einstein")
    settled(page, "More than one solution")
    first, second, forced = page.locator("#report img").all()
    assert lit(first) and lit(second)

    write(page, 'include "shikaku" with grid = ["2.", ".2"]')
    expect(page.locator("#title")).to_have_text("Shikaku")
    settled(page, "More than one solution")
    assert [lit(each) for each in page.locator("#report img").all()[:2]] == [2, 2]

    write(page, "var x in 1..2")
    expect(page.locator("#report")).to_contain_text("No value is forced yet.")


def test_an_include_of_ones_own_gets_the_cause_and_the_way_out(page):
    write(page, 'include "rules.csp" with n = 3')
    expect(page.locator(".remark")).to_contain_text(re.compile("reads no folder.*open it here too"))
    upload(page, "rules.csp", b'param n = 9\ninclude "base"\nclue x >= n')
    upload(page, "base.yaml", b"variables: {x: 1..3}")
    expect(drafts(page)).to_have_count(3)
    pick(page, "my-einstein.csp")
    settled(page, UNIQUE)

    upload(page, "queens.csp", b'include "my-einstein"')
    settled(page, UNIQUE)
    write(page, 'include "queens.csp"')
    settled(page, "More than one solution")
    pick(page, "my-einstein.csp")
    write(page, 'include "queens"')
    expect(page.locator(".remark")).to_contain_text("the bundled puzzle, and not your draft")
    write(page, 'include "my-einstein"')
    expect(page.locator(".remark")).to_contain_text("includes itself")


def test_a_starter_in_a_cleared_yaml_draft_can_be_undone(page):
    upload(page, "mine.yaml", YAML.encode())
    expect(drafts(page)).to_have_count(1)
    page.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.press("Delete")
    page.locator("#invitation").get_by_role("button", name="A board").click()
    settled(page, UNIQUE)
    for _ in range(2):
        page.keyboard.press("ControlOrMeta+z")
    assert downloaded(page) == ("mine.csp", YAML)


def test_the_other_notation_gets_the_cause_and_the_way_out(page):
    for text, cause, name in [(YAML, "YAML", "yaml"), (SMALL, "the text form", "csp")]:
        write(page, text)
        expect(page.locator(".remark")).to_contain_text(f"this is written in {cause}")
        press(page, f"Rename it to my-einstein.{name}")
        settled(page, UNIQUE)
        expect(drafts(page)).to_have_text([f"my-einstein.{name}"])
    append(page, "clues:\n  - x > 1")
    expect(page.locator(".remark")).to_contain_text("this line is written in YAML")


def test_generating_shows_progress_and_can_be_stopped(serve, tab):
    page = tab(serve())
    write(page, "var x in 1..2\ncandidates { clue spins(x) }")
    settled(page, "More than one solution")
    press(page, "Generate")
    expect(page.locator("#errand")).to_contain_text(re.compile(r"attempt 1 of at most 200, [1-9]"))
    press(page, "Stop")
    expect(page.locator("#errand")).to_be_hidden()
    settled(page, "More than one solution")
    expect(drafts(page)).to_have_count(1)


def test_the_gallery_opens_a_genre_by_its_picture(page):
    press(page, "Gallery")
    page.get_by_label("Find a genre").fill("akar")
    tile = page.get_by_role("button", name="Akari")
    assert tile.locator("img").evaluate("async image => (await image.decode(), image.naturalWidth)")
    expect(page.get_by_role("button", name="Masyu")).to_have_count(0)
    tile.click()
    expect(page).to_have_title("akari.csp · csp playground")
    settled(page, UNIQUE)


def test_every_help_link_leads_to_its_place_in_the_manual(page, tab, server):
    manual = tab(server)
    for link in page.locator("a[href^=help]").all():
        address = link.evaluate("link => link.href")
        assert manual.goto(address).ok
        expect(manual.locator(":target" if "#" in address else "h1")).to_be_visible()
    manual.get_by_role("link", name="The manual").click()
    manual.get_by_role("link", name="Pictures", exact=True).click()
    assert manual.locator("img").evaluate("async image => (await image.decode(), image.width)")


def test_link_print_and_play(page):
    pytest.importorskip("typst", reason="the `print` extra is not installed")
    pypdf = pytest.importorskip("pypdf")
    press(page, "Link")
    expect(page.locator("#errand")).to_contain_text("No link. This puzzle is of no genre")
    press(page, "Print")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save it").click()
    assert download.value.suggested_filename == "einstein.pdf"
    pages = pypdf.PdfReader(download.value.path()).pages
    assert "The Brit lives in the red house" in "".join(each.extract_text() for each in pages)

    write(page, LINK)
    expect(page.locator("#title")).to_have_text(csp.load(LINK).title)
    press(page, "Link")
    expect(page.get_by_label("The link")).to_have_value(LINK)
    press(page, "Play")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Open it").click()
    before = popup.value.locator("body").inner_text()
    press(popup.value, "Hint")
    expect(popup.value.locator("body")).not_to_have_text(before, use_inner_text=True)
