"""Questions under assumptions, and their cores, against brute force."""

import random

import pytest

from csp_engine.kernel.literals import Lit
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.reasoning.checking.conflicts import find_mus
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET, Stopped, Unsatisfiable
from csp_engine.solving.solver import Solver
from csp_engine.testing.solutions import by_brute_force
from tests.harness import ground
from tests.lowering.random_models import declarations, expand

PIGEONS = "var p[1..{0} + 1] in 1..{0}\nfor (a, b) in pairs(p) {{ rule abs(a - b) > 0 }}"


def all_optional(text):
    puzzle = ground(text)
    return puzzle, Solver(puzzle.under([]), Limits(), puzzle.constraints)


def random_rules(seed, count):
    dice = random.Random(seed)
    rules = [f"rule {expand(dice, 'B', 1)}" for _ in range(count)]
    return dice, *all_optional("\n".join(declarations(dice) + rules))


def solutions(puzzle, places):
    return by_brute_force(puzzle.under([puzzle.constraints[place] for place in places]))


@pytest.mark.parametrize("seed", range(15))
def test_each_subset_of_constraints_has_its_own_solutions(seed):
    dice, puzzle, solver = random_rules(seed, 6)
    solver.search.policy.patience = solver.search.policy.small_tree = seed % 2 * 50
    for _ in range(6):
        chosen, found = dice.sample(range(6), 3), []
        outcome = solver.solve(solver.select(chosen), Limits())
        while outcome.has_solution():
            values = outcome.assignment()
            found.append(tuple(values[x.number] for x in puzzle.unknowns if not x.hidden))
            outcome = solver.next(Limits())
        assert sorted(found) == sorted(solutions(puzzle, chosen))


def test_a_core_has_no_solution_and_is_often_small():
    sizes = []
    for seed in range(40):
        dice, puzzle, solver = random_rules(seed, 10)
        for _ in range(4):
            chosen = dice.sample(range(10), 7)
            outcome = solver.solve(solver.select(chosen), Limits(), core=True)
            if outcome.has_solution():
                assert solutions(puzzle, chosen), seed
            else:
                core = solver.selected(outcome.core)
                assert set(core) <= set(chosen) and not solutions(puzzle, core), seed
                sizes.append(len(core))
    assert len(sizes) > 50 and sum(sizes) < 3 * len(sizes) and max(sizes) > 1


def test_a_core_names_assumed_values_too():
    _, solver = all_optional("var x, y, z in 1..3\nrule z > 1\nrule x < y")
    x, y, z = (Lit(cell, 0b010) for cell in solver.decoder.xs)
    outcome = solver.solve([*solver.selectors, z, x, y], Limits(), core=True)
    assert [each.cell for each in outcome.core] == [solver.selectors[1].cell, x.cell, y.cell]


def test_a_core_stays_small_when_its_proof_outlasts_clause_deletion():
    puzzle, solver = all_optional(
        f"var q[1..9] in 1..9\nfor i in 1..8 {{ rule q[i] != q[i + 1] }}\n{PIGEONS.format(7)}"
    )
    outcome = solver.solve(solver.selectors, Limits(), core=True)
    assert solver.search.learner.reduced_at > 0
    assert solver.selected(outcome.core) == list(range(8, len(puzzle.constraints)))


def test_a_conflict_among_many_clues_takes_few_questions():
    spare = "var q[1..400] in 1..3\nfor i in 1..399 { rule q[i] != q[i + 1] }"
    _, solver = all_optional(f"{spare}\nvar x, y in 1..9\nrule x < y\nrule y < x")
    limits = Limits()
    assert find_mus(solver, limits) == [399, 400]
    assert limits.nodes < 4 * 400  # a question that has a solution takes 400


def test_a_limit_is_no_answer_and_a_budget_can_be_renewed():
    _, solver = all_optional(PIGEONS.format(5))
    stopped = solver.solve(solver.selectors, Limits(0))
    assert isinstance(stopped, Stopped)
    with pytest.raises(OutOfTimeError):
        stopped.has_solution()
    assert solver.solve(solver.selectors, Limits(), budget=100) is OUT_OF_BUDGET
    assert isinstance(solver.next(Limits()), Unsatisfiable)
