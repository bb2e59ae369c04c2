"""Techniques are named from a step's shape, and each step is held to what its name says."""

import itertools
import re

import pytest

import csp_engine as csp
from csp_engine import resources
from csp_engine.model.logic import all_of, negate
from csp_engine.model.puzzle import unnamed
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver
from tests.reasoning.test_explaining import read, verify, verify_whole

BUNDLED = sorted(path.name for path in resources.folder("puzzles").iterdir() if "." in path.name)
LATIN = """
var g[1..{n}, 1..{n}] in 1..{n}
rule "lines": all(distinct(line) for line in rows(g) ++ cols(g))
"""
CELLS = list(itertools.product(range(1, 10), repeat=2))
HOUSES = {
    **{f"row {i}": [(i, c) for c in range(1, 10)] for i in range(1, 10)},
    **{f"column {i}": [(r, i) for r in range(1, 10)] for i in range(1, 10)},
    **{
        f"box {i + 1}": [(r, c) for r, c in CELLS if (r - 1) // 3 * 3 + (c - 1) // 3 == i]
        for i in range(9)
    },
}


def techniques(model):
    return {step.technique for step in model.explain().steps}


def with_technique(model, name):
    return [step for step in model.explain().steps if step.technique == name]


def ruled_out(n, places):
    """A Latin square of a user's own, in which 1 is kept from these places."""
    return csp.loads(LATIN.format(n=n) + "".join(f"clue g[{r}, {c}] != 1\n" for r, c in places))


@pytest.mark.parametrize(("size", "name"), [(2, "X-wing"), (3, "swordfish"), (4, "jellyfish")])
def test_fish(size, name):
    n, inside = 2 * size + 1, range(1, size + 1)
    outside = range(size + 1, n + 1)
    (step,) = with_technique(ruled_out(n, itertools.product(inside, outside)), name)
    assert set(step.facts) == {f"g[{r}, {c}] != 1" for r in outside for c in inside}
    assert "row 1" in step.text and "column 2" in step.text


@pytest.mark.parametrize(
    ("clues", "name", "facts"),
    [
        ("for i in 1..2 { clue x[i] < 3 }", "naked pair", "x[5] != 2"),
        ("for i in 1..3 { clue x[i] < 4 }", "naked triple", "x[5] != 3"),
        ("for i in 3..7 { clue x[i] > 2 }", "hidden pair", "x[1] != 7"),
        ("for i in 4..7 { clue x[i] > 3 }", "hidden triple", "x[1] != 7"),
        ("for i in 2..7 { clue x[i] > 1 }", "hidden single", "x[1] = 1"),
        ("for i in 2..7 { clue x[i] = i }", "naked single", "x[1] = 1"),
        ("clue x[1] + x[2] = 4", "cage sum", "x[1] != 2"),
    ],
)
def test_one_house(clues, name, facts):
    model = csp.loads(f"var x[1..7] in 1..7\nrule distinct(x)\n{clues}")
    steps = model.explain().steps
    assert facts in next(step for step in steps if step.technique == name).facts
    verify(model, steps)


def test_pointing_and_claiming_need_no_digits():
    assert {"pointing", "claiming"} <= techniques(csp.load("star-battle"))


def test_the_rule_of_45():
    text = LATIN.format(n=7) + "clue sum(g[1, 1..3]) = 12\n"
    innie = csp.loads(text + "clue sum(g[1, 4..6]) = 13")
    assert with_technique(innie, "innies")[0].facts == ["g[1, 7] = 3"]
    outie = csp.loads(text + "clue g[1, 4] + g[1, 5] + g[1, 6] + g[1, 7] + g[2, 7] = 19")
    assert with_technique(outie, "outies")[0].facts == ["g[2, 7] = 3"]


def test_killer_sudoku_gives_its_combinations_in_few_steps():
    steps = csp.load("killer-sudoku").explain().steps
    assert len(steps) <= 110
    assert any("takes 1+2+5 or 1+3+4" in step.text for step in steps)


@pytest.mark.parametrize(
    ("name", "params", "expected"),
    [
        ("masyu", {"grid": "B . .\n. . W\n. . ."}, {"loop continuation"}),
        ("simple-loop", {"grid": ". . . .\n. . . ."}, {"loop continuation"}),
        ("nurikabe", {"grid": "2 . .\n. . .\n. . 2"}, set()),
        ("nurikabe", {"grid": "1 . 3\n. . .\n. . ."}, {"region too large", "cut off"}),
        ("slitherlink", {"grid": "3 3\n. ."}, set()),
    ],
)
def test_loops_and_regions_against_brute_force(name, params, expected):
    explanation = verify_whole(csp.load(name, **params))
    assert expected <= {step.technique for step in explanation.steps}


def test_loops_and_regions_have_their_names():
    assert "small loop" in techniques(csp.load("slitherlink"))
    assert {"cut off", "room to grow", "region too large"} <= techniques(csp.load("nurikabe"))
    assert "same region" in techniques(csp.load("five-cells"))


@pytest.mark.parametrize("name", BUNDLED)
def test_each_step_of_a_bundled_puzzle_follows_from_what_it_cites(name):
    """By a new solver for each step, which has only those rules and clues."""
    model = csp.load(name)
    puzzle, known = model._puzzle, set()
    if puzzle.system is not None or puzzle.has_queries or puzzle.optimises:
        return
    for step in model.explain().steps:
        assert step.facts and set(step.needs) <= known and not set(step.facts) <= known
        assert "((" not in step.text
        labels = {cited.label for cited in step.uses}
        used = [each for each in puzzle.constraints if each.label.text() in labels]
        doubt = negate(all_of(read(model, step.facts)))
        solver = Solver(
            puzzle.under(used + list(map(unnamed, [*read(model, step.needs), doubt]))), Limits()
        )
        solver.restart()
        assert not solver.next(Limits()).has_solution(), step
        known.update(step.facts)


def place(left, cell, value):
    left[cell] = {value}
    for house in HOUSES.values():
        for other in house if cell in house else []:
            left[other] = left[other] - {value} if other != cell else left[other]


@pytest.mark.parametrize("seed", range(3))
def test_a_solver_with_a_pencil_can_check_each_sentence_of_a_sudoku(seed):
    """What the words say of singles and of chains is true of the grid as the steps have left it."""
    model = (
        csp.loads(csp.load("sudoku-generator").generate(seed=seed, difficulty="hard").source)
        if seed
        else csp.load("killer-sudoku")
    )
    left = {cell: set(range(1, 10)) for cell in CELLS}
    checked = 0
    for step in model.explain().steps:
        for value, house, r, c in re.findall(
            r"only place for (\d) in (\w+ \d) is r(\d)c(\d)", step.text
        ):
            assert [p for p in HOUSES[house] if int(value) in left[p]] == [(int(r), int(c))]
            checked += 1
        for r, c, value in re.findall(
            r"r(\d)c(\d) (?:can only be|was down to [^.]+ it is) (\d)(?:, as|\.)", step.text
        ):
            assert step.technique != "naked single" or left[int(r), int(c)] == {int(value)}
        for options, taken, value in re.findall(
            r"down to (.+?), and (.+?) (?:is|are) taken.+?it is (\d)", step.text
        ):
            assert values_in(options) - values_in(taken) == {int(value)} and values_in(
                taken
            ) < values_in(options)
        if seed and step.rung != "cases" and "Suppose" in step.text:
            check_chain(step.text, dict(left))
        for fact in step.facts:
            r, c, sign, value = re.fullmatch(r"\w+\[(\d), (\d)] (!?=) (\d)", fact).groups()
            if sign == "=":
                place(left, (int(r), int(c)), int(value))
            else:
                left[int(r), int(c)] = left[int(r), int(c)] - {int(value)}
    assert checked > 0


def values_in(text):
    runs = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {value for low, high in runs for value in range(int(low), int(high or low) + 1)}


def check_chain(text, left):
    r, c, value, links = re.search(
        r"Suppose that r(\d)c(\d) is (\d)\. Then (.+)\. So", text
    ).groups()
    place(left, (int(r), int(c)), int(value))
    for link in links.split("; ")[:-1]:
        house = re.search(r"its only place in (\w+ \d)", link)
        found = re.findall(r"((?:r\dc\d(?:, | and )?)+) (?:is|are) (\d)", link)
        moves = [
            ((int(r), int(c)), int(v))
            for cells, v in found
            for r, c in re.findall(r"r(\d)c(\d)", cells)
        ]
        assert moves, link
        for cell, value in moves:
            rivals = (
                [p for p in HOUSES[house[1]] if p != cell and value in left[p]]
                if house
                else left[cell] - {value}
            )
            assert not rivals, link
        for cell, value in moves:
            place(left, cell, value)
