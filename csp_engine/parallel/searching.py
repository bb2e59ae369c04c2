"""One search as many tasks. Each works on a path for a moment, and hands back what is left."""

from __future__ import annotations

from dataclasses import dataclass, field
from time import perf_counter
from typing import Final

from csp_engine.kernel.guiding_paths import GuidingPath, Splitter, backtrack, split_off
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import WorkerError
from csp_engine.model.puzzle import Puzzle, unnamed
from csp_engine.parallel.dispatching import LOST, Dispatcher, Ticket
from csp_engine.parallel.executors import AnyExecutor
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import (
    FIXPOINT,
    OUT_OF_BUDGET,
    Outcome,
    Satisfied,
    Stopped,
    Unsatisfiable,
)
from csp_engine.solving.solver import Solver

# A task's fuel starts so low that there are soon many, and grows until they take this long.
_FIRST_FUEL: Final = 300
_GROWTH: Final = 3
_TASK_SECONDS: Final = 0.1
_HARD_TASK_SECONDS: Final = 1.0  # where nothing is found, cutting wastes more
_MOST_LISTING_FUEL: Final = 50_000_000
_PATHS_A_WORKER: Final = 4
_PATHS_SPLIT_OFF: Final = 4
_VALUES_A_TASK: Final = 20_000


@dataclass
class TaskResult:
    """What a task found. `rest` is None if nothing is left of its path."""

    layout: int = 0
    count: int = 0
    assignments: list[list[object]] = field(default_factory=list)
    nodes: int = 0
    failures: int = 0
    seconds: float = 0.0
    rest: GuidingPath | None = None
    limit: str | None = None


@dataclass(frozen=True)
class Optimum:
    """The best `value` of the kernel's objective variable, and the bounds that it began with."""

    value: int
    scale: tuple[int, ...]

    @classmethod
    def proved_by(cls, solver: Solver) -> Optimum | None:
        optimiser = solver.optimiser
        return optimiser and cls(optimiser.best_value(), _scale(solver, optimiser.objective))


def _scale(solver: Solver, x: int) -> tuple[int, ...]:
    store, initial = solver.network.store, solver.network.initial
    return initial[x], initial[x ^ 1] if store.is_wide(x) else store.base[x]


def _disagreement() -> WorkerError:
    hint = "install the same csp-engine and plugins everywhere"
    return WorkerError("two processes disagree about the puzzle", None, hint)


def for_workers(puzzle: Puzzle) -> Puzzle:
    """No worker reads a label, and making their texts would take long."""
    bare = puzzle.under([unnamed(each.condition) for each in puzzle.constraints])
    bare.objective, bare.plan = puzzle.objective, puzzle.plan
    return bare


class Searching:
    """The job. With an objective, it looks for the solutions that tie with the `optimum`."""

    def __init__(
        self, puzzle: Puzzle, branch: str, seed: int, optimum: Optimum | None, listing: bool
    ) -> None:
        self.puzzle = for_workers(puzzle)
        self.branch = branch
        self.seed = seed
        self.optimum = optimum
        self.listing = listing
        self._walker: _Walker | None = None

    def work(self, task: tuple[GuidingPath, int], limits: Limits) -> TaskResult:
        if self._walker is None:
            self._walker = _Walker(self, limits)
        return self._walker.walk(*task, limits)


class _Walker:
    """A worker's solver, which it keeps from task to task with all that it has learned."""

    def __init__(self, job: Searching, limits: Limits) -> None:
        puzzle = job.puzzle
        self._solver = solver = Solver(puzzle, limits)
        self._splitter = Splitter(solver.search)
        self._most = 1 + _VALUES_A_TASK // (1 + len(puzzle.unknowns)) if job.listing else None
        self._layout = hash(tuple(self._splitter.layout()))
        solver.restart(job.branch, job.seed)
        if solver.optimiser is not None and job.optimum is not None:
            if _scale(solver, solver.optimiser.objective) != job.optimum.scale:
                raise _disagreement()
            solver.keep_ties(job.optimum.value)

    def walk(self, path: GuidingPath, fuel: int, limits: Limits) -> TaskResult:
        solver, result = self._solver, TaskResult(self._layout)
        outcome = solver.propagate_root(limits)
        started = perf_counter()
        if outcome is FIXPOINT:
            self._splitter.enter(path)
        while not isinstance(outcome, (Unsatisfiable, Stopped)):
            limits.check()
            is_done = fuel <= 0 or (self._most is not None and result.count >= self._most)
            if is_done and outcome is OUT_OF_BUDGET and solver.search.is_between_nodes():
                result.rest = path + self._splitter.remainder()
                break
            outcome = self._advance(result, limits, 1 if is_done else fuel)
            fuel -= solver.spent
            if isinstance(outcome, Unsatisfiable) and backtrack(path):
                self._splitter.enter(path)
                outcome, fuel = OUT_OF_BUDGET, fuel - len(path)
        result.limit = outcome.error.limit if isinstance(outcome, Stopped) else None
        result.nodes, result.failures = limits.nodes, limits.failures
        result.seconds = perf_counter() - started
        return result

    def _advance(self, result: TaskResult, limits: Limits, budget: int) -> Outcome:
        solver, before = self._solver, self._solver.solutions
        outcome = (solver.count if self._most is None else solver.next)(limits, budget)
        result.count += solver.solutions - before
        if isinstance(outcome, Satisfied):
            result.assignments.append(outcome.assignment())
        return outcome


class WorkQueue:
    """The paths that are left. With the results given out, they cover the search once."""

    def __init__(self, executor: AnyExecutor, job: Searching, deadline: Deadline) -> None:
        self._dispatcher = Dispatcher(executor, job, deadline)
        self._dispatcher.add(Ticket(([], _FIRST_FUEL)))
        self._layout: int | None = None

    def is_over(self) -> bool:
        return not self._dispatcher

    def results(self) -> list[TaskResult]:
        """Those that are ready, after a moment's wait at most."""
        results = []
        for ticket in self._dispatcher.finished():
            if ticket.result is not LOST:
                results.append(ticket.result)
                self._follow_up(ticket.result, *ticket.task)
            elif not self._dispatcher.retry(ticket):
                hint = "it may need more memory than they have, or a plugin may crash"
                raise WorkerError("every worker that took up a part of the search died", None, hint)
        self._dispatcher.dispatch()
        return results

    def _follow_up(self, result: TaskResult, path: GuidingPath, fuel: int) -> None:
        if self._layout not in (None, result.layout):
            raise _disagreement()
        self._layout = result.layout
        if result.rest is None:
            return
        fuel = _next_fuel(result, fuel, is_stuck=result.rest == path)
        room = _PATHS_A_WORKER * self._dispatcher.width - len(self._dispatcher)
        for each in [*split_off(result.rest, min(room, _PATHS_SPLIT_OFF)), result.rest]:
            self._dispatcher.add(Ticket((each, fuel)))

    def close(self) -> None:
        self._dispatcher.close()


def _next_fuel(result: TaskResult, fuel: int, is_stuck: bool) -> int:
    """A path that cannot be cut gets ever more, so it ends even if each worker starts afresh."""
    seconds = _TASK_SECONDS if result.count else _HARD_TASK_SECONDS
    if is_stuck:
        return 2 * fuel
    if result.assignments and result.seconds < seconds:
        return min(_GROWTH * fuel, _MOST_LISTING_FUEL)  # it may have stopped with fuel to spare
    return max(_FIRST_FUEL, int(fuel * min(_GROWTH, seconds / max(result.seconds, 1e-6))))
