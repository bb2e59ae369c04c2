"""`connected`: the true cells or edges, or the cells that hold one value, hang together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.constraints.arguments import booleans
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.constraints.edges import is_one_piece, of_edge_array
from csp_engine.kernel.literals import FALSE, Lit
from csp_engine.model.comparisons import check_comparable, match
from csp_engine.model.expressions import Call
from csp_engine.model.functions.edges import is_edge_array
from csp_engine.model.kinds import boolean
from csp_engine.model.lists import as_grid
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.connectivity import Connectivity


class ConnectedType(ConstraintType):
    """The data is the graph of an edge array, or the width of a grid."""

    def build(self, arguments: list[object]) -> object:
        if len(arguments) == 2:
            rows, wanted = as_grid(arguments[0]), arguments[1]
            check_comparable(wanted, [cell for row in rows for cell in row])
            arguments = [[[match(cell, wanted, True) for cell in row] for row in rows]]
        self.expect(arguments, "cells or edges")
        if is_edge_array(arguments[0]):
            graph = of_edge_array(arguments[0])
            return self.call(booleans(arguments[0]), graph)
        rows = as_grid(arguments[0])
        return self.call(
            [boolean(cell) for row in rows for cell in row], len(rows[0]) if rows else 0
        )

    def holds(self, values: list[object], data: object) -> bool:
        if isinstance(data, Graph):
            return is_one_piece(data, values)
        width = cast(int, data)
        return hang_together({divmod(at, width) for at, value in enumerate(values) if value})

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        literals = [builder.literal(operand) for operand in call.args]
        if isinstance(call.data, Graph):
            builder.add(edge_connectivity(call.data, literals), guard)
        else:
            builder.add(_cell_connectivity(cast(int, call.data), literals), guard)
        return True


def hang_together(cells: Iterable[tuple[int, int]]) -> bool:
    """Whether cells are orthogonally connected. None at all are."""
    unvisited = set(cells)
    frontier = [unvisited.pop()] if unvisited else []
    while frontier:
        r, c = frontier.pop()
        found = unvisited & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        unvisited -= found
        frontier.extend(found)
    return not unvisited


def _cell_connectivity(width: int, literals: list[Lit]) -> Connectivity:
    """Cells that are already false are left out."""
    nodes = vec[i64]([-1] * len(literals))
    kept: list[Lit] = []
    ends = vec[i64]()
    for at, literal in enumerate(literals):
        if literal is not FALSE:
            nodes[at] = len(kept)
            kept.append(literal)
            if at % width and nodes[at - 1] >= 0:
                ends = append(append(ends, nodes[at - 1]), nodes[at])
            if at >= width and nodes[at - width] >= 0:
                ends = append(append(ends, nodes[at - width]), nodes[at])
    return Connectivity(Graph(len(kept), ends), kept)


def edge_connectivity(graph: Graph, literals: list[Lit]) -> Connectivity:
    """Each edge becomes a node, joined to its two points, which are always open."""
    ends = vec[i64]()
    for end in range(len(graph.ends)):
        ends = append(append(ends, end >> 1), len(literals) + graph.ends[end])
    return Connectivity(Graph(len(literals) + graph.size, ends), literals)
