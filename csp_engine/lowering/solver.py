"""A puzzle lowered once, to be searched any number of times."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.branching import AUTO, BY_CLUE, BY_DOMAIN
from csp_engine.kernel.optimising import Minimiser
from csp_engine.kernel.search import IMPROVED, SOLUTION, Search
from csp_engine.lowering.lower import Lowered
from csp_engine.model.deadline import Deadline
from csp_engine.model.limits import collector_paused, deep_recursion
from csp_engine.model.puzzle import Puzzle


@final
class Snapshot:
    """A solution as the kernel holds it."""

    def __init__(self, states: vec[i64]) -> None:
        self.states = states


@final
class Solver:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        with collector_paused(), deep_recursion():
            lowered = Lowered(puzzle, deadline)
        self.network = lowered.network
        self.decoder = lowered.decoder
        self.search = Search(lowered.network, lowered.variables)
        self.minimiser: Minimiser | None = None
        if puzzle.objective is not None:
            self.minimiser = Minimiser(self.search, lowered.objective)
        self.solutions = 0

    @property
    def nodes(self) -> int:
        return self.search.nodes

    @property
    def failures(self) -> int:
        return self.search.failures

    def start(self, branch: str, seed: int) -> None:
        """Search afresh: nothing is kept from an earlier search, not even the root's pruning."""
        strategy = AUTO if branch == "auto" else BY_CLUE if branch == "clue" else BY_DOMAIN
        seed = seed % (1 << 60) or min(abs(seed), 1)
        self.solutions = 0
        if self.minimiser is None:
            self.search.start(strategy, seed)
        else:
            self.minimiser.start(strategy, seed)

    def advance(self, budget: int) -> int:
        """Search for about so many simple steps, or until there is something to report."""
        self.network.fuel = budget
        return self._next_event()

    def count(self, budget: int) -> int:
        """As `advance`, but passes over solutions."""
        event = self.advance(budget)
        while event in (SOLUTION, IMPROVED):
            event = self._next_event()
        return event

    def _next_event(self) -> int:
        event = self.search.advance() if self.minimiser is None else self.minimiser.advance()
        if event == SOLUTION:
            self.solutions += 1
        return event

    def snapshot(self) -> object:
        if self.minimiser is None:
            return Snapshot(self.network.store.state[:])
        return Snapshot(self.minimiser.found)

    def assignment(self, snapshot: object) -> list[object]:
        """The value of each unknown, by its number."""
        assert isinstance(snapshot, Snapshot)
        return self.decoder.assignment(snapshot.states, self.network.store.base)
