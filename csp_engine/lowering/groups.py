"""Which variables are certain to differ, for what that implies about sums and comparisons."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import CONSTANT
from csp_engine.lowering.terms import LinearTerm
from csp_engine.propagators.permutation.all_different import AllDifferent
from csp_engine.propagators.permutation.all_different_sum import AllDifferentSum, Combinations


@final
class Groups:
    """Reads the unguarded `AllDifferent` propagators posted so far, but only when asked."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.read: i64 = 0
        self.groups_of: dict[int, list[set[int]]] = {}

    def all_differ(self, xs: list[int]) -> bool:
        propagators = self.network.propagators
        if len(propagators) and self._keeps_apart(propagators[len(propagators) - 1], xs):
            return True  # the usual `distinct(xs) and sum(xs) = n` needs no index
        self._catch_up()
        return any(group.issuperset(xs) for group in self.groups_of.get(xs[0], []))

    def _keeps_apart(self, found: Propagator, xs: list[int]) -> bool:
        if not isinstance(found, AllDifferent) or found.guard_cell != CONSTANT:
            return False
        if len(found.xs) != len(xs):
            return False
        base = self.network.store.base
        offset = found.shifts[0] - base[found.xs[0]]
        at: i64 = 0
        while at < len(xs) and found.xs[at] == xs[at] and found.shifts[at] - base[xs[at]] == offset:
            at += 1
        return at == len(xs)

    def _catch_up(self) -> None:
        base, propagators = self.network.store.base, self.network.propagators
        while self.read < len(propagators):
            found = propagators[self.read]
            self.read += 1
            if isinstance(found, AllDifferent) and found.guard_cell == CONSTANT:
                by_offset: dict[int, set[int]] = {}
                for at in range(len(found.xs)):
                    x = found.xs[at]
                    group = by_offset.setdefault(found.shifts[at] - base[x], set())
                    group.add(x)
                    self.groups_of.setdefault(x, []).append(group)

    def distinct_sum(self, term: LinearTerm, total: int) -> AllDifferentSum | None:
        """A propagator for `term = total`, if that is a plain sum of distinct variables."""
        store, parts = self.network.store, term.parts
        base = store.base[parts[0].x]
        values: i64 = 0
        for part in parts:
            if part.weight != 1 or not part.is_plain() or store.base[part.x] != base:
                return None
            values |= store.state[part.x]
        xs = [part.x for part in parts]
        if values < 0 or not self.all_differ(xs):
            return None
        found = Combinations(values, len(xs), total - term.constant - len(xs) * int(base))
        return AllDifferentSum(vec[i64](xs), found.sets) if found.is_complete() else None
