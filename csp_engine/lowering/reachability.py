"""`joined`, as a literal for each node that says whether a source reaches it.

Learned clauses can then speak of which region a node is in, and not only of edges.
"""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, bit
from csp_engine.kernel.literals import FALSE, TRUE, Lit
from csp_engine.lowering.gates import Gates
from csp_engine.model.evaluator import leaders
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.arithmetic.equality import Equal
from csp_engine.propagators.graph.adjacency import Graph, graph_of
from csp_engine.propagators.graph.connectivity import Connectivity
from csp_engine.propagators.graph.unclaimed import Unclaimed


def post_joins(
    gates: Gates,
    graph: Graph,
    edges: list[Lit],
    joins: dict[tuple[int, int], Lit],
    is_partition: bool,
) -> None:
    """Nodes that are certainly joined share a source, and the most asked about become sources."""
    pairs = list(joins)
    literals = [gates.current(each) for each in joins.values()]
    ends = [node for pair in pairs for node in pair]
    leader = leaders(graph.size, ends, [literal is TRUE for literal in literals])
    asked = [0] * graph.size
    for node in ends:
        asked[leader[node]] += 1
    rows: dict[int, dict[int, Lit]] = {}
    apart: set[tuple[int, int]] = set()
    for (one, other), literal in zip(pairs, literals, strict=True):
        if asked[leader[one]] < asked[leader[other]]:
            one, other = other, one
        row = rows.setdefault(leader[one], {})
        _state(gates, row, one, TRUE)
        _state(gates, row, other, literal)
        if literal is FALSE:
            apart.add((min(leader[one], leader[other]), max(leader[one], leader[other])))
    sources = sorted(rows)
    gates.spend(len(sources) ** 2)
    are_apart = all((a, b) in apart for at, a in enumerate(sources) for b in sources[at + 1 :])
    if are_apart and not is_partition and 1 < len(sources) < WIDTH:
        _post_labels(gates, graph, edges, rows, leader)
        return
    if are_apart:
        for node in set(ends):
            if leader[node] in rows:
                for source in sources:
                    _state(gates, rows[source], node, TRUE if source == leader[node] else FALSE)
    holders: list[list[Lit]] = [[] for _ in range(graph.size)]
    for source in sources:
        for node, literal in _post_row(gates, graph, edges, rows[source], is_partition).items():
            holders[node].append(literal)
    for held in holders if are_apart else []:
        if len(held) > 1:
            gates.add(Cardinality(held, 0, 1), TRUE)


def _post_labels(
    gates: Gates, graph: Graph, edges: list[Lit], rows: dict[int, dict[int, Lit]], leader: list[int]
) -> None:
    """One variable a node. Paths roam the board, so a flood from each costs more than it cuts."""
    labels = vec[i64]([gates.new_variable(0, len(rows)) for _ in leader])
    for label, (source, row) in enumerate(rows.items(), 1):
        for node, literal in row.items():
            _equate(gates, Lit(labels[node], bit(label)), literal)
        gates.clause([Lit(labels[source], bit(label))])
    for edge, literal in enumerate(edges):
        gates.add(Equal(labels[graph.ends[2 * edge]], labels[graph.ends[2 * edge + 1]], 0), literal)
    is_source = vec[i64]([1 if node in rows else 0 for node in range(len(leader))])
    gates.add(Unclaimed(graph, edges, labels, is_source), TRUE)


def _state(gates: Gates, row: dict[int, Lit], node: int, literal: Lit) -> None:
    known = row.setdefault(node, literal)
    if known is not literal:
        _equate(gates, known, literal)


def _equate(gates: Gates, one: Lit, other: Lit) -> None:
    gates.clause([one, other.negated()])
    gates.clause([one.negated(), other])


def _post_row(
    gates: Gates, graph: Graph, edges: list[Lit], row: dict[int, Lit], is_partition: bool
) -> dict[int, Lit]:
    """The literals of the nodes that the row's first can reach at all."""
    nodes = [next(iter(row))]
    numbers = {nodes[0]: 0}
    reached = [row[nodes[0]]]
    ends: list[int] = []
    inner: list[Lit] = []
    at = 0
    while at < len(nodes):
        here = reached[at]
        for arc in range(graph.starts[nodes[at]], graph.starts[nodes[at] + 1]):
            edge, other = gates.current(edges[graph.edges[arc]]), int(graph.targets[arc])
            if edge is FALSE and not is_partition:
                continue
            if other not in numbers:
                literal = gates.current(row[other]) if other in row else gates.new_literal()
                if literal is FALSE:
                    gates.clause([here.negated(), edge.negated()])
                    continue
                numbers[other] = len(nodes)
                nodes.append(other)
                reached.append(literal)
            there = reached[numbers[other]]
            gates.clause([here.negated(), edge.negated(), there])
            if numbers[other] > at:
                ends += [at, numbers[other]]
                inner.append(edge)
                if is_partition:
                    gates.clause([here.negated(), there.negated(), edge])
        at += 1
    for node, literal in row.items():
        if node not in numbers:
            gates.clause([literal.negated()])
    size = len(nodes)
    if is_partition:
        gates.add(Connectivity(graph_of(size, ends), reached, None), TRUE)
    else:
        halves = [node for at, end in enumerate(ends) for node in (end, size + at // 2)]
        gates.add(Connectivity(graph_of(size + len(inner), halves), reached, inner), TRUE)
    return dict(zip(nodes, reached, strict=True))
