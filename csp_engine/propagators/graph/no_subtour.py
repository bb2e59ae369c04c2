"""The true edges of an undirected graph hold no cycle that leaves another true edge out."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, zeros
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.graph.adjacency import Graph

_NONE: Final = -1


@final
class NoSubtour(Propagator):
    """A path may not close while an edge lies off it, and once closed it is the only one.

    The degrees are settled by cheaper constraints before it runs, so true edges form paths.
    """

    def __init__(self, graph: Graph, literals: list[Lit]) -> None:
        super().__init__(STEADY)
        self.graph = graph
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.path = zeros(len(literals))  # the number of the last walk that crossed each edge
        self.walks: i64 = 0
        self.outside: i64 = 0  # where to look first for a true edge off the path
        for edge, literal in enumerate(literals):
            self.watch(literal.cell, EVERY & ~literal.mask, edge)
        self.effort = 50

    def _is_on(self, store: Store, edge: i64) -> bool:
        return store.state[self.cells[edge]] & ~self.masks[edge] == 0

    def _walk(self, store: Store, node: i64) -> i64:
        """Follow true edges from a node to the end of the path."""
        graph = self.graph
        arc = graph.starts[node]
        while arc < graph.starts[node + 1]:
            edge = graph.edges[arc]
            if self.path[edge] != self.walks and self._is_on(store, edge):
                self.path[edge] = self.walks
                node = graph.targets[arc]
                arc = graph.starts[node]
            else:
                arc += 1
        return node

    def propagate(self, store: Store) -> bool:
        graph = self.graph
        earlier = self.walks
        for news in range(len(self.cells) if self.stale else self.unread):
            edge = news if self.stale else self.inbox[news]
            if self.path[edge] > earlier or not self._is_on(store, edge):
                continue
            self.walks += 1
            self.path[edge] = self.walks
            head = self._walk(store, graph.ends[2 * edge])
            tail = self._walk(store, graph.ends[2 * edge + 1])
            if head == tail:
                return self._clear_the_rest(store, edge)
            for arc in range(graph.starts[head], graph.starts[head + 1]):
                gap = graph.edges[arc]
                is_open = store.state[self.cells[gap]] & self.masks[gap] != 0
                closes = graph.targets[arc] == tail and self.path[gap] != self.walks
                if closes and is_open and self._has_edge_outside(store):
                    store.narrow(self.cells[gap], ~self.masks[gap], ~gap)
        return True

    def _clear_the_rest(self, store: Store, on_cycle: i64) -> bool:
        if self._has_edge_outside(store):
            return store.narrow(self.cells[self.outside], ~self.masks[self.outside], on_cycle)
        for edge in range(len(self.cells)):
            if self.path[edge] != self.walks:
                store.narrow(self.cells[edge], ~self.masks[edge], on_cycle)
        return True

    def _has_edge_outside(self, store: Store) -> bool:
        edge = self.outside
        for _ in range(len(self.cells)):
            if self.path[edge] != self.walks and self._is_on(store, edge):
                self.outside = edge
                return True
            edge = edge + 1 if edge + 1 < len(self.cells) else i64(0)
        return False

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        """The note is an edge of the closed cycle, or the complement of the gap in a path."""
        graph = self.graph
        self.walks += 1
        node = graph.ends[2 * (note if note >= 0 else ~note)]
        arc = graph.starts[node]
        while arc < graph.starts[node + 1]:
            edge = graph.edges[arc]
            if (
                self.path[edge] != self.walks
                and why.state(self.cells[edge]) & ~self.masks[edge] == 0
            ):
                self.path[edge] = self.walks
                why.within(self.cells[edge], self.masks[edge])
                node = graph.targets[arc]
                arc = graph.starts[node]
            else:
                arc += 1
        if note < 0:
            self._cite_oldest_outside(why)

    def _cite_oldest_outside(self, why: Reason) -> None:
        oldest: i64 = _NONE
        since = why.moment
        for edge in range(len(self.cells)):
            if self.path[edge] != self.walks and self._is_on(why.store, edge):
                entry = why.store.entry_of(self.cells[edge], EVERY & ~self.masks[edge])
                if entry < since:
                    oldest, since = edge, entry
                    if entry < 0:
                        break
        why.within(self.cells[oldest], self.masks[oldest])
