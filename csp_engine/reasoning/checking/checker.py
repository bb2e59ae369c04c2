"""Is it a good puzzle, and if not, why not?"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from csp_engine.model.comparisons import match
from csp_engine.model.errors import PuzzleError
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.labels import Label
from csp_engine.model.logic import defined
from csp_engine.model.printing import show
from csp_engine.model.puzzle import CLUE, RULE, STRUCTURE, Constraint, Puzzle
from csp_engine.reasoning.checking.backbone import find_forced
from csp_engine.reasoning.checking.conflicts import broken_by, can_hold, conflict
from csp_engine.reasoning.checking.redundancy import Redundancy
from csp_engine.reasoning.citing import Cited, cite
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.limits import Limits, Stats
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment, SolutionData
from csp_engine.solving.variations import is_assumption

if TYPE_CHECKING:
    from csp_engine.reasoning.checking.answers import Answer

Found = TypeVar("Found", covariant=True)


@dataclass(slots=True)
class Diagnosis(Generic[Found]):
    """What the public `Check` holds, and says more of."""

    verdict: str = "unknown"
    solutions: list[Found] = field(default_factory=list)
    conflict: list[Cited] = field(default_factory=list)
    forced: dict[str, Any] | None = None
    redundant: list[Cited] = field(default_factory=list)
    enough: list[Cited] | None = None
    fits: bool | None = None
    broken: list[Cited] = field(default_factory=list)
    broken_together: bool = False
    complete: bool = False
    stats: Stats = field(default_factory=lambda: Stats(0, 0, 0.0))


class Checker:
    """One check. It fills in its diagnosis as it goes, so that a limit loses only the rest."""

    def __init__(self, session: Session, limits: Limits) -> None:
        if session.puzzle.system is not None:
            hint = "`solve` finds its cheapest moves, and `count` tells whether others tie"
            raise PuzzleError("a state puzzle has no clues to check", None, hint)
        self._session = session
        self._limits = limits
        self._puzzle = session.frozen()
        self._found: Diagnosis[SolutionData] = Diagnosis()

    def check(self, search: Enumeration, answer: Answer | None) -> Diagnosis[SolutionData]:
        """Test the answer, if there is one; look for two solutions; and `diagnose` them."""
        facts = None if answer is None else answer.facts(self._puzzle)
        if facts is not None:
            with self._limits.until_reached(), DEEP_RECURSION:
                self._test_answer(facts)
        return self.diagnose([] if self._limits.reached else search.take(2), facts)

    def diagnose(
        self, solutions: list[SolutionData], facts: list[object] | None = None
    ) -> Diagnosis[SolutionData]:
        """Why a search for two solutions gave these. The `facts` are an answer's."""
        found, limits = self._found, self._limits
        found.solutions = solutions
        if limits.reached is None:
            found.verdict = ("none", "unique", "multiple")[len(solutions)]
            assignments = [cast(Assignment, solution).by_number for solution in solutions]
            optimum = solutions[0].objective if solutions else None
            with limits.until_reached(), DEEP_RECURSION:
                if facts is not None and found.fits is None:
                    self._compare_with_optimum(facts, optimum)
                if not solutions:
                    found.conflict = self._cite(
                        conflict(self._puzzle, _tested(self._puzzle), limits)
                    )
                elif len(solutions) == 1:
                    self._find_redundant(assignments[0], optimum)
                else:
                    self._find_forced(assignments, optimum)
        found.complete, found.stats = limits.reached is None, limits.stats()
        return found

    def _test_answer(self, facts: list[object]) -> None:
        broken, self._found.broken_together = broken_by(self._puzzle, facts, self._limits)
        self._found.broken = self._cite(broken)
        if broken or self._puzzle.objective is None:
            self._found.fits = not broken

    def _compare_with_optimum(self, facts: list[object], optimum: object) -> None:
        objective = self._puzzle.objective
        assert objective is not None
        if optimum is None:
            best, label = defined([objective.value]), "the objective is defined"
        else:
            best = match(objective.value, optimum, True)
            label = f"the objective is at its best, {show(optimum)}"
        self._found.fits = can_hold(self._puzzle, [*facts, best], self._limits)
        if not self._found.fits:
            self._found.broken = self._cite([Constraint(best, RULE, Label(label), objective.span)])

    def _find_redundant(self, solution: list[object], optimum: object) -> None:
        puzzle, limits, cache = self._puzzle, self._limits, self._session.cache
        # Held only here while it runs: one that an exception stops midway is never reused.
        redundancy = cache.pop(Redundancy, None)
        redundancy = redundancy or Redundancy(puzzle, _tested(puzzle), solution, optimum, limits)
        redundant: list[Constraint] = []
        try:
            self._found.enough = self._cite(redundancy.find(redundant, limits))
        finally:
            self._found.redundant = self._cite(redundant)
        if redundancy.solver.is_reusable:
            cache[Redundancy] = redundancy

    def _find_forced(self, solutions: list[list[object]], optimum: object) -> None:
        forced: list[object] = [None] * len(self._puzzle.unknowns)
        try:
            find_forced(self._puzzle, solutions, optimum, self._limits, forced)
        finally:
            self._found.forced = Assignment(self._puzzle, forced.copy).values

    def _cite(self, constraints: list[Constraint]) -> list[Cited]:
        return cite(self._session, constraints)


def _tested(puzzle: Puzzle) -> list[Constraint]:
    """The clues; and the rules too, if the puzzle has no clue but those assumed."""
    clues = puzzle.with_role(CLUE)
    if all(map(is_assumption, clues)):
        return [constraint for constraint in puzzle.constraints if constraint.role != STRUCTURE]
    return clues
