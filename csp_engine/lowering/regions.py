"""From `area` and `joined` to propagators, which wait until all that a board is asked is known."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.base import Builder
from csp_engine.kernel.bits import zeros
from csp_engine.kernel.literals import FALSE, TRUE, Lit, View
from csp_engine.lowering.gates import Gates
from csp_engine.lowering.reachability import post_joins
from csp_engine.lowering.terms import LinearTerm, of_literal, of_variable
from csp_engine.model.expressions import Area, Regions
from csp_engine.propagators.graph.adjacency import Graph, graph_of
from csp_engine.propagators.graph.areas import Areas

_FAR: Final = -1


@final
class _Questions:
    def __init__(self) -> None:
        self.areas: dict[tuple[int, ...] | None, dict[int, View]] = {}  # by what they count
        self.joins: dict[tuple[int, int], Lit] = {}


@final
class Boards:
    def __init__(self, gates: Gates) -> None:
        self.gates = gates
        self.waiting: dict[Regions, _Questions] = {}

    def _asked_of(self, area: Area) -> _Questions:
        regions = cast(Regions, area.args[0])
        if regions not in self.waiting:
            self.waiting[regions] = _Questions()
        return self.waiting[regions]

    def term(self, area: Area) -> LinearTerm:
        asked, node, counted = self._asked_of(area), area.node, area.counted
        if counted is not None and len(counted) == 1:
            pair = (min(node, counted[0]), max(node, counted[0]))
            if pair not in asked.joins:
                asked.joins[pair] = self.gates.new_literal()
            return of_literal(self.gates.current(asked.joins[pair]))
        views = asked.areas.setdefault(counted, {})
        if node not in views:
            low = 1 if counted is None else counted.count(node)
            high = cast(Regions, area.args[0]).size if counted is None else len(counted)
            views[node] = View(self.gates.new_variable(low, high), 0)
        return of_variable(self.gates.store, views[node].x, views[node].offset)

    def adopt(self, area: Area, view: View) -> bool:
        """Let what an area certainly equals stand for it, unless it has a variable already."""
        if area.counted is not None and len(area.counted) == 1:
            return False
        return (
            self._asked_of(area).areas.setdefault(area.counted, {}).setdefault(area.node, view)
            is view
        )

    def post(self, builder: Builder) -> None:
        while self.waiting:  # a board's own operands may ask about another
            regions, asked = self.waiting.popitem()
            graph = graph_of(regions.size, regions.ends)
            is_partition = regions.is_partition or _is_among(regions, builder.partitions)
            for counted, views in asked.areas.items():
                self._post_areas(builder, regions, graph, counted, views, is_partition)
            if asked.joins:
                edges = [builder.literal(each) for each in regions.args[: len(regions.ends) // 2]]
                post_joins(self.gates, graph, edges, asked.joins, is_partition)

    def _post_areas(
        self,
        builder: Builder,
        regions: Regions,
        graph: Graph,
        counted: tuple[int, ...] | None,
        views: dict[int, View],
        is_partition: bool,
    ) -> None:
        self.gates.spend(len(regions.args))
        nodes = self._within_reach(graph, views) if counted is None else list(range(graph.size))
        numbers = {node: number for number, node in enumerate(nodes)}
        ends: list[int] = []
        edges: list[Lit] = []
        count = len(regions.ends) // 2
        for edge in range(count):
            one, other = regions.ends[2 * edge], regions.ends[2 * edge + 1]
            if one in numbers and other in numbers:
                literal = builder.literal(regions.args[edge])
                if literal is not FALSE:
                    edges.append(literal)
                    ends += [numbers[one], numbers[other]]
        weights = vec[i64]([1] * len(nodes)) if counted is None else zeros(len(nodes))
        for node in counted or ():
            weights[node] += 1
        areas = [views.get(node) for node in nodes]
        values: list[View | None] = [None] * len(nodes)
        if len(regions.args) > count:
            for at, code in enumerate(
                builder.codes([regions.args[count + n] for n in nodes]) or []
            ):
                values[at] = None if _is_same(code, areas[at]) else code
        part = graph_of(len(nodes), ends)
        self.gates.add(
            Areas(builder.store, part, edges, weights, areas, values, is_partition), TRUE
        )

    def _within_reach(self, graph: Graph, views: dict[int, View]) -> list[int]:
        """No region holds a node further off than its area, and any that did would be too large."""
        steps = vec[i64]([_FAR] * graph.size)
        by_steps: list[list[int]] = [[] for _ in range(graph.size + 1)]
        for node, view in views.items():
            most = int(self.gates.store.hi(view.x) + view.offset)
            by_steps[max(0, min(most, int(graph.size)))].append(node)
        for left in range(graph.size, -1, -1):
            for node in by_steps[left]:
                if steps[node] == _FAR:
                    steps[node] = left
                    for arc in range(graph.starts[node], graph.starts[node + 1] if left else 0):
                        by_steps[left - 1].append(graph.targets[arc])
        return [node for node in range(int(graph.size)) if steps[node] != _FAR]


def _is_among(regions: Regions, partitions: list[tuple[list[object], list[int]]]) -> bool:
    return any(args == regions.args and ends == regions.ends for args, ends in partitions)


def _is_same(one: View, other: View | None) -> bool:
    return other is not None and one.x == other.x and one.offset == other.offset
