"""`csp explain --html`, and what is known at each of its steps."""

import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from csp_engine.pictures.canvas import HIGHLIGHT
from csp_engine.pictures.walkthrough import walk_through
from csp_engine.reasoning.explaining.explainer import Explainer
from csp_engine.solving.limits import Limits
from tests.pictures.test_puzzles import of_class, pairs_marked, parsed, texts, written

AWKWARD = """
title "</title><b>&\\" $steps"
entities {
  seat: 1..2
  guest: "<b>&\\"", "</script><b>"
}
clue "<b>&\\" sits first": "<b>&\\"" at 1
"""


def noted(model, hint=False):
    explainer = Explainer(model._session, Limits())
    return explainer.run(hint, None), explainer


def pictures_of(name):
    explanation, explainer = noted(csp.load(name))
    return explanation.steps, [parsed(each.svg) for each in walk_through(explainer, explanation)]


def explain(*args, text=None):
    return CliRunner().invoke(commands, ["explain", *map(str, args)], input=text)


@pytest.mark.parametrize("name", ["einstein", "skyscrapers", "send-more", "knights-and-knaves"])
def test_each_step_narrows_towards_the_solution(name):
    model = csp.load(name)
    truth = model.solve().solutions[0]._data.evaluator.assignment
    explanation, explainer = noted(model)
    assert len(explainer.notes) == len(explanation.steps)
    for notes in explainer.notes:
        assert all(truth[x.number] in values for x, values in notes.pencilled.items())
        assert all(set(notes.said[x]) <= set(values) for x, values in notes.before.items())
        assert notes.changed
    shown = [unknown for unknown in model._puzzle.unknowns if not unknown.hidden]
    assert [list(notes.said[each]) for each in shown] == [[truth[each.number]] for each in shown]


def test_a_logic_grid_shows_just_what_the_steps_have_said():
    said = {"ticks": set(), "crosses": set()}
    for step, picture in zip(*pictures_of("einstein"), strict=True):
        for fact in step.facts:
            denied, item, house = re.fullmatch(r'(not )?"?(.+?)"? at (\d)', fact).groups()
            others = house if denied else set("12345") - {house}
            said["crosses"].update(frozenset([item, other]) for other in others)
            said["ticks"].update([] if denied else [frozenset([item, house])])
        for kind, pairs in said.items():
            assert {pair for pair in pairs_marked(picture, kind) if pair & set("12345")} == pairs


def test_a_grid_shows_no_value_before_its_step():
    found = set()
    for step, picture in zip(*pictures_of("killer-sudoku"), strict=True):
        values = [re.fullmatch(r"digit\[(\d), (\d)] = \d", fact) for fact in step.facts]
        found.update((int(each[1]), int(each[2])) for each in values if each)
        assert {*written(picture, "found"), *written(picture, "given")} == found


@pytest.mark.parametrize("name", ["nurikabe", "slitherlink", "hidato", "tents", "fillomino"])
def test_each_step_marks_the_board_and_lights_its_reason(name):
    _, pictures = pictures_of(name)
    for picture in pictures:
        assert of_class(picture, "changed")
        assert {"r1", "c1", "r5", "c5"} <= set(texts(of_class(picture, "coordinates")[0]))
    assert all(of_class(each, "used") or of_class(each, "lit") for each in pictures[1:])


def test_pencil_marks_of_two_digits_are_kept_apart():
    marks = [
        texts(group) for each in pictures_of("hidato")[1] for group in of_class(each, "pencil")
    ]
    lines = [line for group in marks for line in group]
    assert any(", " in line for line in lines)
    assert not any(re.search(r"\d{3}", line) or len(line) > 8 for line in lines)


def test_a_hint_is_one_change_with_what_led_to_it():
    [notes] = noted(csp.load("einstein"), hint=True)[1].notes
    assert [list(notes.said[unknown]) for unknown in notes.changed] == [[2]]
    assert [1] in notes.before.values()


def test_a_wide_unknown_has_only_its_bounds_until_it_is_settled():
    _, explainer = noted(csp.loads("var x, y in 1..1000000\nclue x > 5\nclue y = 7\nclue x < y"))
    assert [list(values) for values in explainer.notes[0].said.values()] == [[7]]
    assert range(6, 1000001) in explainer.notes[1].pencilled.values()
    assert sorted(map(list, explainer.notes[-1].said.values())) == [[6], [7]]


def test_labels_stay_text(tmp_path):
    tags, words = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), words.append
    assert explain("-", "--html", tmp_path / "a.html", text=AWKWARD).exit_code == 0
    parser.feed((tmp_path / "a.html").read_text("utf-8"))
    assert "b" not in tags and tags.count("script") == 2
    assert '<b>&" sits first' in words and '</title><b>&" $steps' in words


def test_a_page_replaces_a_file_only_when_forced(tmp_path):
    page = tmp_path / "a.html"
    page.write_text("mine")
    assert explain("einstein", "--html", page).exit_code == 2
    assert page.read_text() == "mine"
    assert explain("einstein", "--html", page, "--force").exit_code == 0
    assert "Solved in" in page.read_text("utf-8")


def test_a_contradiction_gets_a_page(tmp_path):
    run = explain("einstein", "--assume", "Brit at 1", "--html", tmp_path / "a.html")
    assert run.exit_code == 1
    assert "No solution." in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize("puzzle", ["einstein", "-"])
def test_the_page_steps_through_the_deductions(browser, tmp_path, puzzle):
    explain(puzzle, "--html", tmp_path / "a.html", text=AWKWARD)
    steps = (csp.loads(AWKWARD) if puzzle == "-" else csp.load(puzzle)).explain().steps
    requests, pictures = [], set()
    with browser.new_page() as page:
        page.on("request", lambda sent: requests.append(sent.url))
        page.goto((tmp_path / "a.html").as_uri())
        for step in steps[:6]:
            assert page.text_content("#sentence") == step.text
            lit = page.locator("#cited .lit").all_text_contents()
            assert set(lit) == {cited.label for cited in step.uses}
            assert page.locator(f'#picture [fill="{HIGHLIGHT}"]').count() > 0
            assert page.locator("b").count() == 0
            pictures.add(page.inner_html("#picture"))
            page.keyboard.press("ArrowRight")
    assert len(pictures) == len(steps[:6]) and len(requests) == 1


def test_the_page_keeps_its_place_and_its_keys_on_a_phone(browser, tmp_path):
    explain("kakuro", "--html", tmp_path / "a.html")
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:
        page.goto((tmp_path / "a.html").as_uri())
        page.evaluate("scrollTo(0, 120)")
        page.click("#next")
        place = page.evaluate("scrollY")
        for key, step in [("ArrowLeft", 1), ("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowRight", 3)]:
            page.keyboard.press(key)
            assert page.text_content("#place").startswith(f"Step {step} of")
            assert page.evaluate("scrollY") == place > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
