"""Is it a good puzzle, and if not, why not?"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from csp_engine.model.comparisons import match
from csp_engine.model.errors import PuzzleError
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.labels import Label
from csp_engine.model.logic import defined
from csp_engine.model.printing import show
from csp_engine.model.puzzle import CLUE, RULE, STRUCTURE, Constraint, Puzzle
from csp_engine.reasoning.checking.announcements import Announcements
from csp_engine.reasoning.checking.backbone import MAX_CANDIDATES, ValueSurvey
from csp_engine.reasoning.checking.conflicts import broken_by, can_hold, conflict, repair
from csp_engine.reasoning.checking.redundancy import Redundancy
from csp_engine.solving.citing import Cited, cite
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits, Stats
from csp_engine.solving.optimising import as_good_as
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
    repair: list[Cited] | None = None
    candidates: dict[str, Any] | None = None


class Checker:
    """One check. It fills in its diagnosis as it goes, so that a limit loses only the rest."""

    def __init__(self, session: Session, limits: Limits, lists_candidates: bool = True) -> None:
        if session.puzzle.system is not None:
            hint = "`solve` finds its cheapest moves, and `count` tells whether others tie"
            raise PuzzleError("a state puzzle has no clues to check", None, hint)
        self._session = session
        self._limits = limits
        self._lists_candidates = lists_candidates
        self._stated = session.frozen()
        self._found: Diagnosis[SolutionData] = Diagnosis()
        self.forced: list[object] = []  # by number, with None for a value that is open

    @cached_property
    def _puzzle(self) -> Puzzle:
        return announced(self._stated, self._limits)

    def check(self, search: Enumeration, answer: Answer | None) -> Diagnosis[SolutionData]:
        """Test the answer, if there is one; look for two solutions; and `diagnose` them."""
        facts = None if answer is None else answer.facts(self._stated)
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
            assignments = cast(list[Assignment], solutions)
            with limits.until_reached(), DEEP_RECURSION:
                if facts is not None and found.fits is None:
                    self._compare_with_optimum(facts, assignments)
                if not solutions:
                    self._find_conflict()
                elif len(solutions) == 1:
                    self._find_redundant(assignments[0])
                else:
                    self._find_values([each.by_number for each in assignments])
        found.complete, found.stats = limits.reached is None, limits.stats()
        return found

    def _test_answer(self, facts: list[object]) -> None:
        broken, self._found.broken_together = broken_by(self._puzzle, facts, self._limits)
        self._found.broken = self._cite(broken)
        if broken or not self._puzzle.optimises:
            self._found.fits = not broken

    def _compare_with_optimum(self, facts: list[object], optimal: list[Assignment]) -> None:
        puzzle, scores = self._puzzle, self._puzzle.scores()
        if optimal:
            best = match(scores, optimal[0].read(scores), True)
            label = f"the objective is at its best, {show(optimal[0].objective)}"
        else:
            best, label = defined(scores), "the objective is defined"
        self._found.fits = can_hold(puzzle, [*facts, best], self._limits)
        if not self._found.fits:
            span = (puzzle.objective or puzzle.wishes[0]).span
            self._found.broken = self._cite([Constraint(best, RULE, Label(label), span)])

    def _announcements(self) -> Announcements | None:
        if self._puzzle is self._stated:
            return None
        return Announcements(self._stated, self._stated.with_role(CLUE), self._limits)

    def _find_conflict(self) -> None:
        puzzle, tested, limits = self._puzzle, _tested(self._puzzle), self._limits
        announcements = self._announcements()
        conflicting = [] if announcements is None else announcements.conflict()
        if announcements is not None and conflicting:
            self._found.conflict = self._cite(conflicting)
            self._found.repair = self._cite(announcements.repair() or []) or None
            return
        conflicting = conflict(puzzle, tested, limits)
        self._found.conflict = self._cite(conflicting)
        if conflicting and conflicting[0] in tested:
            self._found.repair = self._cite(repair(puzzle, tested, conflicting, limits))

    def _find_redundant(self, solution: Assignment) -> None:
        redundant: list[Constraint] = []
        try:
            self._found.enough = self._cite(self._enough(solution, redundant))
        finally:
            self._found.redundant = self._cite(redundant)

    def _enough(self, solution: Assignment, redundant: list[Constraint]) -> list[Constraint]:
        if announcements := self._announcements():
            return announcements.redundancy(solution, redundant)
        puzzle, limits, cache = self._puzzle, self._limits, self._session.cache
        # Held only here while it runs: one that an exception stops midway is never reused.
        redundancy: Redundancy | None = cache.pop(Redundancy, None)
        redundancy = redundancy or Redundancy(puzzle, _tested(puzzle), solution.by_number, limits)
        enough = redundancy.find(redundant, limits)
        if redundancy.solver.is_reusable:
            cache[Redundancy] = redundancy
        return enough

    def _find_values(self, solutions: list[list[object]]) -> None:
        puzzle = self._puzzle
        self.forced = [None] * len(puzzle.unknowns)
        try:
            survey = ValueSurvey(as_good_as(puzzle, solutions[0]), solutions, self._limits)
            survey.find_forced(self.forced)
        finally:
            self._found.forced = Assignment(puzzle, self.forced.copy).values
        if self._lists_candidates:
            left = {number: survey.values(number, MAX_CANDIDATES) for number in survey.shown}
            self._found.candidates = _shaped(puzzle, left)

    def _cite(self, constraints: list[Constraint]) -> list[Cited]:
        return cite(self._stated, constraints)


def _shaped(puzzle: Puzzle, left: Mapping[int, list[object] | None]) -> dict[str, Any]:
    """As a solution's `values`, with a list in place of each value."""
    values = Assignment(puzzle, lambda: [left.get(each.number) for each in puzzle.unknowns]).values
    grid = puzzle.entities
    for category, items in grid.categories.items() if grid is not None else []:
        assert grid is not None
        rows = grid.possible_rows(category, lambda slot: left[slot.number] or slot.domain)
        for row, record in enumerate(values["entities"], 1):
            record[category] = [
                x.value for x, (may, _) in zip(items, rows, strict=True) if row in may
            ]
    return values


def _tested(puzzle: Puzzle) -> list[Constraint]:
    """The clues; and the rules too, if the puzzle has no clue but those assumed."""
    clues = puzzle.with_role(CLUE)
    if all(map(is_assumption, clues)):
        return [constraint for constraint in puzzle.constraints if constraint.role != STRUCTURE]
    return clues
