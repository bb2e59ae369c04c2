"""State puzzles as a networkx user would solve them: build the graph, then search it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import networkx as nx


def hanoi(disks: int, pegs: int) -> int:
    """The fewest moves. A state is an integer whose digits, in base `pegs`, are the disks' pegs."""
    graph: nx.Graph[int] = nx.Graph(_hanoi_edges(disks, pegs))
    return len(nx.bidirectional_shortest_path(graph, 0, pegs**disks - 1)) - 1


def _hanoi_edges(disks: int, pegs: int) -> Iterator[tuple[int, int]]:
    """Each edge once, with no illegal move tried."""
    for a, b in combinations(range(pegs), 2):
        others = [peg for peg in range(pegs) if peg not in (a, b)]
        smaller = [0]  # the ways to keep the smaller disks off both pegs
        for disk in range(disks):
            place = pegs**disk
            for larger in range(0, pegs**disks, place * pegs):
                start, end = larger + a * place, larger + b * place
                for rest in smaller:
                    yield start + rest, end + rest
            smaller = [rest + peg * place for peg in others for rest in smaller]
