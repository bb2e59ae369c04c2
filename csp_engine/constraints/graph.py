"""The graphs that shape constraints are about."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import expected, quote
from csp_engine.model.lists import entries, is_sequence
from csp_engine.model.values import Array, key_of


@final
class Graph:
    """Edge e joins `ends[2e]` and `ends[2e + 1]`. Node n's arcs are `starts[n]:starts[n + 1]`."""

    def __init__(self, size: i64, ends: vec[i64]) -> None:
        self.size = size
        self.ends = ends
        starts = zeros(size + 1)
        for node in ends:
            starts[node + 1] += 1
        for node in range(size):
            starts[node + 1] += starts[node]
        self.starts = starts
        self.targets = zeros(len(ends))
        self.edges = zeros(len(ends))
        filled = starts[:]
        for end in range(len(ends)):
            arc = filled[ends[end]]
            filled[ends[end]] += 1
            self.targets[arc] = ends[end ^ 1]
            self.edges[arc] = end >> 1

    def is_one_piece(self, chosen: list[object]) -> bool:
        """Whether the chosen edges hang together. None at all do."""
        leaders = list(range(self.size))

        def leader(node: int) -> int:
            while leaders[node] != node:
                leaders[node] = leaders[leaders[node]]
                node = leaders[node]
            return node

        edges = [edge for edge, is_chosen in enumerate(chosen) if is_chosen]
        for edge in edges:
            leaders[leader(self.ends[2 * edge])] = leader(self.ends[2 * edge + 1])
        return len({leader(self.ends[2 * edge]) for edge in edges}) <= 1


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
    return Graph(len(numbers), vec[i64](ends))
