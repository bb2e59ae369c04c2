"""What a puzzle's solutions are, so that no effort goes into what cannot follow."""

from __future__ import annotations

from typing import final

from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.checking.backbone import ValueSurvey
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver


@final
class Outlook:
    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle = puzzle
        self.limits = limits
        self.solver = Solver(puzzle.under(puzzle.constraints), limits)
        self.solver.restart()
        self.solutions: list[list[object]] = []
        self.is_exhausted = False
        self.survey: ValueSurvey | None = None

    def first(self, count: int) -> list[list[object]]:
        while len(self.solutions) < count and not self.is_exhausted:
            found = self.solver.next(self.limits).solution()
            if found is None:
                self.is_exhausted = True
            else:
                self.solutions.append(found.assignment())
        return self.solutions[:count]

    def is_forced(self, number: int) -> bool:
        """Whether no two solutions differ in this shown unknown."""
        solutions = self.first(2)
        if len(solutions) < 2:
            return True
        if self.survey is None:
            self.survey = ValueSurvey(self.solver.puzzle, solutions, self.limits)
        return self.survey.values(number, 1) is not None
