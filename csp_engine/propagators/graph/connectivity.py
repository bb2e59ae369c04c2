"""The true nodes of a graph can reach one another through nodes that are not false."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, zeros
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.propagator import SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.backoff import Backoff
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.bypasses import Bypasses

_NONE: Final = -1
_DEAD: Final = -1  # in `order`; 0 is "not reached"
_LONGEST_BACKOFF: Final = 256
_PAIR: Final = 1 << 30  # a note holds two nodes: one that is cut off, and 1 + a cut vertex

# Marks of the floods that explain.
_NEAR: Final = 1
_BORDER: Final = 2
_FAR: Final = 3


@final
class Connectivity(Propagator):
    """One low-link pass from a true node: what it misses is false, and cut vertices are true.

    Nodes past the literals are only passed through, and never narrowed. The first of them are open
    while their gates are not false, and the rest always.
    """

    def __init__(self, graph: Graph, literals: list[Lit], gates: list[Lit] | None = None) -> None:
        super().__init__(SLOW)
        self.graph = graph
        size = graph.size
        self.cells = zeros(size)
        self.masks = zeros(size)
        self.others = zeros(size)  # a node is true once it has lost these values
        for node in range(size):
            self.masks[node] = 1
            self.others[node] = 1
        for node in range(len(literals)):
            literal = literals[node]
            self.cells[node] = literal.cell
            self.masks[node] = literal.mask
            self.others[node] = EVERY & ~literal.mask
            self.watch(literal.cell, EVERY)
        for node, gate in enumerate(gates or [], len(literals)):
            self.cells[node], self.masks[node], self.others[node] = gate.cell, gate.mask, EVERY
            self.watch(gate.cell, gate.mask)
        self.own: i64 = len(literals)
        self.order = zeros(size)
        self.low = zeros(size)
        self.witness = zeros(size)  # a true node in the subtree
        self.next_arc = zeros(size)
        self.stack = zeros(size)
        self.effort += 2 * len(graph.targets)
        self.idempotent = True
        # May be lengthened only where another propagator has the last word, or by `look_locally`.
        self.backoff = Backoff(0)
        self.bypasses: Bypasses | None = None

    def look_locally(self) -> None:
        """On a large graph, put off the pass while the open nodes are seen to stay in one piece."""
        if self.backoff.longest == 0 and self.own == self.graph.size:
            self.bypasses = Bypasses(self.graph, self.cells, self.masks)
            self.backoff = Backoff(_LONGEST_BACKOFF)
            for node in range(self.own):
                self.watched[3 * node + 2] = node

    def reset(self) -> None:
        self.backoff.reset()
        if self.bypasses is not None:
            self.bypasses.forget()

    def propagate(self, store: Store) -> bool:
        bypasses = self.bypasses
        if not self.backoff.is_over() and (
            bypasses is None or bypasses.go_round(store, self.inbox, self.unread, self.effort)
        ):
            return True
        before = store.top
        alive = self._prune(store)
        self.backoff.after(store.top != before)
        return alive

    def _prune(self, store: Store) -> bool:
        cells, state, order = self.cells, store.state, self.order
        root: i64 = _NONE
        for node in range(len(cells)):
            values = state[cells[node]]
            order[node] = 0 if values & self.masks[node] else _DEAD
            is_true = values & self.others[node] == 0
            self.witness[node] = node if is_true else i64(_NONE)
            if is_true and root == _NONE:
                root = node
        if root == _NONE:
            return True
        if self.bypasses is not None:
            self.bypasses.note_one_piece(store)
        if not self._search(store, root):
            return False
        for node in range(self.own):
            if order[node] == 0 and not store.narrow(cells[node], self.others[node], node):
                return False
        return True

    def _search(self, store: Store, root: i64) -> bool:
        order, low, witness, stack = self.order, self.low, self.witness, self.stack
        starts, targets, next_arc = self.graph.starts, self.graph.targets, self.next_arc
        clock: i64 = 1
        depth: i64 = 0
        node = root
        arc = starts[root]
        order[root] = 1
        low[root] = 1
        while True:
            if arc < starts[node + 1]:
                other = targets[arc]
                arc += 1
                seen = order[other]
                if seen == 0:
                    next_arc[node] = arc
                    stack[depth] = node
                    depth += 1
                    clock += 1
                    node, arc = other, starts[other]
                    order[node] = clock
                    low[node] = clock
                elif 0 < seen < low[node]:
                    low[node] = seen
                continue
            if depth == 0:
                return True
            depth -= 1
            child, node = node, stack[depth]
            arc = next_arc[node]
            low[node] = min(low[node], low[child])
            if witness[child] != _NONE:
                if low[child] >= order[node] and node < self.own:
                    note = witness[child] + _PAIR * (1 + node)
                    if not store.narrow(self.cells[node], self.masks[node], note):
                        return False
                witness[node] = witness[child]

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        """A true node beyond the noted one's component, and the false nodes that part them."""
        start, cut = note % _PAIR, note // _PAIR - 1
        marks = self.order
        for node in range(len(marks)):
            marks[node] = 0
        if cut != _NONE:
            marks[cut] = _DEAD
        self._flood_near(why, start)
        if cut != _NONE:
            self._cite_oldest_true(why, _NEAR)
        self._flood_far(why, self._cite_oldest_true(why, 0))

    def _flood_near(self, why: Reason, start: i64) -> None:
        marks, stack, graph = self.order, self.stack, self.graph
        marks[start] = _NEAR
        stack[0] = start
        depth: i64 = 1
        while depth:
            depth -= 1
            node = stack[depth]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                other = graph.targets[arc]
                if marks[other]:
                    continue
                if why.state(self.cells[other]) & self.masks[other]:
                    marks[other] = _NEAR
                    stack[depth] = other
                    depth += 1
                else:
                    marks[other] = _BORDER

    def _flood_far(self, why: Reason, start: i64) -> None:
        """Only the part of the border that faces the true node matters: not the holes."""
        marks, stack, graph = self.order, self.stack, self.graph
        marks[start] = _FAR
        stack[0] = start
        depth: i64 = 1
        while depth:
            depth -= 1
            node = stack[depth]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                other = graph.targets[arc]
                if marks[other] == _BORDER:
                    marks[other] = _FAR
                    why.lost(self.cells[other], self.masks[other])
                elif marks[other] == 0 and why.store.root[self.cells[other]] & self.masks[other]:
                    marks[other] = _FAR
                    stack[depth] = other
                    depth += 1

    def _cite_oldest_true(self, why: Reason, mark: i64) -> i64:
        oldest: i64 = _NONE
        since = why.moment
        for node in range(self.own):
            cell, others = self.cells[node], self.others[node]
            if self.order[node] == mark and why.store.state[cell] & others == 0:
                entry = why.store.entry_of(cell, others)
                if entry < since:
                    oldest, since = node, entry
                    if entry < 0:
                        break
        why.lost(self.cells[oldest], self.others[oldest])
        return oldest
