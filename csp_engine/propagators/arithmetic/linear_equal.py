"""A weighted sum with a bound on each side, which one reading of its terms serves."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.propagator import BOUNDS, ENTAILED, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.arithmetic.linear import LinearLessEqual

_MAX_ROUNDS: Final = 100  # of one run, as bounds may creep: `2 * x - 2 * y + b = 1`


@final
class LinearEqual(Propagator):
    """Two sides, which give the reasons. A note is twice the term, plus 1 for the lower side."""

    def __init__(self, upper: LinearLessEqual, lower: LinearLessEqual) -> None:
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
        rounds: i64 = 0
        while widest > min(rise, fall):
            if rise < 0 or fall < 0:
                return self.refute(store, i64(rise >= 0))
            rounds += 1
            if rounds > _MAX_ROUNDS:
                self.is_unfinished = True
                break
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

    def remainder(self, store: Store) -> i64:
        most = self.upper.greatest(store)
        is_met = most <= self.upper.limit and self.lower.greatest(store) <= self.lower.limit
        return ENTAILED if is_met else most

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        (self.lower if note & 1 else self.upper).explain(why, cell, needed, note >> 1)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        (self.lower if note else self.upper).explain_refutation(why, 0)

    def add_pressure(self, store: Store, pressure: vec[i64]) -> None:
        self.upper.add_pressure(store, pressure)
        self.lower.add_pressure(store, pressure)
