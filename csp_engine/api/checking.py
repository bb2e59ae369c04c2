"""Is it a good puzzle, and if not, why not?"""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from csp_engine.api.model import Model
from csp_engine.api.results import Assignment, Solution, Stats
from csp_engine.api.search import MEMORY_LIMIT, TIME_LIMIT, Search
from csp_engine.api.starting import new_search
from csp_engine.api.variations import is_assumption
from csp_engine.model.comparisons import match
from csp_engine.model.constants import to_python
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.kinds import show
from csp_engine.model.limits import deep_recursion
from csp_engine.model.logic import defined
from csp_engine.model.puzzle import CLUE, RULE, STRUCTURE, Constraint, Label, Puzzle
from csp_engine.model.resolve import resolve
from csp_engine.reasoning.checking.backbone import find_forced
from csp_engine.reasoning.checking.conflicts import broken_by, can_hold, conflict
from csp_engine.reasoning.checking.redundancy import Redundancy
from csp_engine.reasoning.checking.trials import Effort, with_role

if TYPE_CHECKING:
    from csp_engine.api.answers import Answer


@dataclass(frozen=True, slots=True)
class Cited:
    """A rule or a clue. `file` is set if its line is in an included file."""

    label: str
    line: int | None
    kind: str
    file: str | None = None


@dataclass(slots=True)
class Check:
    """`verdict` is unique, multiple, none, or unknown (a limit came first).

    Unless `complete`, a limit cut the check short: what is listed is true, but may not be all.
    """

    verdict: str = "unknown"
    solutions: list[Solution] = field(default_factory=list)
    conflict: list[Cited] = field(default_factory=list)
    forced: dict[str, Any] | None = None
    redundant: list[Cited] = field(default_factory=list)
    enough: list[Cited] | None = None
    fits: bool | None = None
    broken: list[Cited] = field(default_factory=list)
    broken_together: bool = False
    complete: bool = False
    stats: Stats = field(default_factory=lambda: Stats(0, 0, 0.0))


class Checker(Search):
    """One check, which the command line can watch as it does a search."""

    def __init__(self, model: Model, deadline: Deadline, search: Search | None = None) -> None:
        if model._puzzle.system is not None:
            hint = "`solve` finds its cheapest moves, and `count` tells whether others tie"
            raise PuzzleError("a state puzzle has no clues to check", None, hint)
        super().__init__(deadline)
        self._model = model
        self._search = search or new_search(model, deadline, "auto", 0)
        assert model._solvers is not None
        self._puzzle = model._solvers.puzzle
        self._effort = Effort(deadline, self._pause)
        self._check = Check()

    def run(self, answer: Answer | None) -> Check:
        check = self._check
        facts = None if answer is None else answer.facts(self._puzzle)
        try:
            with deep_recursion():
                self._examine(facts)
        except OutOfTimeError:
            self.limit = TIME_LIMIT
        except MemoryError:
            self.limit = MEMORY_LIMIT
        check.complete = self.complete = self.limit is None
        check.stats = self.stats()
        return check

    def stats(self) -> Stats:
        first, effort = self._search.stats(), self._effort
        return Stats(first.nodes + effort.nodes, first.failures + effort.failures, first.seconds)

    def _examine(self, facts: list[object] | None) -> None:
        check, puzzle = self._check, self._puzzle
        if facts is not None:
            broken, check.broken_together = broken_by(puzzle, facts, self._effort)
            check.broken = self._cite(broken)
            if broken or puzzle.objective is None:
                check.fits = not broken
        self._search.progress = self.progress
        check.solutions = self._search.collect(2).solutions
        self.found, self.limit = len(check.solutions), self._search.limit
        if self.limit is not None:
            return
        check.verdict = ("none", "unique", "multiple")[self.found]
        optimum = check.solutions[0].objective if check.solutions else None
        if facts is not None and check.fits is None:
            self._compare_with_optimum(facts, optimum)
        if check.verdict == "none":
            check.conflict = self._cite(conflict(puzzle, _tested(puzzle), self._effort))
        elif check.verdict == "unique":
            self._find_redundant(optimum)
        else:
            self._find_forced(optimum)

    def _compare_with_optimum(self, facts: list[object], optimum: object) -> None:
        objective = self._puzzle.objective
        assert objective is not None
        if optimum is None:
            best, label = defined([objective.value]), "the objective is defined"
        else:
            best = match(objective.value, optimum, True)
            label = f"the objective is at its best, {show(optimum)}"
        self._check.fits = can_hold(self._puzzle, [*facts, best], self._effort)
        if not self._check.fits:
            self._check.broken = self._cite([Constraint(best, RULE, Label(label), objective.span)])

    def _find_redundant(self, optimum: object) -> None:
        puzzle, model = self._puzzle, self._model
        # Held only here while it runs: one that an exception stops midway is never reused.
        lowered, model._redundancy = model._redundancy, None
        if lowered is not None and lowered.puzzle is puzzle:
            lowered.trial.start_afresh(self._effort)
        else:
            solution = _assignment(self._check.solutions[0])
            lowered = Redundancy(puzzle, _tested(puzzle), solution, optimum, self._effort)
        redundant: list[Constraint] = []
        try:
            self._check.enough = self._cite(lowered.find(redundant))
        finally:
            self._check.redundant = self._cite(redundant)
        model._redundancy = lowered

    def _find_forced(self, optimum: object) -> None:
        solutions = [_assignment(solution) for solution in self._check.solutions]
        forced: list[object] = [None] * len(self._puzzle.unknowns)
        try:
            find_forced(self._puzzle, solutions, optimum, self._effort, forced)
        finally:
            self._check.forced = _partial_values(self._puzzle, forced)

    def _cite(self, constraints: list[Constraint]) -> list[Cited]:
        return [cite(self._model, constraint) for constraint in constraints]


def cite(model: Model, constraint: Constraint) -> Cited:
    span = None if is_assumption(constraint) else constraint.span
    kind = "clue" if constraint.role == CLUE else "rule"
    if span is None:
        return Cited(constraint.label.text(), None, kind)
    file = None if span.source.name == model._file_name else span.source.name
    return Cited(constraint.label.text(), span.line, kind, file)


def cited_clues(model: Model) -> list[Cited]:
    return [cite(model, clue) for clue in with_role(model._puzzle, CLUE)]


def check(
    model: Model,
    answer: Mapping[str, object] | Solution | str | os.PathLike[str] | None,
    deadline: Deadline,
) -> Check:
    if answer is None:
        return Checker(model, deadline).run(None)
    from csp_engine.api.answers import Answer

    return Checker(model, deadline).run(Answer.of(answer))


def _tested(puzzle: Puzzle) -> list[Constraint]:
    """The clues; and the rules too, if the puzzle has no clue but those assumed."""
    clues = with_role(puzzle, CLUE)
    if all(map(is_assumption, clues)):
        return [constraint for constraint in puzzle.constraints if constraint.role != STRUCTURE]
    return clues


def _assignment(solution: Solution) -> list[object]:
    assert isinstance(solution, Assignment)
    return list(solution._evaluator.assignment)


def _partial_values(puzzle: Puzzle, known: list[object]) -> dict[str, Any]:
    """Shaped like a solution's `values`, with None for what is not known."""
    evaluator = Evaluator(known)
    values = {name: to_python(resolve(value, evaluator)) for name, value in puzzle.shown.items()}
    grid = puzzle.entities
    if grid is None:
        return values
    rows = [dict.fromkeys(grid.categories) for _ in range(grid.size)]
    for category, items in grid.categories.items():
        for item in items:
            row = evaluator.value(item.row)
            if isinstance(row, int):
                rows[row - 1][category] = item.value
    return {"entities": rows} | values
