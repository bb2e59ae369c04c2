"""A quick test that a graph is still in one piece: there is a short way round what it has lost."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.store import Store
from csp_engine.propagators.graph.adjacency import Graph

_MOST_VISITED: Final = 48


@final
class Bypasses:
    def __init__(self, graph: Graph, cells: vec[i64], masks: vec[i64]) -> None:
        self.graph = graph
        self.cells = cells
        self.masks = masks
        self.marks = zeros(graph.size)  # the round, negated for a node that is yet to be reached
        self.queue = zeros(graph.size)
        self.round: i64 = 0
        # The level since which the open nodes have been one piece.
        self.level: i64 = 0
        self.stamp: i64 = -1

    def forget(self) -> None:
        self.stamp = -1

    def note_one_piece(self, store: Store) -> None:
        if not store.still_stands(self.level, self.stamp):
            self.level, self.stamp = store.level, store.stamp

    def go_round(self, store: Store, changed: vec[i64], count: i64, saving: i64) -> bool:
        """Whether the open neighbours of the changed nodes that are false all reach each other."""
        if not store.still_stands(self.level, self.stamp):
            return False
        graph, marks, queue = self.graph, self.marks, self.queue
        self.round += 1
        wanted: i64 = 0
        for at in range(count):
            node = changed[at]
            if not self._is_open(store, node):
                for arc in range(graph.starts[node], graph.starts[node + 1]):
                    other = graph.targets[arc]
                    if marks[other] != -self.round and self._is_open(store, other):
                        marks[other], queue[0] = -self.round, other
                        wanted += 1
        marks[queue[0]] = self.round
        done: i64 = 0
        end: i64 = 1
        while wanted > 1 and done < min(end, _MOST_VISITED):
            for arc in range(graph.starts[queue[done]], graph.starts[queue[done] + 1]):
                other = graph.targets[arc]
                if marks[other] != self.round and self._is_open(store, other):
                    wanted -= i64(marks[other] == -self.round)
                    marks[other], queue[end] = self.round, other
                    end += 1
            done += 1
        if wanted <= 1:
            store.overtime += 8 * end - saving
        return wanted <= 1

    def _is_open(self, store: Store, node: i64) -> bool:
        return store.state[self.cells[node]] & self.masks[node] != 0
