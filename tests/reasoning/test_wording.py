"""How steps read: `say`, places, remarks, objectives and answers."""

import json
import pickle

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from tests.reasoning.test_explaining import read

SEA = """
var sea[1..1, 1..3] in bool
say sea[p]: "{cell(p)} is sea" else "{cell(p)} is land"
clue "two": count(sea) = 2 and not sea[1, 3]
"""
SEA_YAML = """
variables:
  sea[1..1, 1..3]: bool
say:
  sea[p]: ["{cell(p)} is sea", "{cell(p)} is land"]
clues:
  - two: count(sea) = 2 and not sea[1, 3]
"""


def told(text):
    return " ".join(step.text for step in csp.loads(text).explain().steps)


def printed(*args):
    return CliRunner().invoke(commands, ["explain", *args]).output


def test_say_means_the_same_in_text_yaml_and_python():
    model = csp.Model()
    sea = model.array("sea", bool, range(1, 2), range(1, 4))
    model.say(sea, lambda r, c: f"r{r}c{c} is sea", lambda r, c: f"r{r}c{c} is land")
    model.clue((sum(sea[1, c] for c in (1, 2, 3)) == 2) & ~sea[1, 3], "two")
    expected = 'By "two", r1c1 and r1c2 are sea, and r1c3 is land.'
    assert told(SEA) == told(SEA_YAML) == expected
    for each in (
        model,
        pickle.loads(pickle.dumps(model)),
        pickle.loads(pickle.dumps(csp.loads(SEA))),
    ):
        assert each.explain().steps[0].text == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            'var s[1..1, 1..1] in 0..3\nsay s[j, k]: "step {k} of job {j}"\nclue s[1, 1] > 2',
            "step 1 of job 1 is 3",
        ),
        ("var x in 0..1\nsay x = v: \"{['off', 'on'][v + 1]}\"\nclue x > 0", "x is on"),
        ('var x in 0..1\nsay x: "old"\nsay x: "new"\nclue x > 0', "new is 1"),
        ('var b in bool\nsay b: "\u4e0b\u96e8" else "\u6674"\nclue b', "told that \u4e0b\u96e8."),
        ("var g[1..2, 1..2] in 1..2\nclue g[2, 1] > 1", "r2c1 is 2"),
        ("var g[1..2, 1..2], h[1..2, 1..2] in 1..2\nclue h[2, 1] > 1", "h at r2c1 is 2"),
        (
            "var e[lattice(2, 2)] in bool\nclue linked(e, (1, 1), (1, 2))",
            "the line from r1c1 to r1c2 is drawn",
        ),
        (
            "var e[lattice(2, 2)] in bool\nclue e[((1, 1), (1, 2))]\ndraw lines(e) on corners",
            "the top side of r1c1 is drawn",
        ),
        ("var x in 1..9\nclue x < 5", "x can only be 1 to 4"),
        ("var say in 1..2\nclue say > 1", "say is 2"),
    ],
)
def test_unknowns_in_words(text, words):
    assert words in told(text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('say nothing: "a"', "`nothing`"),
        ('say n: "a"', "takes a `var`"),
        ('say b[i]: "a"', "two statements"),
        ('say x: "a" else "b"', "one text"),
        ('say b[i, j]: "a" else "b"', "one index"),
        ('say x[i]: "a"', "no index"),
        ('say b[i]: "{j}" else "b"', "`j`"),
        ('say b[i]: "{x}" else "b"', "cannot depend on an unknown"),
        ('for i in 1..2 { say x: "a" }', "cannot stand inside"),
    ],
)
def test_a_slip_in_say_is_met_as_the_file_is_read(line, message):
    with pytest.raises(csp.PuzzleError, match=message) as caught:
        csp.loads(f"let n = 3\nvar x in 1..3\nvar b[1..2] in bool\n{line}")
    assert caught.value.line == 4


def test_a_generated_puzzle_keeps_its_sayings():
    made = csp.load("knights-and-knaves-generator").generate(seed=1)
    assert " is a kn" in told(made.source) and "kind[" not in told(made.source)


def test_only_a_given_is_told():
    assert told("var x in 1..3\nclue x = 2").startswith("We are told")
    assert "told" not in told("var x in 1..3\nrule x = 2") + told("var x in 1..3\nclue x > 2")


def test_a_hidden_unknown_is_never_named():
    text = "var sea[1..2] in bool\nhidden var island[1..2] in 0..1\nclue island[1] = 1\n"
    words = told(text + "rule sum(island) = 1\nfor i in 1..2 { rule sea[i] iff island[i] = 0 }")
    assert "sea[2] is true" in words and "island" not in words


def test_a_clue_that_rules_an_item_out_is_cited():
    text = "entities {\nseat: 1..3\nwho: Al, Bo, Cy\npet: cat, dog, eel\nhat: red, tan, fez\n}\n"
    words = told(text + 'clue Al at 1\nclue "no cat": Al is not cat\nclue cat is red')
    assert 'by "no cat", cat is not in seat 1' in words


def test_each_remark_is_a_step_with_what_it_removes():
    model = csp.load("cheryls-birthday")
    steps = model.explain().steps
    assert [step.uses[0].label for step in steps[1:]] == [
        c.label.text() for c in model._puzzle.constraints[1:]
    ]
    assert "false for May 15, May 16, May 19, June 17 and June 18." in steps[1].text
    assert steps[-1].text.endswith("false for August 15 and August 17. That leaves only July 16.")
    for count, step in enumerate(steps):
        before = csp.load("cheryls-birthday")
        before.drop(*[later.uses[0].label for later in steps[count + 1 :]])
        worlds = before.count()
        for fact in step.facts:
            before.assume(fact)
        assert before.count() == worlds == (10, 5, 3, 1)[count]


@pytest.mark.parametrize("name", ["knapsack", "bakery-rota"])
def test_an_objective_is_given_its_best_value(name):
    model = csp.load(name)
    explanation, solutions = model.explain(), list(model.solutions())
    assert explanation.objective == solutions[0].objective
    assert f"best value is {explanation.objective}" in printed(name).partition("\n")[0]
    facts = read(model, [fact for step in explanation.steps for fact in step.facts])
    assert facts and all(each._data.evaluator.value(fact) for each in solutions for fact in facts)
    assert explanation.solved == (len(solutions) == 1)


def test_it_ends_by_answering_each_question():
    assert printed("einstein").endswith("Who keeps the fish? German\n")
    assert json.loads(printed("einstein", "--json"))["answers"] == ["German"]
    loose = csp.loads("var x, y in 1..3\nclue x + y = 4\nask x\nask x + y\nask possible(x)")
    assert loose.explain().answers == [None, 4, [1, 2, 3]]


def test_a_loose_puzzle_stops_when_no_value_is_left_to_find():
    explanation = csp.load("knights-tour").explain()
    assert explanation.verdict == "multiple" and len(explanation.steps) < 5


def test_a_label_may_be_dropped_by_either_name_of_its_cell():
    model = csp.load("slitherlink")
    count = len(model._puzzle.constraints)
    model.drop("(1, 1) is fenced on 3 of its sides", "r6c6 is fenced on 3 of its sides")
    assert len(model._puzzle.constraints) == count - 2
