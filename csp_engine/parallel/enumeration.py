"""The solutions of one call, found on an executor."""

from __future__ import annotations

from collections import deque
from time import perf_counter
from typing import Final

from csp_engine.model.deadline import StoppedError
from csp_engine.model.puzzle import Puzzle
from csp_engine.parallel.executors import AnyExecutor
from csp_engine.parallel.portfolio import FUEL_A_LOOK, Portfolio, Racing, may_share
from csp_engine.parallel.searching import Optimum, Searching, WorkQueue
from csp_engine.solving.counting import RivalCount
from csp_engine.solving.enumeration import Enumeration, SolverEnumeration
from csp_engine.solving.knowledge import announced
from csp_engine.solving.solutions import Assignment, SolutionData

# A search for a few solutions starts here, so that a short one gives just what one job gives.
_SECONDS_ALONE: Final = 0.3
_SOLUTIONS_ALONE: Final = 1000
_SECONDS_BETWEEN_TRADES: Final = 0.01
_NODES_A_TURN: Final = 20_000


def spread_over(executor: AnyExecutor, search: Enumeration, most: int | None) -> Enumeration:
    """A new search, spread if it can be. At `most` so many solutions are wanted."""
    if not isinstance(search, SolverEnumeration):
        return search
    return ParallelEnumeration(search, executor, most)


class ParallelEnumeration(Enumeration):
    def __init__(self, alone: SolverEnumeration, executor: AnyExecutor, most: int | None) -> None:
        super().__init__(alone.limits, alone.optimises)
        self._alone = alone
        self._executor = executor
        self._wants_one = most == 1
        self._puzzle: Puzzle | None = None  # as the workers have it
        self._rival: RivalCount | None = None
        self._rival_nodes = 0  # how many the workers had visited at its last turn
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
        """The optimum is always found here, with the workers' help."""
        alone = self._alone
        if self.is_over or len(self._given) >= self._quota:
            return None
        is_first = not self._given and (self.optimises or self._wants_one)
        solution = self._first() if is_first else None
        while solution is None and not alone.is_over:
            if perf_counter() > self.limits.started + _SECONDS_ALONE:
                self._quota = 0
                return None
            solution = alone.next_within(FUEL_A_LOOK)
        self.is_over, self.complete, self.unproved = alone.is_over, alone.complete, alone.unproved
        if isinstance(solution, Assignment) and alone.solver is not None:
            self._given.add(self._shown(solution.by_number))
            self._optimum = Optimum.proved_by(alone.solver)
        return solution

    def _first(self) -> SolutionData | None:
        """The first solution, or the best. None too where the search is better cut into paths."""
        alone, limits = self._alone, self.limits
        portfolio, due = None, limits.started + _SECONDS_ALONE
        try:
            while (solution := alone.next_within(FUEL_A_LOOK)) is None and not alone.is_over:
                solver = alone.solver
                if perf_counter() < due or solver is None or not may_share(solver):
                    continue
                if solver.runs_user_code:  # which might not pickle, and one job needs no pickling
                    continue
                if portfolio is None:
                    if not (self.optimises or solver.store.is_learning or solver.puzzle.plan):
                        return None
                    job = Racing(solver.puzzle, alone.branch, alone.seed)
                    portfolio = Portfolio(solver, self._executor, job, limits)
                due = perf_counter() + _SECONDS_BETWEEN_TRADES
                if (found := portfolio.trade()) is not None:
                    solution = Assignment(alone.puzzle, found.assignment)
                    alone.best = solution if found.is_improvement else None
                    if not found.is_improvement:
                        self._quota = 0  # or the search here would find it again
                        alone.answer(solution)
                        break
            return solution
        except BaseException:
            self.close()
            raise
        finally:
            if portfolio is not None:
                portfolio.close()

    def _count_by_parts(self) -> None:
        """Between the workers' results, as one search would between its own."""
        limits = self.limits
        if limits.nodes - self._rival_nodes < _NODES_A_TURN or self._puzzle is None:
            return
        self._rival_nodes = limits.nodes
        optimum = None if self._optimum is None else self._optimum.value
        self._rival = self._rival or RivalCount(self._puzzle, optimum, limits)
        total = self._rival.take_turn(self.found)
        if total is not None:
            self.found, self.complete = total, True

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
                puzzle = self._puzzle = alone.searched or announced(alone.puzzle, limits)
                job = Searching(puzzle, alone.branch, alone.seed, self._optimum, listing)
                self._queue = WorkQueue(self._executor, job, limits)
            self.complete = self._queue.is_over()
            for result in [] if self.complete else self._queue.results():
                limits.nodes += result.nodes
                limits.failures += result.failures
                limits.reached = limits.reached or result.limit
                self._ready += result.assignments
                self.found += 0 if listing else result.count
            if not (listing or self.complete or limits.reached):
                self._count_by_parts()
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
