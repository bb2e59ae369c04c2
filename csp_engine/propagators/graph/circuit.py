"""A Hamiltonian circuit, by subtour elimination and strong connectivity."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.backoff import Backoff
from csp_engine.propagators.graph.adjacency import Graph

_NONE: Final = -1
_LONGEST_BACKOFF: Final = 32
# Notes of a refutation: the nodes that node 0 can reach, or that can reach it, are too few.
_FORWARD: Final = 0
_BACKWARD: Final = 1


@final
class Circuit(Propagator):
    """No chain of successors closes early, and every node can reach every other.

    Edge e is an arc from `ends[2e]` to `ends[2e + 1]`, and they are in that order. A reason is a
    set of nodes with no way out.
    """

    def __init__(self, graph: Graph, literals: list[Lit]) -> None:
        super().__init__(SLOW)
        self.graph = graph
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.successor = zeros(graph.size)
        self.inside = zeros(graph.size)
        self.is_open = zeros(len(literals))
        self.stack = zeros(graph.size)
        self.chained: i64 = 0
        self.backoff = Backoff(_LONGEST_BACKOFF)
        self.watch_each_once(self.cells)
        # A run is the edges from one node on one cell: where each starts, and its disjoint masks.
        self.runs, self.unions = vec[i64](), vec[i64]()
        for edge in range(len(self.cells)):
            is_new = not edge or graph.ends[2 * edge] != graph.ends[2 * edge - 2]
            if is_new or self.cells[edge] != self.cells[edge - 1]:
                self.runs, self.unions = append(self.runs, edge), append(self.unions, 0)
            self.unions[len(self.unions) - 1] |= self.masks[edge]
        self.run_cells = vec[i64]([self.cells[edge] for edge in self.runs])
        self.runs = append(self.runs, len(literals))
        self.chosen = self.runs[:]  # in each run, the edge that was last seen to be true
        self.effort += 4 * len(literals)

    def propagate(self, store: Store) -> bool:
        graph, successor, has_predecessor = self.graph, self.successor, self.inside
        for node in range(graph.size):
            successor[node] = _NONE
            has_predecessor[node] = 0
        cells, masks, state = self.cells, self.masks, store.state
        unions, run_cells = self.unions, self.run_cells
        for run in range(len(unions)):
            is_elsewhere = state[run_cells[run]] & ~unions[run] != 0
            edge = i64(_NONE) if is_elsewhere else self._true_edge(store, run)
            if edge != _NONE:
                if has_predecessor[graph.ends[2 * edge + 1]]:
                    return True  # the successors' own `distinct` will fail
                successor[graph.ends[2 * edge]] = graph.ends[2 * edge + 1]
                has_predecessor[graph.ends[2 * edge + 1]] = 1
        self.chained = 0
        for node in range(graph.size):
            if not has_predecessor[node] and not self._keep_chain_open(store, node):
                return False
        # A node on no chain is on a cycle. Without one, the floods only find failure sooner.
        if self.chained == graph.size and not self._should_flood(store):
            return True
        for edge in range(len(cells)):
            self.is_open[edge] = state[cells[edge]] & masks[edge]
        for way in range(_BACKWARD + 1):
            if self._flood(0, way, _NONE) < graph.size:
                self.backoff.after(True)
                return self.refute(store, way)
        self.backoff.after(False)
        return True

    def _true_edge(self, store: Store, run: i64) -> i64:
        masks, values = self.masks, store.state[self.run_cells[run]]
        if values & ~masks[self.chosen[run]] == 0:
            return self.chosen[run]
        for edge in range(self.runs[run], self.runs[run + 1]):
            if values & masks[edge]:
                self.chosen[run] = edge
                return i64(_NONE) if values & ~masks[edge] else edge
        return _NONE

    def _should_flood(self, store: Store) -> bool:
        return store.level == 0 or (store.is_learning and self.backoff.is_over())

    def reset(self) -> None:
        self.backoff.reset()

    def _keep_chain_open(self, store: Store, start: i64) -> bool:
        graph = self.graph
        end = start
        length: i64 = 1
        while self.successor[end] != _NONE and length < graph.size:
            end = self.successor[end]
            length += 1
        self.chained += length
        if 1 < length < graph.size:
            edge = self._edge(end, start)
            return edge == _NONE or store.narrow(self.cells[edge], ~self.masks[edge], edge)
        return True

    def _edge(self, source: i64, target: i64) -> i64:
        ends = self.graph.ends
        low: i64 = 0
        high = len(self.cells)
        while low < high:
            edge = (low + high) >> 1
            gap = (ends[2 * edge] - source) * self.graph.size + ends[2 * edge + 1] - target
            if not gap:
                return edge
            low, high = (edge + 1, high) if gap < 0 else (low, edge)
        return _NONE

    def _flood(self, start: i64, way: i64, stop: i64) -> i64:
        """Mark, and count, the nodes reached along open arcs without going on from `stop`."""
        graph, inside, stack = self.graph, self.inside, self.stack
        for node in range(graph.size):
            inside[node] = 0
        inside[start] = 1
        stack[0] = start
        count: i64 = 1
        done: i64 = 0
        while done < count:
            node = stack[done]
            done += 1
            if node == stop:
                continue
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                edge, other = graph.edges[arc], graph.targets[arc]
                if self.is_open[edge] and not inside[other] and graph.ends[2 * edge + way] == node:
                    inside[other] = 1
                    stack[count] = other
                    count += 1
        return count

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self._cite_closed_set(
            why, self.graph.ends[2 * note + 1], _FORWARD, self.graph.ends[2 * note]
        )

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._cite_closed_set(why, 0, note, _NONE)

    def _cite_closed_set(self, why: Reason, start: i64, way: i64, stop: i64) -> None:
        ends = self.graph.ends
        for edge in range(len(self.cells)):
            self.is_open[edge] = why.state(self.cells[edge]) & self.masks[edge]
        if self._flood(start, way, stop) == self.graph.size:
            # A wide successor's other values leave their pages only a little after it is fixed.
            super().explain_refutation(why, 0)
            return
        for edge in range(len(self.cells)):
            source, target = ends[2 * edge + way], ends[2 * edge + 1 - way]
            if self.inside[source] and not self.inside[target] and source != stop:
                why.lost(self.cells[edge], self.masks[edge])
