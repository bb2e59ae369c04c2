"""`loop(edges)`: the true edges form exactly one cycle."""

from __future__ import annotations

from collections import Counter
from typing import Final

from csp_engine.constraints.base import Builder
from csp_engine.constraints.connected import edge_connectivity
from csp_engine.constraints.edges import OnEdges, is_one_piece
from csp_engine.kernel.literals import FALSE, Lit
from csp_engine.kernel.store import CONSTANT
from csp_engine.model.expressions import Call
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.graph.adjacency import Graph
from csp_engine.propagators.graph.no_subtour import NoSubtour

_EDGES_A_SKIP: Final = 8
_MAX_CLAUSAL_DEGREE: Final = 4


class LoopType(OnEdges):
    def holds(self, values: list[object], data: object) -> bool:
        assert isinstance(data, Graph)
        degrees = Counter([node for end, node in enumerate(data.ends) if values[end // 2]])
        return set(degrees.values()) == {2} and is_one_piece(data, values)

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        graph = call.data
        assert isinstance(graph, Graph)
        literals = _apart(builder, [builder.literal(operand) for operand in call.args])
        builder.clause([guard.negated(), *literals])
        for node in range(graph.size):
            arcs = range(graph.starts[node], graph.starts[node + 1])
            _post_degree(builder, [literals[graph.edges[arc]] for arc in arcs], guard)
        builder.add(NoSubtour(graph, literals), guard)
        reach = edge_connectivity(graph, literals)
        reach.backoff.longest = len(literals) // _EDGES_A_SKIP
        builder.add(reach, guard)
        return True


def _apart(builder: Builder, literals: list[Lit]) -> list[Lit]:
    """Equivalent literals on cells of their own, so that clearing one edge never sets another."""
    seen: set[int] = set()
    for at, literal in enumerate(literals):
        if literal.cell in seen and literal.cell != CONSTANT:
            copy = literals[at] = builder.new_literal()
            builder.clause([copy, literal.negated()])
            builder.clause([copy.negated(), literal])
        seen.add(literal.cell)
    return literals


def _post_degree(builder: Builder, edges: list[Lit], guard: Lit) -> None:
    """None or two of the edges at a point are true."""
    edges = [edge for edge in edges if edge is not FALSE]
    off = [edge.negated() for edge in edges]
    unless = guard.negated()
    for at in range(len(edges)):
        clause = [*edges, unless]
        clause[at] = off[at]
        builder.clause(clause)
    if len(edges) > _MAX_CLAUSAL_DEGREE:
        builder.add(Cardinality(edges, 0, 2), guard)
        return
    for c in range(len(edges)):
        for b in range(c):
            for a in range(b):
                builder.clause([off[a], off[b], off[c], unless])
