"""Cycles of inequalities over vast domains end at once, and cost no solution."""

import pytest

import csp_engine as csp
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import FAILURE
from csp_engine.solving.solver import Solver
from csp_engine.testing.reasons import check_reasons
from csp_engine.testing.solutions import by_brute_force, check_solutions
from tests.harness import ground

VAST = "var x, y, z in -1000000000..1000000000\nvar k in 1..2\n"


@pytest.mark.parametrize(
    "rules",
    [
        "x < y and y < x",
        "x < y and y <= z and z <= x",
        "x + y > 5 and x + y < 3",
        "x = y + k and y = z + k and z = x + k",
        "3 * x + 1 <= 3 * y and y <= x",
        "max(x, y) < x",
        "min(x, y) > z and z >= y",
        "abs(x) < y and y < -x",
        "(x < y or x < z) and y < x and z < x",
    ],
)
def test_a_rising_cycle_is_refuted_with_little_work(rules):
    solver = Solver(ground(f"{VAST}rule {rules}"), Limits())
    solver.restart("auto", 0)
    assert solver.count(Limits(), 200_000) is FAILURE
    assert solver.solutions == 0


def test_the_way_round_a_cycle_is_found():
    text = f"{VAST}rule x < y and (k = 1 implies y < x)"
    assert csp.loads(text).solve().solutions[0]["k"] == 2


@pytest.mark.parametrize(
    "cycle",
    [
        "x + k <= y and y <= x + 1",
        "x <= y and y <= x + 1 and (k = 2 implies y < x)",
        "max(x, 3) + k < y and y < x + 3",
        "x < y and y <= [x + 2, x + 1, x][k + 1]",
        "2 * x + 2 * k <= 2 * y and y - 2 < x",
    ],
)
def test_solutions_and_reasons_against_brute_force(cycle):
    """Only k = 2 lets x be large, and there the cycle rises. So a small domain loses nothing."""
    text = f"var k in 0..2\nvar x, y in 0..TOP\nrule k = 2 or x <= 4\nrule {cycle}"
    puzzle = ground(text.replace("TOP", "6000"))
    assert check_solutions(puzzle, by_brute_force(ground(text.replace("TOP", "12"))))
    assert check_reasons(puzzle, descents=30)
