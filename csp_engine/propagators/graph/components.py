"""The pieces that a graph's true edges make: as they are now, and as they were for a reason."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.graph.adjacency import Graph

NO_EDGE: Final = -1


@final
class Components:
    """Each is flooded when first asked for, so a run costs what it touches and not the board.

    A component is named by where its members start in `members`. Edges that turn true after it was
    flooded are not followed.
    """

    def __init__(self, graph: Graph, literals: list[Lit]) -> None:
        self.graph = graph
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.members = zeros(graph.size)
        self.ends = zeros(graph.size)  # by component: where its members stop
        self.names = zeros(graph.size)  # by node: its component
        self.via = zeros(graph.size)  # by node: the edge that `grow` came in by
        self.seen = zeros(graph.size)
        self.round: i64 = 0
        self.count: i64 = 0

    def forget(self) -> None:
        self.round += 1
        self.count = 0

    def has(self, node: i64) -> bool:
        return self.seen[node] == self.round

    def is_on(self, store: Store, edge: i64) -> bool:
        return store.state[self.cells[edge]] & ~self.masks[edge] == 0

    def is_off(self, store: Store, edge: i64) -> bool:
        return store.state[self.cells[edge]] & self.masks[edge] == 0

    def put(self, store: Store, edge: i64, truth: bool, note: i64) -> bool:
        return store.narrow(
            self.cells[edge], self.masks[edge] if truth else ~self.masks[edge], note
        )

    def find(self, store: Store, node: i64) -> i64:
        if self.has(node):
            return self.names[node]
        graph = self.graph
        name = at = self.count
        self.add(node, NO_EDGE)
        while at < self.count:
            member = self.members[at]
            self.names[member] = name
            at += 1
            for arc in range(graph.starts[member], graph.starts[member + 1]):
                if not self.has(graph.targets[arc]) and self.is_on(store, graph.edges[arc]):
                    self.add(graph.targets[arc], graph.edges[arc])
        self.ends[name] = self.count
        return name

    def add(self, node: i64, edge: i64) -> None:
        self.seen[node] = self.round
        self.via[node] = edge
        self.members[self.count] = node
        self.count += 1

    def start(self, node: i64) -> None:
        """Begin a breadth-first search: visit `members` in order, and call `grow` on each."""
        self.forget()
        self.add(node, NO_EDGE)

    def grow(self, why: Reason, node: i64, supposed: i64, skipped: i64) -> None:
        """Add the node's neighbours by edges that were true, or by the supposed one."""
        graph = self.graph
        for arc in range(graph.starts[node], graph.starts[node + 1]):
            edge = graph.edges[arc]
            if self.has(graph.targets[arc]) or edge == skipped:
                continue
            if edge == supposed or why.state(self.cells[edge]) & ~self.masks[edge] == 0:
                self.add(graph.targets[arc], edge)

    def cite_way_to(self, why: Reason, node: i64, supposed: i64) -> None:
        """Cite the edges from where the search began, each only the first time that it is used."""
        while self.via[node] != NO_EDGE:
            edge = self.via[node]
            self.via[node] = NO_EDGE
            if edge != supposed:
                why.within(self.cells[edge], self.masks[edge])
            node = self.graph.ends[2 * edge] + self.graph.ends[2 * edge + 1] - node

    def cite_path(self, why: Reason, start: i64, goal: i64, supposed: i64, skipped: i64) -> None:
        """Cite a shortest path of true edges, which there must have been."""
        self.start(start)
        at: i64 = 0
        while not self.has(goal):
            self.grow(why, self.members[at], supposed, skipped)
            at += 1
        self.cite_way_to(why, goal, supposed)
