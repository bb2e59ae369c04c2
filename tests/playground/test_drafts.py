"""Drafts and files in the playground: no text is lost that the user has not seen."""

import json

from tests.playground.using import (
    EINSTEIN,
    SMALL,
    UNIQUE,
    append,
    downloaded,
    drafts,
    expect,
    pick,
    press,
    settled,
    upload,
    write,
)


def answer(page, text=None):
    page.once("dialog", lambda dialog: dialog.accept(text))


def stored(page, name, words):
    page.wait_for_function(f"() => localStorage['draft:{name}']?.includes('{words}')", polling=20)


def test_drafts_outlive_reloads_other_puzzles_and_other_tabs(page, tab, server):
    write(page, SMALL)
    page.reload()
    expect(page.locator(".cm-line").first).to_have_text("var x in 1..3")
    other = tab(server)
    append(other, "# theirs")
    has_heard = "() => localStorage['draft:my-einstein.csp'].includes('theirs')"
    page.wait_for_function(has_heard, polling=20)
    append(page, "# ours")
    expect(page.get_by_role("alert")).to_contain_text("go on in my-einstein-2.csp")
    pick(page, "einstein.csp")
    append(page, "# again")
    page.reload()
    expect(drafts(page)).to_have_count(3)
    kept = []
    for name in drafts(page).all_text_contents():
        pick(page, name)
        kept.append(downloaded(page)[1])
    assert sorted(kept) == [EINSTEIN + "# again", SMALL + "# ours", SMALL + "# theirs"]
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Discard")
    expect(drafts(page)).to_have_count(2)


def test_a_draft_that_cannot_be_stored_is_kept_with_a_warning(page):
    settled(page, UNIQUE)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    write(page, SMALL)
    expect(page.get_by_role("alert")).to_contain_text("cannot store this draft")
    pick(page, "queens.csp")
    pick(page, "my-einstein.csp")
    assert downloaded(page)[1] == SMALL


def test_opening_and_downloading(page):
    text = "title: Caf\xe9\nvariables:\n  x: 1..3\nclues:\n  - x > 2\n"
    upload(page, "caf\xe9.yaml", text.encode("utf-16"))
    expect(page.locator("#title")).to_have_text("Caf\xe9")
    upload(page, "paper.csp", b"%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("this is a PDF file")
    assert downloaded(page) == ("caf\xe9.yaml", text)


def test_the_puzzle_to_start_with_is_opened_once(serve, tab, tmp_path):
    (tmp_path / "mine.csp").write_text("var x in")
    page = tab(serve("mine.csp"))
    settled(page, "Error on line 1")
    append(page, " 1..2\nclue odd(x)")
    page.reload()
    settled(page, UNIQUE)
    expect(drafts(page)).to_have_text(["mine.csp"])
    assert (tmp_path / "mine.csp").read_text() == "var x in"


def test_discarding_spares_what_another_tab_has_written(page, tab, server):
    write(page, SMALL)
    other = tab(server)
    append(other, "# newer")
    stored(page, "my-einstein.csp", "newer")
    answer(page)
    press(page, "Discard")
    expect(page.get_by_role("alert")).to_contain_text("was not discarded")
    assert downloaded(page) == ("my-einstein.csp", SMALL + "# newer")
    press(page, "Discard")
    expect(drafts(page)).to_have_count(0)


def test_renaming_overwrites_nothing(page, tab, server):
    upload(page, "taken.csp", b"ask 1")
    upload(page, "first.csp", SMALL.encode())
    expect(drafts(page)).to_have_count(2)
    answer(page, "taken")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text("taken.csp already")
    answer(page, "second")
    press(page, "Rename")
    expect(drafts(page)).to_have_text(["second.csp", "taken.csp"])
    append(tab(server), "# newer")
    stored(page, "second.csp", "newer")
    answer(page, "third.csp")
    press(page, "Rename")
    expect(drafts(page)).to_have_text(["second.csp", "taken.csp", "third.csp"])
    assert downloaded(page) == ("third.csp", SMALL)


def test_a_served_file_has_one_draft_across_restarts(serve, tab, tmp_path):
    file = tmp_path / "mine.csp"
    file.write_text("ask 1")
    server = serve("mine.csp")
    page = tab(server)

    def restart(text):
        nonlocal server
        expect(drafts(page)).to_have_text(["mine.csp"])
        pick(page, "queens.csp")
        server.stop()
        file.write_text(text)
        server = serve("mine.csp", "--port", str(server.port))
        page.reload()
        expect(page).to_have_title("mine.csp · csp playground")
        expect(drafts(page)).to_have_text(["mine.csp"])
        return downloaded(page)[1], page.locator("#origin").text_content()

    assert restart(SMALL) == (SMALL, "")
    append(page, "# edited")
    text, said = restart(SMALL)
    assert text == SMALL + "# edited" and "your edits" in said and "changed too" not in said
    text, said = restart("ask 2")
    assert text == SMALL + "# edited" and "The file has changed too" in said
    press(page, "Keep my edits")
    assert "changed too" not in restart("ask 2")[1]
    answer(page)
    press(page, "Take the file's text")
    assert downloaded(page)[1] == "ask 2"
    page.locator(".cm-content").press("ControlOrMeta+z")
    assert downloaded(page)[1] == SMALL + "# edited"


def test_a_bundled_puzzle_does_not_pass_for_a_file_beside_the_served_one(serve, tab, tmp_path):
    (tmp_path / "queens.csp").write_text(SMALL)
    (tmp_path / "top.csp").write_text('include "queens.csp"')
    expect(tab(serve("top.csp")).locator("#origin")).to_contain_text("not your queens.csp")


def test_a_dropped_file_opens(page):
    settled(page, UNIQUE)
    carry = """text => {
        const carried = new DataTransfer();
        carried.items.add(new File([text], "dropped.csp"));
        return carried;
    }"""
    box = page.locator(".cm-line").first.bounding_box()
    event = {"dataTransfer": page.evaluate_handle(carry, SMALL), "clientX": 99, "clientY": box["y"]}
    page.locator(".cm-content").dispatch_event("drop", event)
    expect(drafts(page)).to_have_text(["dropped.csp"])
    assert downloaded(page) == ("dropped.csp", SMALL)


def test_the_drafts_of_the_first_release_open(page):
    generator = {"name": "mine.csp", "text": 'include "sudoku-generator" with box = 2'}
    draft = {"name": "old.csp", "text": SMALL, "generator": generator}
    settled(page, UNIQUE)
    page.evaluate("text => localStorage.setItem('draft:old.csp', text)", json.dumps(draft))
    page.evaluate("sessionStorage.setItem('puzzle', 'drafts/old.csp')")
    page.reload()
    expect(page.get_by_role("button", name="Generate")).to_be_visible()
    assert downloaded(page) == ("old.csp", SMALL)
