"""Finds the `distinct` that an author wrote out as a `!=` for each pair."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec

from csp_engine.kernel.literals import TRUE, View
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import CONSTANT
from csp_engine.lowering.gates import Gates
from csp_engine.propagators.arithmetic.equality import NotEqual
from csp_engine.propagators.permutation.all_different import AllDifferent, first_of_one_mask

_SMALLEST: Final = 4
_FEWEST_PAIRS: Final = 15  # with fewer, the whole search is quicker than this pass
_STEPS_A_PAIR: Final = 40  # bounds the work, as a dense graph has cliques without end

Member = tuple[int, int]  # a variable, and an offset to its value


def merge_cliques(gates: Gates) -> None:
    """Put an `AllDifferent` in place of the pairs of each clique that a greedy search finds."""
    network, base = gates.network, gates.store.base
    pairs: dict[int, tuple[int, int, int]] = {}
    for index in range(len(network.propagators)):
        found = network.propagators[index]
        if isinstance(found, NotEqual) and found.guard_cell == CONSTANT:
            pairs[index] = (found.x, found.y, found.shift + base[found.x] - base[found.y])
    if len(pairs) < _FEWEST_PAIRS:
        return
    graph = Clashes(list(pairs.values()))
    for x, y, offset in pairs.values():
        if (x, y, offset) not in graph.covered and graph.steps > 0:
            views = [View(z, shift) for z, shift in graph.clique_around(x, y, offset)]
            gates.spend(len(graph.neighbours[x]))
            first = first_of_one_mask(gates.store, views) if len(views) >= _SMALLEST else None
            if first is not None:
                gates.add(AllDifferent(gates.store, views, first), TRUE)
                graph.cover(views)
    kept: list[Propagator] = []
    for index in range(len(network.propagators)):
        if index not in pairs or pairs[index] not in graph.covered:
            kept.append(network.propagators[index])
    network.propagators = vec[Propagator](kept)


@final
class Clashes:
    """A clash (x, y, k) is `x != y + k`."""

    def __init__(self, clashes: list[tuple[int, int, int]]) -> None:
        self.neighbours: dict[int, dict[Member, None]] = {}
        for x, y, offset in clashes:
            self.neighbours.setdefault(x, {})[y, offset] = None
            self.neighbours.setdefault(y, {})[x, -offset] = None
        self.covered: set[tuple[int, int, int]] = set()
        self.steps = _STEPS_A_PAIR * len(clashes)

    def clique_around(self, x: int, y: int, offset: int) -> list[Member]:
        """Members have no offsets, or all have different ones: mixtures make poor cliques."""
        clique = [(x, 0)]
        options = [(y, offset), *self.neighbours[x]]
        while options:
            self.steps -= len(options)
            newest, shift = options[0]
            clique.append((newest, shift))
            clashing = self.neighbours[newest]
            options = [
                (z, own)
                for z, own in options
                if (z, own - shift) in clashing
                and ((own != 0 and own != shift) if offset else own == 0)
            ]
        return clique

    def cover(self, views: list[View]) -> None:
        for one in views:
            for other in views:
                self.covered.add((one.x, other.x, other.offset - one.offset))
