"""The parts that the open variables fall into, where no constraint that is left ties two."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import ENTAILED, UNSUMMARISED
from csp_engine.kernel.scopes import Scopes

_NONE: Final = -1


@final
class Component:
    """Its variables rise. Components with equal keys have equally many solutions."""

    def __init__(self) -> None:
        self.xs = vec[i64]()
        self.constraints = vec[i64]()
        self.key: list[int] = []


@final
class Decomposer:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.store = network.store
        scopes = Scopes(network)
        self.scopes, self.count, self.clause_starts = scopes.xs, scopes.count, scopes.clause_starts
        self.parent = zeros(len(self.store.state))  # a forest of the open variables
        self.number = zeros(len(self.store.state))  # of the component, at each root
        self.remainders = zeros(self.count)
        self.anchors = zeros(self.count)  # an open variable of each constraint that is left

    def whole(self) -> Component:
        component, store = Component(), self.store
        for x in range(len(store.state)):
            if not (store.is_wide(x) and x & 1):
                component.xs = append(component.xs, x)
        component.constraints = vec[i64](list(range(self.count)))
        return component

    def split(self, whole: Component) -> list[Component]:
        """What is left of a component, at a fixpoint."""
        store, parent = self.store, self.parent
        for x in whole.xs:
            parent[x] = i64(_NONE) if store.is_fixed(x) else x
        for index in whole.constraints:
            self._tie(index)
        parts: list[Component] = []
        for x in whole.xs:
            if parent[x] == x:
                self.number[x] = len(parts)
                parts.append(Component())
            if parent[x] != _NONE:
                part = parts[self.number[self._root(x)]]
                part.xs = append(part.xs, x)
                part.key.append(x)
                part.key.append(store.state[x])
                if store.is_wide(x):
                    part.key.append(store.state[x ^ 1])
        for index in whole.constraints:
            if self.anchors[index] != _NONE:
                self._describe(parts[self.number[self._root(self.anchors[index])]], index)
        self.network.fuel -= 8 * len(whole.xs) + 40 * len(parts)
        return parts

    def _root(self, x: i64) -> i64:
        parent = self.parent
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    def _tie(self, index: i64) -> None:
        """Join a constraint's open variables, with the lowest as their root."""
        self.anchors[index] = _NONE
        start, end = self.scopes.start[index], self.scopes.end[index]
        self.network.fuel -= 2 + 2 * (end - start)
        self.remainders[index] = self._remainder(index)
        if self.remainders[index] == ENTAILED:
            return
        anchor: i64 = _NONE
        for at in range(start, end):
            x = self.scopes.words[at]
            if not self.store.is_fixed(x):
                root = self._root(x)
                if anchor != _NONE:
                    self.parent[max(root, anchor)] = min(root, anchor)
                anchor = root if anchor == _NONE else min(root, anchor)
        self.anchors[index] = anchor

    def _remainder(self, index: i64) -> i64:
        network, store = self.network, self.store
        if index < network.given:
            propagator = network.propagators[index]
            if store.is_false(propagator.guard_cell, propagator.guard_mask):
                return ENTAILED
            return propagator.remainder(store) if propagator.is_active(store) else UNSUMMARISED
        given, start = network.clauses.given, self.clause_starts[index - network.given]
        for at in range(start + 1, start + 1 + given[start], 2):
            if store.is_true(given[at], given[at + 1]):
                return ENTAILED
        return 0

    def _describe(self, part: Component, index: i64) -> None:
        part.constraints = append(part.constraints, index)
        part.key.append(~index)
        part.key.append(self.remainders[index])
        if self.remainders[index] == UNSUMMARISED:
            for at in range(self.scopes.start[index], self.scopes.end[index]):
                part.key.append(self.store.lo(self.scopes.words[at]))
