import json
from pathlib import Path

import pytest

SHAPES = """
enum Colour: red, green
var g[1..2, 0..1] in 1..4
var paint[Colour] in Colour
var e[lattice(2, 2)] in bool
hidden var h in 1..2
entities {
  seat: 1..2
  price: 1.5, 1/3
}
rule distinct(g)
clue "corner": g[1, 0] = 4
"""
# Sixteen pigeons in fifteen holes, once the last clue is dropped.
HARD = """
var x[1..161] in 1..5
var p in bool
rule p or all(x[a] != x[b] or x[a] != x[a + b] for a in 1..80, b in a..161 - a)
rule p implies all(a = 1 for a in x)
clue "easy": x[1] = 1
clue p
"""


def with_answer(csp, answer, *options):
    Path("answer.json").write_text(answer)
    return csp("check", "-", "--answer", "answer.json", *options, text=SHAPES)


def test_json_of_a_good_puzzle(csp):
    run = csp("check", "einstein", "--json")
    found = json.loads(run.stdout)
    assert (run.exit_code, found["verdict"], len(found["solutions"])) == (0, "unique", 1)
    assert [set(clue) for clue in found["redundant"]] == [{"label", "line"}]
    assert found["conflict"] == found["broken"] == []


def test_what_solve_prints_and_what_is_forced_are_answers(csp):
    solved = csp("solve", "-", "--json", text=SHAPES).stdout
    found = json.loads(with_answer(csp, solved, "--json").stdout)
    assert found["fits"] is True
    assert found["forced"]["g"] == [[4, None], [None, None]]
    assert json.loads(with_answer(csp, json.dumps(found["forced"]), "--json").stdout)["fits"]


def test_an_answer_breaks_rules_and_clues(csp):
    found = json.loads(with_answer(csp, '{"g": [[1, 1], null]}', "--json").stdout)
    assert found["broken"] == [
        {"label": "distinct(g)", "line": 11},
        {"label": "corner", "line": 12},
    ]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("[1]", "1:1: expected a mapping of unknowns"),
        ('{"pain": 1}', "did you mean `paint`?"),
        ('{"h": 1}', "`h` is hidden"),
        ('{"g": [[1, 2]]}', "`g` has 2 entries, but the answer gives 1"),
        ('{"g": [[1, 2],\n [3, 0]]}', "2:6: `0` is not a value of `g[2, 1]`"),
        ('{"g": [[1, true], null]}', "`true` is not a value of `g[1, 1]`"),
        ('{"g": [[1, [2]], null]}', "`[2]` is not a value"),
        ('{"g": 3}', "expected a list for `g`"),
        ('{"paint": {"blue": "red"}}', "`blue` is not an index of `paint`"),
        ('{"paint": [["red", "red"], ["red", "red"]]}', "`paint[red]` is given twice"),
        ('{"entities": [{"cost": 1}]}', "`cost` is not a category"),
        ('{"entities": [{"price": 2}]}', "`2` is not an item of `price`"),
        ('{"entities": [{"price": 1.5}, {"price": 1.5}]}', "in two rows"),
        ('{"entities": [{}, {}, {}]}', "has 2 rows"),
    ],
)
def test_a_bad_answer_is_refused(csp, answer, message):
    run = with_answer(csp, answer)
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr


def test_differences_are_marked_in_a_grid(csp):
    text = "var g[1..2, 1..2] in 1..3\nrule g[1, 2] > 1\ngiven g from [[1, 0], [3, 2]]"
    run = csp("check", "-", text=text)
    assert run.exit_code == 1
    assert all(part in run.stdout for part in ("1  2*\n  3  2\n", "1  3*\n", "1 ?\n  3 2"))


def test_differences_are_marked_in_a_path(csp):
    text = "var e[lattice(2, 3)] in bool\nrule loop(e)\nclue linked(e, (1, 1), (2, 1))"
    printed = csp("check", "-", text=text).stdout
    assert "***" in printed
    assert "???" in printed


def test_rules_that_conflict_alone_are_named(csp):
    run = csp("check", "-", text="var x in 1..3\nrule x > 2\nrule x < 2\nclue x = 2")
    assert run.exit_code == 1
    assert "The rules alone" in run.stdout
    assert "line 2  x > 2\n  line 3  x < 2\n" in run.stdout


def test_a_line_of_an_included_file_names_it(csp):
    Path("base.csp").write_text("var x in 1..3\nclue x > 2")
    Path("top.csp").write_text('include "base.csp"\nclue x < 2')
    conflict = json.loads(csp("check", "top.csp", "--json").stdout)["conflict"]
    assert [clue.get("file") for clue in conflict] == ["base.csp", None]


def test_a_limit_keeps_what_was_proved(csp):
    run = csp("check", "-", "--json", "--timeout", "1", text=HARD)
    found = json.loads(run.stdout)
    assert (run.exit_code, found["complete"], found["enough"]) == (3, False, None)
    assert "p" not in [clue["label"] for clue in found["redundant"]]


def test_each_line_gets_a_verdict(csp):
    run = csp("check", "queens", "--each", "-", "--json", text='{"n": 1}\n{"n": 3}\n{"n": 4}\n')
    verdicts = [json.loads(line)["verdict"] for line in run.stdout.splitlines()]
    assert (run.exit_code, verdicts) == (0, ["unique", "none", "multiple"])


def test_a_state_puzzle_is_refused(csp):
    run = csp("check", "hanoi")
    assert run.exit_code == 2
    assert "a state puzzle has no clues to check" in run.stderr
