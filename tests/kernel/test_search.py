import itertools
import random

import pytest

import csp_engine as csp
from csp_engine.api.model import model_of
from csp_engine.solving.session import Session
from csp_engine.testing.solutions import check_solutions
from tests.harness import check, ground


@pytest.mark.parametrize("branch", ["auto", "clue", "domain"])
def test_the_order_of_einsteins_clues_does_not_matter(branch):
    puzzle = csp.load("einstein")._puzzle
    for seed in range(1000):
        random.Random(seed).shuffle(puzzle.constraints)
        result = model_of(Session(puzzle)).solve(limit=2, branch=branch)
        assert (len(result.solutions), result.complete) == (1, True)
        assert result.stats.nodes <= 13


def test_queens_by_every_kind_of_search():
    n = 7
    expected = {
        columns
        for columns in itertools.permutations(range(1, n + 1))
        if all(abs(columns[a] - columns[b]) != b - a for b in range(n) for a in range(b))
    }
    assert len(check_solutions(csp.load("queens", n=n)._puzzle, expected)) == 40


def test_each_search_starts_afresh():
    model = csp.load("queens", n=20)
    first, second = (model.solve(limit=3, seed=5) for _ in range(2))
    assert [s["column"] for s in first.solutions] == [s["column"] for s in second.solutions]
    assert first.stats.nodes == second.stats.nodes


def test_seeds_vary_the_first_solution():
    model = csp.load("queens", n=8)
    assert len({str(model.solve(seed=seed).solutions[0]["column"]) for seed in range(20)}) > 8


@pytest.mark.parametrize("seed", range(12))
def test_hidden_unknowns_and_learning_on_random_clauses(seed):
    dice = random.Random(seed)
    names = ["a", "b", "c", "d", "e", "f"]

    def literal():
        return f"{dice.choice(names)} {dice.choice(['=', '!=', '<', '>'])} {dice.choice(names)}+1"

    lines = [f"{'hidden ' * (dice.random() < 0.4)}var {name} in 1..3" for name in names]
    lines += [f"rule {literal()} or {literal()} or {literal()}" for _ in range(14)]
    check("\n".join(lines), seed)


def test_pigeons_do_not_fit_after_many_restarts():
    text = "var p[1..7] in 1..6\nfor (a, b) in pairs(p) { rule abs(a - b) > 0 }"
    result = csp.loads(text).solve()
    assert result.status == "unsatisfiable"
    assert result.stats.failures > 200


def test_too_many_members_for_some_of_the_values_are_seen_at_once():
    text = "var few[1..15] in 1..14\nvar rest[1..10] in 1..40\nrule distinct(few, rest)"
    result = csp.loads(text).solve()
    assert (result.status, result.stats.failures < 100) == ("unsatisfiable", True)


def test_a_wide_objective_does_not_creep():
    text = "var x, y in 0..1000000000\nrule x + 3 * y <= 999999999\nmaximize min(x, y)"
    result = csp.loads(text).solve()
    assert (result.status, result.solutions[0].objective) == ("optimal", 249999999)
    assert result.stats.nodes < 20_000


def test_ties_for_the_optimum_are_listed_once_each():
    assert (
        len(check_solutions(ground("var x, y, z in 0..3\nrule x + y + z >= 4\nminimize x + y + z")))
        == 12
    )


def test_among_many_unknowns_the_narrowest_is_still_chosen():
    """The padding is wider than any queen, so it comes last and must not change their search."""
    queens = (
        "var q[1..12] in 1..12\n"
        "for slope in -1..1 { rule distinct(q[r] + slope * r for r in 1..12) }"
    )
    plain = csp.loads(f"var padding[1..200] in 1..13\n{queens}").solve(branch="domain")
    padded = csp.loads(f"var padding[1..1500] in 1..13\n{queens}").solve(branch="domain")
    assert padded.solutions[0]["q"] == plain.solutions[0]["q"]
    assert (padded.stats.nodes, padded.stats.failures) == (
        plain.stats.nodes + 1300,
        plain.stats.failures,
    )
    assert plain.stats.failures > 0
