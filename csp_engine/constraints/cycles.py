"""`acyclic(edges)` and `partition(edges)`: no cycle lacks a false edge, or has only one."""

from __future__ import annotations

from csp_engine.constraints.base import Builder
from csp_engine.constraints.edges import OnEdges, regions_of
from csp_engine.kernel.literals import TRUE, Lit
from csp_engine.model.expressions import Call
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.cycles import Acyclic, Partition


class AcyclicType(OnEdges):
    def holds(self, values: list[object], data: object) -> bool:
        assert isinstance(data, Graph)
        return len(set(regions_of(data, values))) + values.count(True) == data.size

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        assert isinstance(call.data, Graph)
        builder.add(Acyclic(call.data, [builder.literal(each) for each in call.args]), guard)
        return True


class PartitionType(OnEdges):
    def holds(self, values: list[object], data: object) -> bool:
        assert isinstance(data, Graph)
        regions, ends = regions_of(data, values), data.ends
        return all(
            is_on or regions[ends[2 * edge]] != regions[ends[2 * edge + 1]]
            for edge, is_on in enumerate(values)
        )

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        assert isinstance(call.data, Graph)
        builder.add(Partition(call.data, [builder.literal(each) for each in call.args]), guard)
        if guard is TRUE:
            builder.partitions.append((call.args, list(call.data.ends)))
        return True
