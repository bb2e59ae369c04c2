"""The playground as a user meets it, in headless Chromium."""

import csp_engine as csp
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
    words_in,
    write,
)

# The Ramsey number R(4, 4) is 18, so this has no solution, and no search can soon show that.
ENDLESS = """var red[pairs(1..18)] in bool
for four in subsets(1..18, 4) { rule 0 < sum(red[edge] for edge in pairs(four)) < 6 }"""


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
    first, second, _ = page.locator("#report img").all()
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
