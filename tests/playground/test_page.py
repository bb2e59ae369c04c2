"""The playground as a user meets it, in headless Chromium."""

from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import csp_engine as csp
from csp_engine import resources

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

EINSTEIN = (resources.folder("puzzles") / "einstein.csp").read_text()
UNIQUE = "Exactly one solution"
SMALL = "var x in 1..3\nclue x > 2\n"
# The Ramsey number R(4, 4) is 18, so this has no solution, and no search can soon show that.
ENDLESS = """var red[pairs(1..18)] in bool
for four in subsets(1..18, 4) { rule 0 < sum(red[edge] for edge in pairs(four)) < 6 }"""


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


def words_in(picture):
    assert picture.evaluate("async image => (await image.decode(), image.naturalWidth)") > 0
    svg = unquote(picture.get_attribute("src").partition(",")[2])
    return " ".join(ElementTree.fromstring(svg).itertext())


def lines_of(text, cited):
    return [text.splitlines()[line - 1] for line in sorted({each.line for each in cited})]


def test_einstein_is_coloured_solved_and_drawn(page):
    settled(page, UNIQUE)
    expect(page.locator(".is-keyword").first).to_have_text("title")
    expect(page.locator("dd")).to_have_text("German")
    assert "Norwegian" in words_in(page.locator("#report img"))


def test_a_typo_is_shown_at_its_place_until_it_is_mended(page):
    append(page, 'clue "\N{FISH}": Germn is fish')
    settled(page, "Error on line 31")
    expect(page.locator(".culprit")).to_have_text("Germn")
    expect(page.locator(".line-error .is-string")).to_have_text('"\N{FISH}"')
    expect(page.locator(".remark")).to_contain_text("did you mean German?")
    page.keyboard.press("ControlOrMeta+z")
    settled(page, UNIQUE)
    expect(page.locator(".line-error, .remark")).to_have_count(0)


def test_conflicting_redundant_and_missing_clues(page):
    append(page, "clue Brit is green")
    settled(page, "No solution")
    conflict = ['clue "The Brit lives in the red house": Brit is red', "clue Brit is green"]
    expect(page.locator(".line-conflict")).to_have_text(conflict)
    page.get_by_role("button", name="line 14", exact=True).first.click()  # a repair may name it too
    expect(page.locator(".cm-activeLine")).to_have_text(conflict[0])

    text = EINSTEIN + "clue German is fish"
    write(page, text)
    settled(page, UNIQUE)
    redundant = lines_of(text, csp.loads(text).check().redundant)
    assert "clue German is fish" in redundant
    expect(page.locator(".line-redundant")).to_have_text(redundant)

    write(page, EINSTEIN.replace(conflict[0], ""))
    settled(page, "More than one solution")
    first, second = page.locator("#report img").all()
    assert first.get_attribute("src") != second.get_attribute("src")


def test_stepping_through_the_explanation(page):
    steps = csp.load("einstein").explain().steps
    press(page, "Explain")
    expect(page.locator("#position")).to_have_text(f"0 of {len(steps)}")
    pictures = set()
    for step in steps[:3]:
        press(page, "Next")
        expect(page.locator("#step-text")).to_have_text(step.text.replace("`", ""))
        expect(page.locator(".line-used")).to_have_text(lines_of(EINSTEIN, step.uses))
        pictures.add(page.locator("#stepper img").get_attribute("src"))
    assert len(pictures) == 3
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#position")).to_have_text(f"2 of {len(steps)}")
    page.locator("#slider").press("End")
    expect(page.locator("#ending")).to_contain_text(f"Solved in {len(steps)} steps")
    press(page, "Close")
    expect(page.locator("#report img")).to_be_visible()
    expect(page.locator(".line-used")).to_have_count(0)


def test_stepping_keeps_the_place_and_the_keys_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Explain")
    expect(page.locator("#results[aria-busy=false] #position")).to_contain_text("0 of")
    press(page, "Next")
    page.locator("#stepper img").click()
    place = page.evaluate("scrollY")
    for step in (2, 3, 4):
        page.keyboard.press("ArrowRight")
        expect(page.locator("#position")).to_contain_text(f"{step} of")
        assert page.evaluate("scrollY") == place > 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_moves_and_objectives_in_yaml(page):
    moves = csp.load("water-jugs").solve().solutions[0].moves
    pick(page, "water-jugs.yaml")
    settled(page, f"Solved in {len(moves)} moves")
    expect(page.locator(".is-keyword").first).to_have_text("title")
    press(page, "Moves")
    expect(page.locator("#position")).to_have_text(f"0 of {len(moves)}")
    for move in moves:
        press(page, "Next")
        expect(page.locator("#step-text")).to_have_text(move)

    pick(page, "knapsack.yaml")
    settled(page, "Exactly one optimal solution")
    best = csp.load("knapsack").solve().solutions[0].objective
    expect(page.locator("dd").first).to_have_text(str(best))
    press(page, "Explain")
    expect(page.locator("#step-text")).to_contain_text(f"best value is {best}")


def test_generating_keeps_every_draft(page):
    source = 'include "sudoku-generator" with box = 2\n'
    write(page, source)
    settled(page, "More than one solution")
    for count in (2, 3):
        press(page, "Generate")
        expect(drafts(page)).to_have_count(count)
        settled(page, UNIQUE)
    assert csp.loads(downloaded(page)[1]).count() == 1
    pick(page, "my-einstein.csp")
    assert downloaded(page)[1] == source


def test_drafts_outlive_reloads_other_puzzles_and_other_tabs(page, tab, server):
    write(page, SMALL)
    page.reload()
    expect(page.locator(".cm-line").first).to_have_text("var x in 1..3")
    other = tab(server)
    append(other, "# theirs")
    has_heard = "() => localStorage['draft:my-einstein.csp'].includes('theirs')"
    page.wait_for_function(has_heard, polling=20)
    append(page, "# ours")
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


def test_a_runaway_puzzle_meets_the_time_limit(serve, tab):
    server = serve("--timeout", "1")
    page = tab(server)
    for text in (ENDLESS, "var x in 1..2\nclue spins(x)"):
        write(page, text)
        settled(page, "No verdict")
        expect(page.locator(".limit")).to_contain_text("the time limit of 1 s")
    server.stop()
    write(page, SMALL)
    expect(page.locator(".limit")).to_contain_text("The server does not answer")


def test_the_page_survives_runaway_puzzles(page):
    write(page, "var x in 1..2\nclue hoards(x)")
    settled(page, "No verdict")
    expect(page.locator(".limit")).to_contain_text("the memory limit of 300 MB")
    write(page, "var x in 1..2\nclue dies(x)")
    settled(page, "Error")
    write(page, f'title "Ramsey"\n{ENDLESS}')
    expect(page.locator("#title")).to_have_text("Ramsey")
    expect(page.locator("#verdict")).to_have_text("Checking…")
    write(page, SMALL)  # long before the time limit
    settled(page, UNIQUE)


def test_a_label_stays_text(page):
    label = '<b>&"'
    text = f"title '{label}'\nvar x in ['{label}', 'y']\nclue '{label}': x != 'y'\n"
    upload(page, f"{label}.csp", f"{text}ask '{label}': x\n".encode())
    for place in ("#title", "dt", "dd"):
        expect(page.locator(place)).to_have_text(label)
    expect(drafts(page)).to_have_text([f"{label}.csp"])
    assert label in words_in(page.locator("#report img"))
    press(page, "Explain")
    expect(page.locator("#position")).to_have_text("0 of 1")
    press(page, "Next")
    expect(page.locator("#step-text")).to_contain_text("<b>&")
    append(page, "clue x = 'y'\n")
    expect(page.locator("li span").first).to_have_text(label)
    append(page, f"include '{label}'")
    expect(page.locator(".remark")).to_contain_text(label)
    expect(page.locator("main b")).to_have_count(0)


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    append(page, "# a draft has one more button")
    settled(page, UNIQUE)
    press(page, "Explain")
    expect(page.locator("#stepper img")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_pasted_link_is_its_puzzle(page):
    write(page, "https://puzz.link/p?slither/3/3/j327d")
    settled(page, UNIQUE)
    write(page, "https://puzz.link/p?slither/3/3/j32")
    settled(page, "Error on line 1")
    expect(page.locator(".remark")).to_contain_text("cut off")
