"""Checking clues that use `knows`, where leaving one out changes what the later ones mean.

Fewer clues may then leave fewer solutions, so each set is tried as a puzzle of its own.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

from csp_engine.model.deadline import MEMORY_LIMIT, MemoryLimitError, OutOfTimeError
from csp_engine.model.errors import TooManyWorldsError
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.solving.enumeration import SolverEnumeration
from csp_engine.solving.limits import Limits
from csp_engine.solving.solutions import SolutionData


class Announcements:
    def __init__(self, puzzle: Puzzle, clues: list[Constraint], limits: Limits) -> None:
        self._puzzle = puzzle
        self._clues = clues
        self._limits = limits

    def conflict(self) -> list[Constraint]:
        return self._minimal(lambda kept: not self._solutions(kept, 1))

    def repair(self) -> list[Constraint] | None:
        for size in range(1, len(self._clues) + 1):
            for dropped in combinations(self._clues, size):
                if self._solutions([each for each in self._clues if each not in dropped], 1):
                    return list(dropped)
        return None

    def redundancy(self, solution: SolutionData, redundant: list[Constraint]) -> list[Constraint]:
        """List each redundant clue as it is found. Gives a minimal set that is enough."""

        def is_enough(kept: list[Constraint]) -> bool:
            found = [(each.values, each.objective) for each in self._solutions(kept, 2)]
            return found == [(solution.values, solution.objective)]

        for clue in self._clues:
            if is_enough([each for each in self._clues if each is not clue]):
                redundant.append(clue)
        return self._minimal(is_enough) if redundant else self._clues

    def _minimal(self, is_enough: Callable[[list[Constraint]], bool]) -> list[Constraint]:
        """A clue that was needed may stop being so as others go, so all are tried again."""
        kept, size = self._clues, -1
        while len(kept) != size:
            size = len(kept)
            for clue in reversed(kept):
                fewer = [each for each in kept if each is not clue]
                kept = fewer if is_enough(fewer) else kept
        return kept

    def _solutions(self, kept: list[Constraint], most: int) -> list[SolutionData]:
        variant, limits = self._puzzle.extended([]), self._limits
        variant.constraints = variant.apart_from([each for each in self._clues if each not in kept])
        variant.asks = []
        try:
            solutions = SolverEnumeration(variant, [], limits, "auto", 0).take(most)
        except TooManyWorldsError:
            raise MemoryLimitError from None
        if limits.reached is not None:
            raise MemoryLimitError if limits.reached == MEMORY_LIMIT else OutOfTimeError
        return solutions
