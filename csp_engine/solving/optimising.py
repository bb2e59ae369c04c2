"""Objectives in dictionary order, and wishes. Each part is made least, and then held there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from csp_engine.model.comparisons import at_most, match
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.logic import defined
from csp_engine.model.puzzle import Constraint, Objective, Puzzle, unnamed
from csp_engine.solving.cores import CoreBound
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET, Satisfied
from csp_engine.solving.solver import UNLIMITED, Solver

FIRST_BUDGET: Final = 200_000


def needs_stages(puzzle: Puzzle) -> bool:
    """Whether there is more to optimise than the kernel's one variable."""
    objective = puzzle.objective
    return bool(puzzle.wishes) or (objective is not None and isinstance(objective.value, tuple))


def as_good_as(puzzle: Puzzle, assignment: list[object]) -> Puzzle:
    """With no objective, and as its solutions those that tie with this one."""
    evaluator = Evaluator(assignment)
    ties = [unnamed(match(cost, evaluator.value(cost), True)) for cost in puzzle.costs()]
    return puzzle.under(puzzle.constraints + ties)


class StagedOptimiser:
    """Each better solution is kept in `best`, and given to `note`."""

    def __init__(
        self, puzzle: Puzzle, limits: Limits, note: Callable[[Satisfied], None] | None = None
    ) -> None:
        self.best: Satisfied | None = None
        self._puzzle = puzzle
        self._limits = limits
        self._note = note
        self._costs = puzzle.costs()
        self._values: list[Any] = []  # of the costs, in the best solution
        self._fixed = [*puzzle.constraints, unnamed(defined(self._costs))]

    def settle(self) -> Puzzle:
        """A puzzle with no objective, whose solutions are the optimal ones."""
        for stage, cost in enumerate(self._costs):
            if self._puzzle.wishes and stage == len(self._costs) - 1:
                cost = self._meet_wishes()
            else:
                self._descend(self._solver(cost, stage, []), UNLIMITED)
            if self.best is None:
                return self._puzzle.under([unnamed(False)])
            self._fixed.append(unnamed(match(cost, self._values[stage], True)))
        return self._puzzle.under(self._fixed)

    def _meet_wishes(self) -> object:
        """Bounds and cores take turns, as in core-boosted search (Berg et al., 2019).

        Gives the broken weight in the form that the cores have left it in.
        """
        cores = CoreBound(self._puzzle.under(self._fixed), self._puzzle.wishes, self._offer)
        stage, budget = len(self._costs) - 1, FIRST_BUDGET
        solver = self._solver(cores.cost(), stage, [])
        while not self._descend(solver, budget):
            if cores.tighten(self._limits, budget):
                solver = self._solver(cores.cost(), stage, cores.implied)
            budget *= 2
        self._fixed += cores.implied
        return cores.cost()

    def _solver(self, cost: object, stage: int, implied: list[Constraint]) -> Solver:
        puzzle = self._puzzle.under(self._fixed + implied)
        puzzle.objective = Objective(cost, False, None)
        if stated := self._puzzle.objective:
            puzzle.objective.span = stated.span
        if self.best is not None:
            puzzle.constraints.append(unnamed(at_most(cost, self._values[stage])))
        solver = Solver(puzzle, self._limits)
        solver.restart()
        if self.best is not None:
            solver.stay_near(self.best)
        return solver

    def _descend(self, solver: Solver, budget: int) -> bool:
        """False if the budget ran out before the proof."""
        while True:
            outcome = solver.next(self._limits, budget).decided()
            if not (isinstance(outcome, Satisfied) and outcome.is_improvement):
                return outcome is not OUT_OF_BUDGET
            self._offer(outcome)
            if budget != UNLIMITED and (budget := budget - solver.spent) <= 0:
                return False

    def _offer(self, solution: Satisfied) -> None:
        evaluator = Evaluator(solution.assignment())
        values = [evaluator.value(cost) for cost in self._costs]
        if self.best is None or values < self._values:
            self.best, self._values = solution, values
            if self._note is not None:
                self._note(solution)
