"""A search for values of the unknowns, spread over an executor."""

from __future__ import annotations

from collections import deque
from concurrent.futures import Executor
from time import perf_counter
from typing import Final

from csp_engine.api.results import Assignment, Decoded, Solution, Stats
from csp_engine.api.search import MEMORY_LIMIT, TIME_LIMIT, AssignmentSearch, Search
from csp_engine.model.deadline import OutOfTimeError
from csp_engine.parallel.searching import Division, Optimum, Searching

# A search for a few solutions starts here, so that a short one gives just what one job gives.
_SECONDS_ALONE: Final = 0.5
_SOLUTIONS_ALONE: Final = 1000


class _LongSearchError(Exception):
    """Stops the search in this process."""


class SpreadSearch(Search):
    def __init__(self, alone: AssignmentSearch, executor: Executor, most: int | None) -> None:
        super().__init__(alone._deadline)
        self._alone = alone
        self._executor = executor
        self._solvers = alone._solvers
        self._has_objective = self._solvers.puzzle.objective is not None
        self._quota = int(self._has_objective) if most is None else _SOLUTIONS_ALONE
        self._optimum: Optimum | None = None
        self._given: set[tuple[object, ...]] = set()  # here, and so not again from the workers
        self._division: Division | None = None
        self._ready: deque[list[object]] = deque()
        self._is_over = False

    def next(self) -> Solution | None:
        solution = self._next_alone()
        while solution is None and (self._ready or self._gather(listing=True)):
            try:
                self._pause()
            except OutOfTimeError:
                self._stop(TIME_LIMIT)
            if self._ready:
                values = self._ready.popleft()
                if not self._given or self._shown(values) not in self._given:
                    solution = Decoded(self._solvers.puzzle, self._solvers.origin, values)
        self.found += solution is not None
        return solution

    def count(self) -> int:
        known = int(self._next_alone() is not None and not self.unproved)
        self.unproved = False
        while self._gather(listing=False):
            pass
        self.found = max(self.found, known)
        return self.found

    def stats(self) -> Stats:
        own, alone = super().stats(), self._alone.stats()
        return Stats(own.nodes + alone.nodes, own.failures + alone.failures, own.seconds)

    def close(self) -> None:
        self._is_over = True
        self._ready.clear()
        self._alone.close()
        if self._division is not None:
            self._division.close()

    def _is_optimal(self) -> bool:
        return self._has_objective and not self.unproved

    def _next_alone(self) -> Solution | None:
        """The optimum is always found here."""
        alone = self._alone
        if self._is_over or len(self._given) >= self._quota:
            return None
        alone.progress = self._watch_alone
        try:
            solution = alone.next()
        except _LongSearchError:
            self._quota = 0
            return None
        finally:
            alone.progress = None
        self.best, self.unproved = alone.best, alone.unproved
        self.complete, self.limit = alone.complete, alone.limit
        self._is_over = self.complete or self.limit is not None
        if isinstance(solution, Assignment):
            self._given.add(self._shown(list(solution._evaluator.assignment)))
            self._optimum = Optimum.proved_by(solution._solver)
        return solution

    def _watch_alone(self, alone: Search) -> None:
        self.best = alone.best
        self._pause()
        is_optimising = self._has_objective and self._optimum is None
        if not is_optimising and perf_counter() > self._started + _SECONDS_ALONE:
            raise _LongSearchError

    def _gather(self, listing: bool) -> bool:
        """Take in what the workers have found. False when the search is over."""
        if self._is_over:
            return False
        try:
            self._pause()
            if self._division is None:
                how = self._alone._branch, self._alone._seed, self._optimum, listing
                job = Searching(self._solvers.puzzle, *how)
                self._division = Division(self._executor, job, self._deadline)
            self.complete = self._division.is_over()
            for part in [] if self.complete else self._division.parts():
                self._nodes += part.nodes
                self._failures += part.failures
                self._ready += part.assignments
                self.found += 0 if listing else part.count
                if part.is_too_large:
                    self.limit = MEMORY_LIMIT
        except OutOfTimeError:
            self.limit = TIME_LIMIT
        except BaseException:
            self.close()
            raise
        if self.complete or self.limit is not None:
            self.close()
        return not self._is_over

    def _stop(self, limit: str) -> None:
        self.limit = limit
        self.close()

    def _shown(self, values: list[object]) -> tuple[object, ...]:
        unknowns = self._solvers.puzzle.unknowns
        return tuple(values[unknown.number] for unknown in unknowns if not unknown.hidden)
