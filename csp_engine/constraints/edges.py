"""The graph that an array indexed by edges stands for."""

from __future__ import annotations

from csp_engine.constraints.arguments import booleans
from csp_engine.constraints.base import ConstraintType
from csp_engine.model.evaluator import leaders
from csp_engine.model.functions.edges import numbered_points
from csp_engine.propagators.graph.adjacency import Graph, graph_of


class OnEdges(ConstraintType):
    """A type that takes one edge array. The data is its graph."""

    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "edges")
        graph = of_edge_array(arguments[0])
        return self.call(booleans(arguments[0]), graph)


def of_edge_array(value: object) -> Graph:
    numbers, ends = numbered_points(value)
    return graph_of(len(numbers), ends)


def regions_of(graph: Graph, chosen: list[object]) -> list[int]:
    return leaders(graph.size, list(graph.ends), chosen)


def is_one_piece(graph: Graph, chosen: list[object]) -> bool:
    """Whether the chosen edges hang together. None at all do."""
    regions = regions_of(graph, chosen)
    return len({regions[graph.ends[2 * edge]] for edge, is_on in enumerate(chosen) if is_on}) <= 1
