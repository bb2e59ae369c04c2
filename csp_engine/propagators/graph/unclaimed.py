"""A region that is shut off from every source has no source's label."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.propagator import STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.components import NO_EDGE, Components

NO_LABEL: Final = 1  # the mask of the value 0


@final
class Unclaimed(Propagator):
    """Each node has a variable for its label. Other constraints carry labels along true edges."""

    def __init__(
        self, graph: Graph, literals: list[Lit], labels: vec[i64], is_source: vec[i64]
    ) -> None:
        super().__init__(STEADY)
        self.regions = Components(graph, literals)
        self.labels = labels
        self.is_source = is_source
        for edge, literal in enumerate(literals):
            self.watch(literal.cell, EVERY, edge)
        self.effort = 50

    def propagate(self, store: Store) -> bool:
        regions = self.regions
        ends = regions.graph.ends
        regions.forget()
        for news in range(len(ends) if self.stale else 2 * self.unread):
            node = ends[news if self.stale else 2 * self.inbox[news >> 1] + (news & 1)]
            if regions.has(node) or store.state[self.labels[node]] == NO_LABEL:
                continue
            is_shut = self._is_shut(store, node) and self._is_lost(store, regions.find(store, node))
            if is_shut and not store.narrow(self.labels[node], NO_LABEL, node):
                return False
        return True

    def _is_shut(self, store: Store, node: i64) -> bool:
        regions, graph = self.regions, self.regions.graph
        for arc in range(graph.starts[node], graph.starts[node + 1]):
            if not (
                regions.is_off(store, graph.edges[arc]) or regions.is_on(store, graph.edges[arc])
            ):
                return False
        return not self.is_source[node]

    def _is_lost(self, store: Store, region: i64) -> bool:
        for at in range(region, self.regions.ends[region]):
            if not self._is_shut(store, self.regions.members[at]):
                return False
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        """The false edges that lead out of the region."""
        regions, graph = self.regions, self.regions.graph
        regions.start(note)
        at: i64 = 0
        while at < regions.count:
            regions.grow(why, regions.members[at], NO_EDGE, NO_EDGE)
            at += 1
        for at in range(regions.count):
            node = regions.members[at]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                if not regions.has(graph.targets[arc]):
                    why.lost(regions.cells[graph.edges[arc]], regions.masks[graph.edges[arc]])
