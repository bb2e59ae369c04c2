"""The solutions of one call, found on an executor."""

from __future__ import annotations

from collections import deque
from time import perf_counter
from typing import Final

from csp_engine.model.deadline import StoppedError
from csp_engine.parallel.executors import AnyExecutor
from csp_engine.parallel.searching import Optimum, Searching, WorkQueue
from csp_engine.solving.enumeration import Enumeration, SolverEnumeration
from csp_engine.solving.knowledge import announced
from csp_engine.solving.solutions import Assignment, SolutionData

# A search for a few solutions starts here, so that a short one gives just what one job gives.
_SECONDS_ALONE: Final = 0.5
_SOLUTIONS_ALONE: Final = 1000
_FUEL_ALONE: Final = 50_000  # between two looks at the clock


def spread_over(executor: AnyExecutor, search: Enumeration, most: int | None) -> Enumeration:
    """A new search, spread if it can be. At `most` so many solutions are wanted."""
    if most == 1 or not isinstance(search, SolverEnumeration):
        return search
    return ParallelEnumeration(search, executor, most)


class ParallelEnumeration(Enumeration):
    def __init__(self, alone: SolverEnumeration, executor: AnyExecutor, most: int | None) -> None:
        super().__init__(alone.limits, alone.optimises)
        self._alone = alone
        self._executor = executor
        self._quota = int(alone.optimises) if most is None else _SOLUTIONS_ALONE
        self._optimum: Optimum | None = None
        self._given: set[tuple[object, ...]] = set()  # here, and so not again from the workers
        self._queue: WorkQueue | None = None
        self._ready: deque[list[object]] = deque()

    def next(self) -> SolutionData | None:
        solution = self._next_alone()
        while solution is None and self._gather(listing=True):
            if self._ready:
                values = self._ready.popleft()
                if not self._given or self._shown(values) not in self._given:
                    solution = Assignment(self._alone.puzzle, values.copy)
                    self._alone.answer(solution)
        self.found += solution is not None
        return solution

    def count(self) -> int:
        known = int(self._next_alone() is not None and not self.unproved)
        self.unproved = False
        while self._gather(listing=False):
            pass
        self.found = max(self.found, known)
        return self.found

    def best_so_far(self) -> SolutionData | None:
        return self._alone.best

    def close(self) -> None:
        self.is_over = True
        self._ready.clear()
        self._alone.close()
        if self._queue is not None:
            self._queue.close()

    def _next_alone(self) -> SolutionData | None:
        """The optimum is always found here."""
        alone = self._alone
        if self.is_over or len(self._given) >= self._quota:
            return None
        solution = alone.next() if self.optimises and not self._given else None
        while solution is None and not alone.is_over:
            if perf_counter() > self.limits.started + _SECONDS_ALONE:
                self._quota = 0
                return None
            solution = alone.next_within(_FUEL_ALONE)
        self.is_over, self.complete, self.unproved = alone.is_over, alone.complete, alone.unproved
        if isinstance(solution, Assignment) and alone.solver is not None:
            self._given.add(self._shown(solution.by_number))
            self._optimum = Optimum.proved_by(alone.solver)
        return solution

    def _gather(self, listing: bool) -> bool:
        """Take in what the workers have found, unless some is ready. False once all is over."""
        if self.is_over:
            return False
        limits, alone = self.limits, self._alone
        try:
            limits.poll()
            if self._ready:
                return True
            if self._queue is None:
                puzzle = alone.searched or announced(alone.puzzle, limits)
                job = Searching(puzzle, alone.branch, alone.seed, self._optimum, listing)
                self._queue = WorkQueue(self._executor, job, limits)
            self.complete = self._queue.is_over()
            for result in [] if self.complete else self._queue.results():
                limits.nodes += result.nodes
                limits.failures += result.failures
                limits.reached = limits.reached or result.limit
                self._ready += result.assignments
                self.found += 0 if listing else result.count
        except StoppedError as stop:
            limits.reached = stop.limit
        except BaseException:
            self.close()
            raise
        if self.complete or limits.reached is not None:
            self.close()
        return not self.is_over

    def _shown(self, values: list[object]) -> tuple[object, ...]:
        return tuple(values[each.number] for each in self._alone.puzzle.unknowns if not each.hidden)
