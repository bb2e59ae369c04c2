"""One hard search as several, which trade short clauses and better solutions.

The caller's search goes on as the first member. Each worker keeps another from task to task.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.sharing import Exchange, SharedClause, Split
from csp_engine.model.puzzle import Puzzle
from csp_engine.parallel.dispatching import LOST, Dispatcher, Ticket
from csp_engine.parallel.executors import AnyExecutor
from csp_engine.parallel.pools import LocalPool
from csp_engine.parallel.searching import for_workers
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET, Outcome, Satisfied, Stopped
from csp_engine.solving.solver import Solver

FUEL_A_LOOK: Final = 100_000  # at the clock

_TURN_SECONDS: Final = 0.04
_LETTERS_KEPT: Final = 3  # for each member


@dataclass
class Letter:
    """The news from one turn of one member."""

    member: int
    layout: int
    clauses: list[SharedClause] = field(default_factory=list)
    solution: list[int] | None = None  # the states of its best, if it found that itself
    is_over: bool = False  # there is no other solution, or no better one
    nodes: int = 0
    failures: int = 0


@dataclass
class Turn:
    """A task. The letters' clauses hold only in what is better than the `best`."""

    number: int
    letters: list[tuple[int, Letter]]
    best: list[int] | None
    split: Split


def may_share(solver: Solver) -> bool:
    search, optimiser = solver.search, solver.optimiser
    if optimiser is None:
        return search.is_between_nodes() and not search.solutions
    return optimiser.can_share()


class Racing:
    """The job."""

    def __init__(self, puzzle: Puzzle, branch: str, seed: int) -> None:
        self.puzzle = for_workers(puzzle)
        self.branch = branch
        self.seed = seed
        self._member: _Member | None = None

    def work(self, turn: Turn, limits: Limits) -> Letter:
        if self._member is None:
            self._member = _Member(self, turn.number, limits)
        return self._member.take(turn, limits)


class _Member:
    def __init__(self, job: Racing, number: int, limits: Limits) -> None:
        self._solver = solver = Solver(job.puzzle, limits)
        self._number = number
        self._read = 0  # the serial of the last letter
        self._is_over = False
        self._last: list[int] | None = None  # of the solutions that it has found
        search = solver.search
        search.variables.is_plan_advice = True
        search.variables.guessed = vec[i64]()
        solver.restart(job.branch, job.seed)
        search.brancher.random += number
        search.start_learning()
        self._exchange = search.exchange = Exchange(search.brancher)
        self._layout = self._exchange.layout()

    def take(self, turn: Turn, limits: Limits) -> Letter:
        solver, letter = self._solver, Letter(self._number, self._layout)
        ends, outcome = perf_counter() + _TURN_SECONDS, OUT_OF_BUDGET
        is_fresh = all(each.layout == self._layout for _, each in turn.letters)
        while is_fresh and not self._is_over and not isinstance(outcome, Stopped):
            if turn.number and may_share(solver):
                self._hear(turn)
                turn.number = 0
            outcome = solver.next(limits, FUEL_A_LOOK)
            if isinstance(outcome, Satisfied):
                self._last = list(outcome.states)
            self._is_over = _ends_the_search(outcome) or solver.search.exchange is None
            if perf_counter() > ends:
                break
        letter.is_over = self._is_over
        letter.solution = self._last  # each time, as its clauses rest on it and letters may cross
        letter.clauses, self._exchange.outbox = self._exchange.outbox, []
        letter.nodes, letter.failures = limits.nodes, limits.failures
        return letter

    def _hear(self, turn: Turn) -> None:
        optimiser = self._solver.optimiser
        if optimiser is not None and turn.best is not None and optimiser.adopt(vec[i64](turn.best)):
            self._last = None
        for serial, letter in turn.letters:
            if serial > self._read and letter.member != self._number:
                self._exchange.inbox += letter.clauses
            self._read = max(self._read, serial)
        self._exchange.take_side(turn.split, self._number)


def _ends_the_search(outcome: Outcome) -> bool:
    if isinstance(outcome, Satisfied):
        return not outcome.is_improvement
    return outcome is not OUT_OF_BUDGET and not isinstance(outcome, Stopped)


class Portfolio:
    """Helps a solver to its first solution, or its best. A worker that dies is only missed."""

    def __init__(self, solver: Solver, executor: AnyExecutor, job: Racing, limits: Limits) -> None:
        self._solver = solver
        self._limits = limits
        self._pool = None
        if isinstance(executor, LocalPool):  # this process takes the place of one of them
            executor = self._pool = executor.less_one()
        self._dispatcher = Dispatcher(executor, job, limits, patience=0.0)
        self._exchange = solver.search.exchange = Exchange(solver.search.brancher)
        self._layout = self._exchange.layout()
        self._letters: deque[tuple[int, Letter]] = deque()
        self._turns, self._serials = count(1), count(1)
        self._split: Split = []
        self._is_alone = False

    def trade(self) -> Satisfied | None:
        """Call where the solver `may_share`. Gives a solution that is new to it, if one came."""
        found = None
        for ticket in self._dispatcher.finished():
            self._is_alone |= ticket.result is LOST or ticket.result.layout != self._layout
            if not self._is_alone:
                found = self._read(ticket.result) or found
        width = self._dispatcher.width
        if not self._is_alone and len(self._dispatcher) < 2 * width:
            turn = self._news(width)
            while len(self._dispatcher) < 2 * width:
                self._dispatcher.add(Ticket(Turn(next(self._turns), *turn)))
            self._dispatcher.dispatch()
        if self._is_alone:
            self._exchange.take_side([], 0)
            self._exchange.outbox = []
        return found

    def _read(self, letter: Letter) -> Satisfied | None:
        solver, optimiser = self._solver, self._solver.optimiser
        self._limits.nodes += letter.nodes
        self._limits.failures += letter.failures
        found = None
        if letter.solution is not None:
            states = vec[i64](letter.solution)
            if optimiser is None or optimiser.adopt(states):
                found = Satisfied(solver.decoder, states, solver.store.base, optimiser is not None)
        if letter.is_over and (optimiser is not None or letter.solution is None):
            solver.search.finish()
        if solver.store.is_learning:
            self._exchange.inbox += letter.clauses
        self._letters.append(
            (next(self._serials), Letter(letter.member, letter.layout, letter.clauses))
        )
        return found

    def _news(self, width: int) -> tuple[list[tuple[int, Letter]], list[int] | None, Split]:
        exchange, search, optimiser = self._exchange, self._solver.search, self._solver.optimiser
        self._letters.append((next(self._serials), Letter(0, self._layout, exchange.outbox)))
        exchange.outbox = []
        while len(self._letters) > _LETTERS_KEPT * (width + 1):
            self._letters.popleft()
        if search.store.is_learning and not search.is_bound_to_plan():
            self._split = exchange.renewed(self._split, (width + 1).bit_length() - 1)
            exchange.take_side(self._split, 0)
        best = list(optimiser.best) if optimiser is not None and len(optimiser.best) else None
        return list(self._letters), best, self._split

    def close(self) -> None:
        self._solver.search.exchange = None
        self._dispatcher.close()
        if self._pool is not None:
            self._pool.shutdown()
