"""A network that only asks for values to differ is a graph to colour, which has its own methods."""

from __future__ import annotations

from itertools import permutations
from typing import Final

from csp_engine.kernel.network import Network
from csp_engine.kernel.store import CONSTANT
from csp_engine.model.deadline import Deadline
from csp_engine.presolve.colour_classes import colour_by_classes
from csp_engine.presolve.tabu import TabuSearch
from csp_engine.propagators.arithmetic.equality import NotEqual
from csp_engine.propagators.permutation.all_different import AllDifferent

_MOST_CLASHES: Final = 500_000
_FUEL_A_CHOICE: Final = 50


class Colouring:
    """What it finds is only a hint, which the search then checks. It proves nothing."""

    def __init__(self, network: Network) -> None:
        self._store = store = network.store
        self._clashes = _clashes_of(network)
        self._tabu = TabuSearch(store.root[:], store.base, self._clashes) if self._clashes else None

    def solution(self, fuel: int, deadline: Deadline) -> dict[int, int]:
        if self._tabu is None:
            return {}
        found = self._tabu.run(fuel, deadline)
        return found or colour_by_classes(
            self._store, self._clashes, fuel // _FUEL_A_CHOICE, deadline
        )


def _clashes_of(network: Network) -> list[tuple[int, int, int]]:
    """In a clash (x, y, shift), bit b of y rules out bit b + shift of x."""
    clashes: set[tuple[int, int, int]] = set()
    for found in network.propagators[: network.given]:
        if (
            found.guard_cell != CONSTANT
            or len(network.clauses.given)
            or len(clashes) > _MOST_CLASHES
        ):
            return []
        if isinstance(found, NotEqual):
            clashes |= {(found.x, found.y, found.shift), (found.y, found.x, -found.shift)}
        elif isinstance(found, AllDifferent):
            members = zip(found.xs, found.shifts, strict=True)
            clashes |= {(x, y, other - own) for (x, own), (y, other) in permutations(members, 2)}
        else:
            return []
    return sorted(clashes)
