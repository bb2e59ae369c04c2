"""A fixed graph, as adjacency arrays."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros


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

    def __reduce__(self) -> tuple[object, ...]:
        return graph_of, (self.size, list(self.ends))


def graph_of(size: int, ends: list[int]) -> Graph:
    return Graph(size, vec[i64](ends))
