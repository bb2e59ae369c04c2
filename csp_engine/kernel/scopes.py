"""Which variables each constraint is on."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.buckets import Buckets
from csp_engine.kernel.network import Network
from csp_engine.kernel.store import CONSTANT


@final
class Scopes:
    """Constraints are numbered: the given propagators, and then the given clauses."""

    def __init__(self, network: Network) -> None:
        self.store = network.store
        self.clause_starts = vec[i64]()
        given = network.clauses.given
        start: i64 = 0
        while start < len(given):
            self.clause_starts = append(self.clause_starts, start)
            start += 1 + given[start]
        self.count = network.given + len(self.clause_starts)
        self.xs = Buckets()  # by constraint
        self.xs.clear(self.count)
        for index in range(network.given):
            propagator = network.propagators[index]
            self._include(index, propagator.guard_cell)
            for at in range(0, len(propagator.watched), 3):
                self._include(index, propagator.watched[at])
        for index in range(network.given, self.count):
            start = self.clause_starts[index - network.given]
            for at in range(start + 1, start + 1 + given[start], 2):
                self._include(index, given[at])

    def _include(self, index: i64, cell: i64) -> None:
        if cell != CONSTANT:
            at = self.xs.claim(index, 1)
            self.xs.words[at] = cell & ~1 if self.store.is_wide(cell) else cell

    def by_variable(self) -> Buckets:
        constraints = Buckets()
        constraints.clear(len(self.store.state))
        for index in range(self.count):
            for at in range(self.xs.start[index], self.xs.end[index]):
                to = constraints.claim(self.xs.words[at], 1)
                constraints.words[to] = index
        return constraints
