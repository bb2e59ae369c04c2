"""Dijkstra's search and A*."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import NONE, Nodes, grown
from csp_engine.statespace.space import MAX_COST, NO_ESTIMATE, Space, too_costly

_ESTIMATE_BITS: Final = 20
_SATURATED: Final = (1 << _ESTIMATE_BITS) - 1
_NODE_BITS: Final = 31
_BYTES_A_RANK: Final = 160
_BYTES_A_TIE: Final = 120


@final
class Frontier:
    """A stack of nodes for each rank. Ranks are few, so their heap is small."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.ranks: list[int] = []
        self.tops: dict[int, int] = {}
        self.links = vec[i64]([0])  # a node, and above it the link under this one; 0 ends a stack
        self.used: i64 = 1
        self.free: i64 = 0

    def push(self, rank: int, node: i64) -> None:
        link = self.free
        if link:
            self.free = self.links[link]
        else:
            link = self.used
            self.used += 1
            if link == len(self.links):
                self.links = grown(self.links, link + max(64, link >> 1), self.meter)
        under: i64 = self.tops.get(rank, 0)
        if not under:
            self.meter.trade(0, _BYTES_A_RANK)
            heappush(self.ranks, rank)
        self.links[link] = under << _NODE_BITS | node
        self.tops[rank] = link

    def pop(self) -> i64:
        """The newest node of the least rank."""
        rank = self.ranks[0]
        link: i64 = self.tops[rank]
        packed = self.links[link]
        if packed >> _NODE_BITS:
            self.tops[rank] = packed >> _NODE_BITS
        else:
            del self.tops[heappop(self.ranks)]
            self.meter.trade(_BYTES_A_RANK, 0)
        self.links[link] = self.free
        self.free = link
        return packed & ((1 << _NODE_BITS) - 1)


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
        best: i64 = MAX_COST
        nodes.reach(space.start, 0, NONE, 0)
        self._open(0, space.estimate(space.start, 0) if self.estimated else 0)
        while frontier.ranks:
            rank = frontier.ranks[0]
            total: i64 = rank >> _ESTIMATE_BITS
            if total > best:
                return
            node = frontier.pop()
            at = node * space.words
            estimate: i64 = rank & _SATURATED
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
        total = int(self.nodes.costs[node] + estimate)
        self.frontier.push(total << _ESTIMATE_BITS | int(min(estimate, _SATURATED)), node)

    def _expand(self, parent: i64, estimate: i64) -> None:
        space, nodes = self.space, self.nodes
        space.expand(nodes.keys, parent * space.words, estimate if self.estimated else NO_ESTIMATE)
        for at in range(space.count):
            cost = nodes.costs[parent] + space.costs[at]
            if cost > MAX_COST:
                raise too_costly()
            known = nodes.count
            node = nodes.reach(space.keys, at * space.words, parent, cost)
            if node == known:
                self._open(node, space.estimates[at])
            elif cost < nodes.costs[node]:
                nodes.improve(node, parent, cost)
                self.ties.pop(node, None)
                self._open(node, space.estimates[at])
            elif self.keep_ties and cost == nodes.costs[node]:
                nodes.meter.trade(0, _BYTES_A_TIE)
                self.ties.setdefault(node, []).append(parent)
