"""Which clues a puzzle with one solution can do without."""

from __future__ import annotations

from functools import partial
from typing import Final, final

from csp_engine.model import expressions as ops
from csp_engine.model.comparisons import at_most, less
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Expr
from csp_engine.model.logic import all_of, any_of, negate
from csp_engine.model.puzzle import Constraint, Puzzle, unnamed
from csp_engine.reasoning.subsets import differs, minimal_subset
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

_PLAIN_DEPTH: Final = 4


@final
class Redundancy:
    """Some clues are enough if they leave no *rival*: another solution, or a better one.

    All the clues leave none, so a rival that meets all but one breaks that one. Saying so
    shortens the search, where the clue's negation is cheap.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        tested: list[Constraint],
        solution: list[object],
        limits: Limits,
    ) -> None:
        self.puzzle = puzzle
        self.tested = tested
        self.rival = len(tested)  # the place of its selector
        optional = [*tested, unnamed(_rival(puzzle, solution))]
        self.negations: dict[int, int] = {}
        for place, clue in enumerate(tested):
            if _is_plain(clue.condition, _PLAIN_DEPTH):
                self.negations[place] = len(optional)
                optional.append(unnamed(negate(clue.condition)))
        self.solver = Solver(puzzle.under(puzzle.apart_from(tested)), limits, optional)
        self.needed: list[int] = []

    def find(self, redundant: list[Constraint], limits: Limits) -> list[Constraint]:
        """List each redundant clue as it is found. Gives a minimal set that is enough."""
        solver = self.solver
        solver.restart()
        places = list(range(len(self.tested)))
        # A rival is likeliest to be found near the solution.
        if not self.puzzle.optimises:
            solution = solver.solve(solver.select(places), limits).solution()
            if solution is not None:
                solver.stay_near(solution)
        self.needed = []
        spare: list[int] = []
        for place in places:
            chosen = places.copy()
            chosen[place] = self.rival
            if place in self.negations:
                chosen.append(self.negations[place])
            if solver.solve(solver.select(chosen), limits).has_solution():
                self.needed.append(place)
            else:
                spare.append(place)
                redundant.append(self.tested[place])
        kept = minimal_subset(spare, partial(self._is_enough, limits)) if len(spare) > 1 else []
        return [self.tested[place] for place in sorted(self.needed + kept)]

    def _is_enough(self, limits: Limits, spare: list[int]) -> bool:
        assumptions = self.solver.select([*self.needed, *spare, self.rival])
        return not self.solver.solve(assumptions, limits).has_solution()


def _rival(puzzle: Puzzle, solution: list[object]) -> object:
    other, costs = differs(puzzle, solution), puzzle.costs()
    if not costs:
        return other
    evaluator = Evaluator(solution)
    least = [evaluator.value(cost) for cost in costs]
    # Through hidden unknowns, the same shown values may reach a better objective.
    return all_of([at_most(costs, least), any_of([other, less(costs, least)])])


def _is_plain(operand: object, depth: int) -> bool:
    """Whether it is shallow and calls no constraint type, whose negation would prune little."""
    if not isinstance(operand, Expr):
        return True
    if operand.op in (ops.CALL, ops.AREA) or operand.depth > depth:
        return False
    return all(_is_plain(arg, depth - 1) for arg in operand.args)
