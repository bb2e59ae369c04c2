"""A weighted sum with a bound on each side, which one reading of its terms serves."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.constraints.linear import AtMost
from csp_engine.kernel.bits import zeros
from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import BOUNDS, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CONSTANT, Store

# It loops to its fixpoint without burning fuel, so its variables must have few values to lose.
_MAX_VALUES: Final = 5000


def pair_up_bounds(network: Network) -> None:
    """Put an `Equation` in place of each `AtMost` that is followed by its mirror image."""
    propagators = network.propagators
    kept = vec[Propagator](capacity=len(propagators))
    at: i64 = 0
    while at < len(propagators):
        found = propagators[at]
        at += 1
        if isinstance(found, AtMost) and at < len(propagators):
            mirror = propagators[at]
            if isinstance(mirror, AtMost) and _are_a_pair(network.store, found, mirror):
                found = Equation(found, mirror)
                at += 1
        kept = append(kept, found)
    network.propagators = kept


def _are_a_pair(store: Store, one: AtMost, other: AtMost) -> bool:
    if one.guard_cell != CONSTANT or other.guard_cell != CONSTANT or len(one.xs) != len(other.xs):
        return False
    for at in range(len(one.xs)):
        x = one.xs[at]
        if x != other.xs[at] or one.weights[at] != -other.weights[at]:
            return False
        if store.hi(x) - store.lo(x) > _MAX_VALUES:
            return False
    return True


@final
class Equation(Propagator):
    """Two sides, which give the reasons. A note is twice the term, plus 1 for the lower side."""

    def __init__(self, upper: AtMost, lower: AtMost) -> None:
        super().__init__(upper.priority)
        self.upper = upper
        self.lower = lower
        self.ranges = zeros(len(upper.xs))  # how far each term can still move
        self.idempotent = True
        for x in upper.xs:
            self.watch(x, BOUNDS)

    def propagate(self, store: Store) -> bool:
        xs, weights, ranges = self.upper.xs, self.upper.weights, self.ranges
        rise, fall = self.upper.limit, self.lower.limit  # how far the sum may, from its extremes
        widest: i64 = 0
        for at in range(len(xs)):
            low, high = store.bounds(xs[at])
            one, other = weights[at] * low, weights[at] * high
            rise -= min(one, other)
            fall += max(one, other)
            ranges[at] = abs(one - other)
            widest = max(widest, ranges[at])
        while widest > min(rise, fall):
            if rise < 0 or fall < 0:
                return self.refute(store, i64(rise >= 0))
            widest = 0
            for at in range(len(xs)):
                if ranges[at] > rise >= 0:
                    left = self.upper.shorten(store, at, rise, 2 * at)
                    fall -= ranges[at] - left
                    ranges[at] = left
                if ranges[at] > fall >= 0:
                    left = self.lower.shorten(store, at, fall, 2 * at + 1)
                    rise -= ranges[at] - left
                    ranges[at] = left
                widest = max(widest, ranges[at])
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        (self.lower if note & 1 else self.upper).explain(why, cell, needed, note >> 1)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        (self.lower if note else self.upper).explain_refutation(why, 0)

    def add_pressure(self, store: Store, pressure: vec[i64]) -> None:
        self.upper.add_pressure(store, pressure)
        self.lower.add_pressure(store, pressure)
