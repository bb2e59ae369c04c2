"""What a puzzle's solutions are, so that no effort goes into what cannot follow."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.checking.backbone import ValueSurvey
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET, Satisfied
from csp_engine.solving.solver import UNLIMITED, Solver

BRIEF: Final = 6_000_000  # as a budget: about a tenth of a second


@final
class Outlook:
    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle = puzzle
        self.limits = limits
        self.solver = Solver(puzzle.under(puzzle.constraints), limits)
        self.solver.restart()
        self.solutions: list[list[object]] = []
        self.is_exhausted = False
        self.is_slow = False
        self.survey: ValueSurvey | None = None

    def first(self, count: int, budget: int = UNLIMITED) -> list[list[object]]:
        """Within a budget, which is spent only once, they may be too few though there are more."""
        while len(self.solutions) < count and not self.is_exhausted:
            if budget != UNLIMITED and self.is_slow:
                break
            outcome = self.solver.next(self.limits, budget).decided()
            if isinstance(outcome, Satisfied):
                self.solutions.append(outcome.assignment())
            elif outcome is OUT_OF_BUDGET:
                self.is_slow = True
            else:
                self.is_exhausted = True
        return self.solutions[:count]

    def is_forced(self, number: int) -> bool:
        """Whether no two solutions differ in this shown unknown."""
        solutions = self.first(2)
        if len(solutions) < 2:
            return True
        if self.survey is None:
            self.survey = ValueSurvey(self.solver.puzzle, solutions, self.limits)
        return self.survey.values(number, 1) is not None
