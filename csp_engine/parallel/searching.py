"""One search as many tasks. Each works on a path for a moment, and hands back what is left."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, field
from time import perf_counter
from typing import Final

from csp_engine.kernel.network import FAILED, OUT_OF_FUEL
from csp_engine.kernel.search import EXHAUSTED, MAX_TRAIL_WORDS, PAUSED, SOLUTION, TOO_LARGE
from csp_engine.kernel.splitting import Path, Splitter, backtrack, split_off
from csp_engine.kernel.store import value_in
from csp_engine.lowering.solver import Snapshot, Solver
from csp_engine.model.deadline import Deadline
from csp_engine.model.puzzle import Puzzle
from csp_engine.parallel.crew import LOST, Crew, Ticket
from csp_engine.parallel.errors import WorkerError
from csp_engine.parallel.packing import Searchable

# A task's fuel starts so low that there are soon many, and grows until they take this long.
_FIRST_FUEL: Final = 300
_GROWTH: Final = 3
_TASK_SECONDS: Final = 0.1
_HARD_TASK_SECONDS: Final = 1.0  # where nothing is found, cutting wastes more
_SLICE: Final = 50_000
_PATHS_A_WORKER: Final = 4
_PATHS_SPLIT_OFF: Final = 4
_VALUES_A_TASK: Final = 20_000


@dataclass
class Part:
    """What a task found. `rest` is None if nothing is left of its path."""

    layout: int = 0
    count: int = 0
    assignments: list[list[object]] = field(default_factory=list)
    nodes: int = 0
    failures: int = 0
    seconds: float = 0.0
    rest: Path | None = None
    is_too_large: bool = False


@dataclass(frozen=True)
class Optimum:
    """The best `value` of the kernel's objective variable, and the bounds that it began with."""

    value: int
    scale: tuple[int, ...]

    @classmethod
    def proved_by(cls, solver: Solver) -> Optimum | None:
        minimiser = solver.minimiser
        if minimiser is None:
            return None
        x = minimiser.objective
        return cls(value_in(minimiser.best, solver.network.store.base, x), _scale(solver, x))


def _scale(solver: Solver, x: int) -> tuple[int, ...]:
    store, initial = solver.network.store, solver.network.initial
    return initial[x], initial[x ^ 1] if store.is_wide(x) else store.base[x]


def _disagreement() -> WorkerError:
    hint = "install the same csp-engine and plugins everywhere"
    return WorkerError("two processes disagree about the puzzle", None, hint)


class Searching:
    """The job. With an objective, it looks for the solutions that tie with the `optimum`."""

    def __init__(
        self, puzzle: Puzzle, branch: str, seed: int, optimum: Optimum | None, listing: bool
    ) -> None:
        self.searchable = Searchable(puzzle)
        self.branch = branch
        self.seed = seed
        self.optimum = optimum
        self.listing = listing
        self._walker: _Walker | None = None

    def work(self, task: tuple[Path, int], deadline: Deadline) -> Part:
        if self._walker is None:
            self._walker = _Walker(self, deadline)
        return self._walker.walk(*task)


class _Walker:
    """A worker's solver, which it keeps from task to task with all that it has learned."""

    def __init__(self, job: Searching, deadline: Deadline) -> None:
        puzzle = job.searchable.puzzle
        self._deadline = deadline
        self._solver = solver = Solver(puzzle, deadline)
        self._splitter = Splitter(solver.search)
        self._most = 1 + _VALUES_A_TASK // (1 + len(puzzle.unknowns)) if job.listing else None
        self._layout = hash(tuple(self._splitter.layout()))
        solver.start(job.branch, job.seed)
        store, is_alive = solver.network.store, solver.failures == 0
        if solver.minimiser is not None and job.optimum is not None:
            x, best = solver.minimiser.objective, job.optimum.value
            if _scale(solver, x) != job.optimum.scale:
                raise _disagreement()
            is_alive = store.lower_hi(x, best, 0) and store.raise_lo(x, best, 0)
        self._root = self._settle() if is_alive else EXHAUSTED

    def _settle(self) -> int:
        network = self._solver.network
        while True:
            self._deadline.check()
            network.fuel = _SLICE
            outcome = network.propagate()
            if outcome != OUT_OF_FUEL:
                return EXHAUSTED if outcome == FAILED else PAUSED
            if network.store.top > MAX_TRAIL_WORDS:
                return TOO_LARGE

    def walk(self, path: Path, fuel: int) -> Part:
        solver, part, started = self._solver, Part(self._layout), perf_counter()
        nodes, failures = solver.nodes, solver.failures
        event = self._root
        if event == PAUSED:
            self._splitter.enter(path)
        while event not in (EXHAUSTED, TOO_LARGE):
            self._deadline.check()
            is_done = fuel <= 0 or (self._most is not None and part.count >= self._most)
            if is_done and event == PAUSED and self._splitter.can_stop():
                part.rest = path + self._splitter.remainder()
                break
            solver.network.fuel = given = 1 if is_done else min(fuel, _SLICE)
            event = self._advance(part)
            fuel -= given - solver.network.fuel
            if event == EXHAUSTED and backtrack(path):
                self._splitter.enter(path)
                event, fuel = PAUSED, fuel - len(path)
        part.is_too_large = event == TOO_LARGE
        part.nodes, part.failures = solver.nodes - nodes, solver.failures - failures
        part.seconds = perf_counter() - started
        return part

    def _advance(self, part: Part) -> int:
        solver = self._solver
        advance = solver.search.advance
        event = advance()
        if self._most is None:
            while event == SOLUTION:
                part.count += 1
                event = advance()
        elif event == SOLUTION:
            part.count += 1
            part.assignments.append(solver.assignment(Snapshot(solver.network.store.state)))
        return event


class Division:
    """The paths that are left. Together with the parts given out, they cover the search once."""

    def __init__(self, executor: Executor, job: Searching, deadline: Deadline) -> None:
        self._crew = Crew(executor, job, deadline)
        self._crew.add(Ticket(([], _FIRST_FUEL)))
        self._layout: int | None = None

    def is_over(self) -> bool:
        return not self._crew

    def parts(self) -> list[Part]:
        """Those that are ready, after a moment's wait at most."""
        parts = []
        for ticket in self._crew.finished():
            if ticket.result is not LOST:
                parts.append(ticket.result)
                self._follow_up(ticket.result, *ticket.task)
            elif not self._crew.retry(ticket):
                hint = "it may need more memory than they have, or a plugin may crash"
                raise WorkerError("every worker that took up a part of the search died", None, hint)
        self._crew.dispatch()
        return parts

    def _follow_up(self, part: Part, path: Path, fuel: int) -> None:
        if self._layout not in (None, part.layout):
            raise _disagreement()
        self._layout = part.layout
        if part.rest is None:
            return
        fuel = _next_fuel(part, fuel, is_stuck=part.rest == path)
        room = _PATHS_A_WORKER * self._crew.width - len(self._crew)
        for each in [*split_off(part.rest, min(room, _PATHS_SPLIT_OFF)), part.rest]:
            self._crew.add(Ticket((each, fuel)))

    def close(self) -> None:
        self._crew.close()


def _next_fuel(part: Part, fuel: int, is_stuck: bool) -> int:
    """A path that cannot be cut gets ever more, so it ends even if each worker starts afresh."""
    seconds = _TASK_SECONDS if part.count else _HARD_TASK_SECONDS
    if is_stuck:
        return 2 * fuel
    if part.assignments and part.seconds < seconds:
        return min(_GROWTH * fuel, 1000 * _SLICE)  # it may have stopped with fuel to spare
    return max(_FIRST_FUEL, int(fuel * min(_GROWTH, seconds / max(part.seconds, 1e-6))))
