"""The page to play, solved by real clicks, taps and keys in headless Chromium."""

import pytest

import csp_engine as csp
from csp_engine.api.model import session_of
from csp_engine.publishing.play import play_page
from csp_engine.solving.limits import Limits

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1200, "height": 900}}
SUDOKU = 'include "sudoku" with box = 2, givens = "1... ..2. .3.. ...4"'
# A genre that nothing bundled resembles, with text that looks like markup.
OWN = """
title "</script><img src=x onerror=alert(1)>"
enum Crop: corn, beans, fallow
var crop[1..2, 1..3] in Crop
for row in rows(crop) { rule "<b>each</b> row has $every crop": distinct(row) }
for col in cols(crop) { rule "a column's crops differ": distinct(col) }
given crop from [[corn, none, none], [none, corn, beans]]
for p in cells(crop) {
  if crop[p] = corn { draw symbol("star", p) }
  if crop[p] = beans { draw symbol("black circle", p) }
}
"""


class Player:
    def __init__(self, page):
        self.page = page

    def spot(self, name):
        """On the screen, after scrolling there as a person would."""
        return self.page.evaluate(
            """name => {
              const at = slots.findIndex(slot => slot.name === name);
              const probe = overlay.appendChild(square(at, ""));
              probe.scrollIntoView({block: "center", inline: "center"});
              const {x, y, width, height} = probe.getBoundingClientRect();
              probe.remove();
              return [x + width / 2, y + height / 2];
            }""",
            name,
        )

    def click(self, name):
        self.page.mouse.click(*self.spot(name))

    def tap(self, name):
        self.page.touchscreen.tap(*self.spot(name))

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    @property
    def slots(self):
        return self.page.evaluate("slots.map(slot => slot.name)")

    @property
    def message(self):
        return self.page.locator("#message").inner_text()

    @property
    def written(self):
        return self.page.locator(".entries text").all_text_contents()


@pytest.fixture
def play(browser, tmp_path):
    """No page may fail in a script, ask for another file, or be wider than its screen."""
    faults, contexts = [], []

    def play(model, screen=DESK):
        path = tmp_path / f"{len(contexts)}.html"
        path.write_text(play_page(session_of(model), Limits()), "utf-8")
        contexts.append(browser.new_context(**screen))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]
        return Player(page)

    yield play
    for context in contexts:
        context.close()
    assert faults == []


def answer_of(model):
    """By the page's name for each cell or edge."""
    [values] = model.solve().solutions[0].values.values()
    if isinstance(values, dict):
        return {" to ".join(f"r{r}c{c}" for r, c in edge): x for edge, x in values.items()}
    return {f"r{r}c{c}": x for r, row in enumerate(values, 1) for c, x in enumerate(row, 1)}


def test_digits_by_keyboard(play):
    model = csp.load("sudoku")
    player, answer = play(model), answer_of(model)
    for name in player.slots:
        assert "Solved" not in player.message
        player.click(name)
        player.page.keyboard.type(str(answer[name]))
    assert player.message == "Solved!"


def test_digits_on_a_phone(play):
    model = csp.loads(SUDOKU)
    player, answer = play(model, PHONE), answer_of(model)
    for name in player.slots:
        player.tap(name)
        player.page.get_by_role("button", name=str(answer[name]), exact=True).tap()
    assert player.message == "Solved!"


@pytest.mark.parametrize("name", ["nurikabe", "slitherlink", "masyu", "bridges"])
@pytest.mark.parametrize("screen", [DESK, PHONE], ids=["mouse", "touch"])
def test_shading_and_lines(name, screen, play):
    model = csp.load(name)
    player = play(model, screen)
    for place, value in answer_of(model).items():
        for _ in range(value):
            assert "Solved" not in player.message
            (player.tap if screen is PHONE else player.click)(place)
    assert player.message == "Solved!"


def test_a_drag_is_one_step(play):
    player = play(csp.load("masyu"))
    mouse, marked = player.page.mouse, player.page.locator(".entries > g:has(*)")
    start, end = player.spot("r1c1 to r1c2"), player.spot("r1c3 to r1c4")
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=12)
    mouse.up()
    expect(marked).to_have_count(3)
    player.press("Undo")
    expect(marked).to_have_count(0)


@pytest.mark.parametrize("screen", [DESK, PHONE], ids=["mouse", "touch"])
def test_a_logic_grid(screen, play):
    model = csp.load("einstein")
    player = play(model, screen)
    slots = player.slots
    for row in model.solve().solutions[0]["entities"]:
        house, *items = row.values()
        for item in items:
            [name] = {f"{house} and {item}", f"{item} and {house}"} & set(slots)
            for _ in ("cross", "tick"):
                (player.tap if screen is PHONE else player.click)(name)
    assert player.message.startswith("Solved!")
    assert "German" in player.message


def test_a_genre_of_ones_own_by_keys_alone(play):
    model = csp.loads(OWN)
    player, answer = play(model), answer_of(model)
    expect(player.page.locator("h1")).to_have_text(model.title)
    assert "<b>each</b> row has $every crop" in player.page.locator("#clues").text_content()
    player.page.locator("#board").focus()
    player.page.keyboard.press("ArrowRight")
    for name, way in [("r1c2", "ArrowRight"), ("r1c3", "ArrowDown"), ("r2c1", "ArrowLeft")]:
        while player.page.locator("#place").text_content() != f"{name}: {answer[name]}":
            assert player.page.locator("#place").text_content().startswith(name)
            player.page.keyboard.press("Space")
        player.page.keyboard.press(way)
    assert player.message == "Solved!"


def test_pencil_undo_reload_check_and_hint(play):
    model = csp.loads(SUDOKU)
    player, answer = play(model), answer_of(model)
    keys = player.page.keyboard
    player.click("r1c2")
    keys.type(" 24 ")
    assert player.written == ["2", "4"]
    keys.type("3")
    assert answer["r1c2"] != 3
    player.press("Check")
    assert player.message == "One entry is wrong."
    expect(player.page.locator(".wrong")).to_have_count(1)
    keys.press("ControlOrMeta+z")
    player.page.reload()
    assert player.written == ["2", "4"]
    player.press("Hint")
    assert player.message in [step.text for step in model.explain().steps]
    player.press("Restart")
    assert player.written == []
    player.press("Undo")
    assert player.written == ["2", "4"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('include "hanoi"', "state puzzle"),
        ("var x[1..2, 1..2] in 1..2", "several solutions"),
        ("var x[1..2, 1..2] in 1..2\nrule sum(x) = 0", "no solution"),
        ("var x in 1..2\nvar y in 1..2\nrule x < y\ndraw text(x, (1, 1))", "no place to enter `y`"),
    ],
)
def test_what_cannot_be_played(source, cause):
    with pytest.raises(csp.PuzzleError, match=cause):
        play_page(session_of(csp.loads(source)), Limits())
