"""`csp explain --html`, and what is known at each of its steps."""

from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from csp_engine.pictures.canvas import HIGHLIGHT
from csp_engine.reasoning.explaining.explainer import Explainer
from csp_engine.solving.limits import Limits

AWKWARD = """
title "</title><b>&\\" $steps"
entities {
  seat: 1..2
  guest: "<b>&\\"", "</script><b>"
}
clue "<b>&\\" sits first": "<b>&\\"" at 1
"""


def changes(model, **options):
    explainer = Explainer(model._session, Limits())
    explanation = explainer.run(options.get("hint", False), options.get("why"))
    return explanation, list(explainer.changes())


def explain(*args, text=None):
    return CliRunner().invoke(commands, ["explain", *map(str, args)], input=text)


@pytest.mark.parametrize("name", ["einstein", "skyscrapers", "send-more", "knights-and-knaves"])
def test_each_step_narrows_towards_the_solution(name):
    model = csp.load(name)
    truth = model.solve().solutions[0]._data.evaluator.assignment
    explanation, found = changes(model)
    assert len(found) == len(explanation.steps)
    for before, after, about in found:
        assert all(truth[unknown.number] in values for unknown, values in after.items())
        assert all(set(after[unknown]) <= set(values) for unknown, values in before.items())
        assert about and all(before.get(unknown) != after[unknown] for unknown in about)
    shown = [unknown for unknown in model._puzzle.unknowns if not unknown.hidden]
    assert [list(after[each]) for each in shown] == [[truth[each.number]] for each in shown]


def test_a_hint_is_one_change_with_what_led_to_it():
    _, [(before, after, about)] = changes(csp.load("einstein"), hint=True)
    assert [list(after[unknown]) for unknown in about] == [[2]]
    assert [1] in before.values()


def test_a_wide_unknown_has_no_candidates_until_it_is_settled():
    _, found = changes(csp.loads("var x, y in 1..1000000\nclue x > 5\nclue y = 7\nclue x < y"))
    assert [list(values) for values in found[0][1].values()] == [[7]]
    assert sorted(map(list, found[-1][1].values())) == [[6], [7]]


def test_labels_stay_text(tmp_path):
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    assert explain("-", "--html", tmp_path / "a.html", text=AWKWARD).exit_code == 0
    parser.feed((tmp_path / "a.html").read_text("utf-8"))
    assert "b" not in tags and tags.count("script") == 2
    assert '<b>&" sits first' in texts and '</title><b>&" $steps' in texts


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
