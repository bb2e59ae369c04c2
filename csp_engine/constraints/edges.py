"""The graph that an array indexed by edges stands for."""

from __future__ import annotations

from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import expected
from csp_engine.model.lists import entries, is_sequence
from csp_engine.model.printing import quote
from csp_engine.model.values import Array, key_of
from csp_engine.propagators.graph.adjacency import Graph, graph_of


def is_edge_array(value: object) -> bool:
    return isinstance(value, Array) and not (value.entries and is_sequence(value.entries[0]))


def of_edge_array(value: object) -> Graph:
    hint = "declare one as `var line[lattice(h, w)] in bool`"
    if not isinstance(value, Array):
        raise expected("an array indexed by edges", value, hint)
    numbers: dict[object, int] = {}
    ends: list[int] = []
    for key in value.axis.keys:
        pair = entries(key) if is_sequence(key) else []
        if len(pair) != 2:
            raise expected("an edge `(p, q)` as each index", key, hint)
        for point in pair:
            ends.append(numbers.setdefault(key_of(point), len(numbers)))
        if ends[-1] == ends[-2]:
            raise PuzzleError(f"the edge {quote(key)} joins a point to itself")
    return graph_of(len(numbers), ends)
