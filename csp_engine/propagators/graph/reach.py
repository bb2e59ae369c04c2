"""How far a region can still grow, and the walls that stop it."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.literals import Lit, View
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.components import Components

NO_NODE: Final = -1
_ABSENT: Final = -1


@final
class NodeBounds:
    """A number that some nodes have, and that is the same throughout a region."""

    def __init__(self, views: list[View | None]) -> None:
        self.xs = vec[i64]([_ABSENT if view is None else view.x for view in views])
        self.offsets = vec[i64]([0 if view is None else view.offset for view in views])

    def has(self, node: i64) -> bool:
        return self.xs[node] != _ABSENT

    def lo(self, why: Reason, node: i64) -> i64:
        return why.lo(self.xs[node]) + self.offsets[node]

    def hi(self, why: Reason, node: i64) -> i64:
        return why.hi(self.xs[node]) + self.offsets[node]

    def cite_lo(self, why: Reason, node: i64, low: i64) -> None:
        why.at_least(self.xs[node], low - self.offsets[node])

    def cite_hi(self, why: Reason, node: i64, high: i64) -> None:
        why.at_most(self.xs[node], high - self.offsets[node])

    def misses(self, why: Reason, node: i64, low: i64, high: i64) -> bool:
        return self.has(node) and (self.lo(why, node) > high or self.hi(why, node) < low)


@final
class Reach:
    """A flood through edges that are not false, into nodes whose area and value could match."""

    def __init__(
        self,
        graph: Graph,
        literals: list[Lit],
        weights: vec[i64],
        areas: NodeBounds,
        values: NodeBounds,
    ) -> None:
        self.found = Components(graph, literals)
        self.weights = weights
        self.areas = areas
        self.values = values

    def measure(self, why: Reason, start: i64, low: i64, enough: i64, shut: i64, door: i64) -> i64:
        """The weight within reach if the area is at least `low`, counted until it is enough.

        It never takes the edge `shut`, nor enters the node `door`.
        """
        found, graph, areas, values = self.found, self.found.graph, self.areas, self.values
        high = areas.hi(why, start)
        least, most = self._value_of(why, start)
        found.start(start)
        weight = self.weights[start]
        at: i64 = 0
        while at < found.count and weight < enough:
            node = found.members[at]
            at += 1
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                other, edge = graph.targets[arc], graph.edges[arc]
                if found.has(other) or edge == shut or other == door:
                    continue
                if why.state(found.cells[edge]) & found.masks[edge] == 0:
                    continue
                if not (
                    values.misses(why, other, least, most) or areas.misses(why, other, low, high)
                ):
                    found.add(other, edge)
                    weight += self.weights[other]
        return weight

    def _value_of(self, why: Reason, node: i64) -> tuple[i64, i64]:
        if self.values.has(node):
            return self.values.lo(why, node), self.values.hi(why, node)
        return -MAX_MAGNITUDE, MAX_MAGNITUDE

    def cite_walls(self, why: Reason, start: i64, low: i64, shut: i64, door: i64) -> None:
        """Cite what bounds that flood, apart from `low`, `shut` and `door`."""
        self.measure(why, start, low, MAX_MAGNITUDE, shut, door)
        found, graph, areas, values = self.found, self.found.graph, self.areas, self.values
        high = areas.hi(why, start)
        least, most = self._value_of(why, start)
        for at in range(found.count):
            node = found.members[at]
            for arc in range(graph.starts[node], graph.starts[node + 1]):
                other, edge = graph.targets[arc], graph.edges[arc]
                if found.has(other) or edge == shut or other == door:
                    continue
                if why.store.root[found.cells[edge]] & found.masks[edge] == 0:
                    continue
                if areas.has(other) and areas.hi(why, other) < low:
                    areas.cite_hi(why, other, low - 1)
                elif areas.has(other) and areas.lo(why, other) > high:
                    areas.cite_lo(why, other, high + 1)
                    areas.cite_hi(why, start, high)
                elif values.has(other) and values.hi(why, other) < least:
                    values.cite_hi(why, other, least - 1)
                    values.cite_lo(why, start, least)
                elif values.has(other) and values.lo(why, other) > most:
                    values.cite_lo(why, other, most + 1)
                    values.cite_hi(why, start, most)
                else:
                    why.lost(found.cells[edge], found.masks[edge])
