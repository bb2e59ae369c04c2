"""What stands in the way: of any solution, or of a proposed answer."""

from __future__ import annotations

from functools import partial

from csp_engine.model.declarations import BOOL
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.logic import any_of, defined, implies, negate
from csp_engine.model.puzzle import CLUE, RULE, STRUCTURE, Constraint, Puzzle, Wish, unnamed
from csp_engine.reasoning.subsets import minimal_subset
from csp_engine.solving.limits import Limits
from csp_engine.solving.optimising import StagedOptimiser
from csp_engine.solving.outcome import Unsatisfiable
from csp_engine.solving.solver import Solver


def conflict(puzzle: Puzzle, tested: list[Constraint], limits: Limits) -> list[Constraint]:
    """A minimal set of the tested constraints that leaves no solution, else one of the rules.

    The puzzle must have no solution. The set is empty only if its objective is never defined.
    """
    always = [unnamed(defined(puzzle.costs()))]
    untested = puzzle.apart_from(tested)
    found = find_mus(Solver(puzzle.under(untested + always), limits, tested), limits)
    if found:
        return [tested[place] for place in found]
    rules = [constraint for constraint in untested if constraint.role == RULE]
    solver = Solver(puzzle.under(puzzle.with_role(STRUCTURE) + always), limits, rules)
    return [rules[place] for place in find_mus(solver, limits)]


def repair(
    puzzle: Puzzle, tested: list[Constraint], conflicting: list[Constraint], limits: Limits
) -> list[Constraint]:
    """A smallest set of the tested constraints without which there is a solution.

    There must be one. Each becomes a wish, and one of the `conflicting` is known to be broken.
    """
    wished = puzzle.under([*puzzle.apart_from(tested), unnamed(defined(puzzle.costs()))])
    wished.unknowns = list(puzzle.unknowns)
    is_kept: dict[Constraint, Unknown] = {}
    for clue in tested:
        kept = is_kept[clue] = Unknown(len(wished.unknowns), "", (), BOOL, BOOLEAN, True)
        wished.unknowns.append(kept)
        wished.constraints.append(unnamed(implies(kept, clue.condition)))
        wished.wishes.append(Wish(kept, 1, clue.label, None))
    wished.constraints.append(unnamed(any_of([negate(is_kept[clue]) for clue in conflicting])))
    optimiser = StagedOptimiser(wished, limits)
    optimiser.settle()
    assert optimiser.best is not None
    values = optimiser.best.assignment()
    return [clue for clue in tested if not values[is_kept[clue].number]]


def broken_by(puzzle: Puzzle, facts: list[object], limits: Limits) -> tuple[list[Constraint], bool]:
    """The rules and clues that an answer breaks, and whether it breaks them only together."""
    fixed = [unnamed(fact) for fact in facts] + puzzle.with_role(STRUCTURE)
    tested = puzzle.with_role(RULE) + puzzle.with_role(CLUE)
    solver = Solver(puzzle.under(fixed), limits, tested)
    alone = _each_unmet(solver, limits, list(range(len(tested))))
    found = alone or find_mus(solver, limits)
    return [tested[place] for place in found], bool(found) and not alone


def can_hold(puzzle: Puzzle, conditions: list[object], limits: Limits) -> bool:
    """Whether the conditions can be met along with all of the puzzle's constraints."""
    fixed = [unnamed(condition) for condition in conditions] + puzzle.constraints
    return Solver(puzzle.under(fixed), limits, []).solve([], limits).has_solution()


def find_mus(solver: Solver, limits: Limits) -> list[int]:
    """A minimal unsatisfiable subset (MUS) of the optional constraints, by their places.

    It starts from a core, and shrinks that. It is empty if they can all be met.
    """
    outcome = solver.solve(solver.selectors, limits, core=True)
    if outcome.has_solution():
        return []
    assert isinstance(outcome, Unsatisfiable)
    return minimal_subset(solver.selected(outcome.core), partial(_cannot_meet, solver, limits))


def _cannot_meet(solver: Solver, limits: Limits, places: list[int]) -> bool:
    return not solver.solve(solver.select(places), limits).has_solution()


def _each_unmet(solver: Solver, limits: Limits, places: list[int]) -> list[int]:
    """Those that cannot be met even alone. One solution clears a whole group."""
    if not places or not _cannot_meet(solver, limits, places):
        return []
    if len(places) == 1:
        return places
    half = len(places) // 2
    return _each_unmet(solver, limits, places[:half]) + _each_unmet(solver, limits, places[half:])
