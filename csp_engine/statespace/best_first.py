"""Dijkstra's search and A*."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from csp_engine.statespace.frontier import Frontier
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import NONE, Nodes
from csp_engine.statespace.space import MAX_COST, NO_ESTIMATE, Space, too_costly

_ESTIMATE_BITS: Final = 8  # of a rank, under the total; they only break ties
_SATURATED: Final = (1 << _ESTIMATE_BITS) - 1
_BYTES_A_TIE: Final = 120


@final
class BestFirst:
    """Least cost plus estimate first, then least estimate. A cheaper way in reopens a node."""

    def __init__(self, space: Space, meter: Meter, estimated: bool, keep_ties: bool) -> None:
        self.space = space
        self.estimated = estimated
        self.keep_ties = keep_ties
        self.nodes = Nodes(space, meter)
        self.frontier = Frontier(meter)
        self.goals: list[int] = []
        self.ties: dict[int, list[int]] = {}  # a node's other parents that are as good as its own

    def run(self) -> None:
        """Find a cheapest goal; if ties are kept, every one, and every cheapest way there."""
        space, nodes, frontier = self.space, self.nodes, self.frontier
        best: i64 = 2 * MAX_COST
        nodes.reach(space.start, 0, NONE, 0)
        self._open(0, space.estimate(space.start, 0) if self.estimated else i64(0))
        while True:
            node = frontier.pop()
            total = frontier.rank >> _ESTIMATE_BITS
            if node == NONE or total > best:
                return
            at = node * space.words
            estimate = frontier.rank & _SATURATED
            if estimate == _SATURATED:
                estimate = space.estimate(nodes.keys, at)
            if nodes.costs[node] + estimate != total:
                continue
            nodes.step()
            if not space.is_goal(nodes.keys, at):
                self._expand(node, estimate)
                continue
            self.goals.append(node)
            best = nodes.costs[node]
            if not self.keep_ties:
                return

    def _open(self, node: i64, estimate: i64) -> None:
        total = self.nodes.costs[node] + estimate
        self.frontier.push(total << _ESTIMATE_BITS | min(estimate, _SATURATED), node)

    def _expand(self, parent: i64, estimate: i64) -> None:
        space, nodes = self.space, self.nodes
        space.expand(
            nodes.keys, parent * space.words, estimate if self.estimated else i64(NO_ESTIMATE)
        )
        for at in range(space.count):
            cost = nodes.costs[parent] + space.costs[at]
            if cost > MAX_COST:
                raise too_costly()
            known = nodes.count
            node = nodes.reach(space.keys, at * space.words, parent, cost)
            if node == known:
                self._open(node, space.estimate_of(at))
            elif cost < nodes.costs[node]:
                nodes.improve(node, parent, cost)
                if self.keep_ties:
                    self.ties.pop(node, None)
                self._open(node, space.estimate_of(at))
            elif self.keep_ties and cost == nodes.costs[node]:
                nodes.meter.trade(0, _BYTES_A_TIE)
                self.ties.setdefault(node, []).append(parent)
