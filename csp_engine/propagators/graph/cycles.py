"""What may close a cycle of true edges. Each reason is the shortest such cycle."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, zeros
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.propagator import STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.components import NO_EDGE, Components

_PAIR: Final = 1 << 30  # a note holds two edges: the one narrowed, and 1 + a false one


@final
class Acyclic(Propagator):
    """An edge within a tree of true edges is false."""

    def __init__(self, graph: Graph, literals: list[Lit]) -> None:
        super().__init__(STEADY)
        self.trees = Components(graph, literals)
        for edge, literal in enumerate(literals):
            self.watch(literal.cell, EVERY & ~literal.mask, edge)

    def propagate(self, store: Store) -> bool:
        trees, graph = self.trees, self.trees.graph
        trees.forget()
        for news in range(len(trees.cells) if self.stale else self.unread):
            edge = news if self.stale else self.inbox[news]
            node = graph.ends[2 * edge]
            is_new = not trees.has(node) and trees.is_on(store, edge)
            if is_new and not self._clear_chords(store, trees.find(store, node)):
                return False
        return True

    def _clear_chords(self, store: Store, tree: i64) -> bool:
        trees, graph = self.trees, self.trees.graph
        for at in range(tree, trees.ends[tree]):
            node = trees.members[at]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                other, edge = graph.targets[arc], graph.edges[arc]
                if other > node or not trees.has(other) or trees.names[other] != tree:
                    continue
                is_chord = trees.via[node] != edge and trees.via[other] != edge
                if is_chord and not trees.put(store, edge, False, edge):
                    return False
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        ends = self.trees.graph.ends
        self.trees.cite_path(why, ends[2 * note], ends[2 * note + 1], NO_EDGE, note)


@final
class Partition(Propagator):
    """An edge within a region is true, and the edges between two regions are false once one is."""

    def __init__(self, graph: Graph, literals: list[Lit]) -> None:
        super().__init__(STEADY)
        self.regions = Components(graph, literals)
        self.border = zeros(graph.size)  # by region: a false edge to the one in hand
        self.bordered = zeros(graph.size)  # by region: the visit that found that edge
        self.settled = zeros(graph.size)  # by region: the last round that visited it
        self.visit: i64 = 0
        for edge, literal in enumerate(literals):
            self.watch(literal.cell, EVERY, edge)

    def propagate(self, store: Store) -> bool:
        regions = self.regions
        regions.forget()
        for news in range(len(regions.cells) if self.stale else self.unread):
            edge = news if self.stale else self.inbox[news]
            region = regions.find(store, regions.graph.ends[2 * edge])
            if self.settled[region] != regions.round:
                self.settled[region] = regions.round
                self.visit += 1
                if not self._sweep(store, region, False) or not self._sweep(store, region, True):
                    return False
        return True

    def _sweep(self, store: Store, region: i64, cuts: bool) -> bool:
        """Once to join what is within and note the borders, and again to cut along those."""
        regions, graph = self.regions, self.regions.graph
        for at in range(region, regions.ends[region]):
            node = regions.members[at]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                edge = graph.edges[arc]
                other = regions.find(store, graph.targets[arc])
                if other == region:
                    if not regions.put(store, edge, True, edge):
                        return False
                elif regions.is_off(store, edge):
                    self.border[other], self.bordered[other] = edge, self.visit
                elif cuts and self.bordered[other] == self.visit:
                    note = edge + _PAIR * (1 + self.border[other])
                    if not regions.put(store, edge, False, note):
                        return False
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        regions, ends = self.regions, self.regions.graph.ends
        edge, border = note % _PAIR, note // _PAIR - 1
        if border == NO_EDGE:
            regions.cite_path(why, ends[2 * edge], ends[2 * edge + 1], NO_EDGE, edge)
        else:
            why.lost(regions.cells[border], regions.masks[border])
            regions.cite_path(why, ends[2 * border], ends[2 * border + 1], edge, NO_EDGE)
