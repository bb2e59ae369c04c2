"""Weighted sums, by their bounds."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import bit
from csp_engine.kernel.propagator import (
    BOUNDS,
    ENTAILED,
    FIXED,
    HIGH_LOWERED,
    LOW_RAISED,
    QUICK,
    STEADY,
    Propagator,
)
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store


@final
class LinearLessEqual(Propagator):
    """The sum is at most the limit. No variable appears twice, and no weight is 0."""

    def __init__(self, xs: vec[i64], weights: vec[i64], limit: i64) -> None:
        super().__init__(QUICK if len(xs) <= 3 else STEADY)
        self.xs = xs
        self.weights = weights
        self.limit = limit
        self.refutes = True
        self.idempotent = True
        for at in range(len(xs)):
            self.watch(xs[at], LOW_RAISED if weights[at] > 0 else HIGH_LOWERED)

    def propagate(self, store: Store) -> bool:
        xs, weights = self.xs, self.weights
        slack = self.limit
        widest: i64 = 0
        for at in range(len(xs)):
            low, high = store.bounds(xs[at])
            one, other = weights[at] * low, weights[at] * high
            slack -= min(one, other)
            widest = max(widest, abs(one - other))
        if slack < 0:
            return self.refute(store, 0)
        if widest <= slack or not self.is_active(store):
            return True
        for at in range(len(xs)):
            low, high = store.bounds(xs[at])
            if abs(weights[at]) * (high - low) > slack:
                self.shorten(store, at, slack, at)
        return True

    def remainder(self, store: Store) -> i64:
        most = self.greatest(store)
        return ENTAILED if most <= self.limit else most

    def greatest(self, store: Store) -> i64:
        most: i64 = 0
        for at in range(len(self.xs)):
            low, high = store.bounds(self.xs[at])
            most += max(self.weights[at] * low, self.weights[at] * high)
        return most

    def shorten(self, store: Store, at: i64, slack: i64, note: i64) -> i64:
        """Let a term rise by no more than the slack. Returns how far it then can."""
        x, weight = self.xs[at], abs(self.weights[at])
        steps = slack if weight == 1 else slack // weight
        if self.weights[at] > 0:
            low = store.lo(x)
            store.lower_hi(x, low + steps, note)
            return weight * (store.hi(x) - low)
        high = store.hi(x)
        store.raise_lo(x, high - steps, note)
        return weight * (high - store.lo(x))

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        x, weight = self.xs[note], self.weights[note]
        barred = why.needed_hi(x, needed) + 1 if weight > 0 else why.needed_lo(x, needed) - 1
        self._explain_excess(why, note, self.limit - weight * barred)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._explain_excess(why, -1, self.limit)

    def reason_key(self, why: Reason, needed: i64, note: i64) -> i64:
        """By how much the term may not rise, if it has not risen since the root."""
        x, weight = self.xs[note], self.weights[note]
        if weight > 0:
            low = why.lo(x)
            return (
                weight * (why.needed_hi(x, needed) + 1 - low) if low == why.root_lo(x) else i64(-1)
            )
        high = why.hi(x)
        return weight * (why.needed_lo(x, needed) - 1 - high) if high == why.root_hi(x) else i64(-1)

    def _explain_excess(self, why: Reason, skipped: i64, limit: i64) -> None:
        """Cite the weakest bounds that still put the other terms over the limit."""
        xs, weights = self.xs, self.weights
        spare = -limit - 1
        for at in range(len(xs)):
            if at != skipped:
                spare += weights[at] * (why.lo(xs[at]) if weights[at] > 0 else why.hi(xs[at]))
        for at in range(len(xs)):
            x, weight = xs[at], weights[at]
            if at == skipped:
                continue
            bound = why.lo(x) if weight > 0 else why.hi(x)
            gained = weight * (bound - (why.root_lo(x) if weight > 0 else why.root_hi(x)))
            if gained <= spare:
                spare -= gained
            elif weight > 0:
                why.at_least(x, bound - spare // weight)
                spare %= weight
            else:
                why.at_most(x, bound + spare // -weight)
                spare %= -weight


@final
class LinearNotEqual(Propagator):
    """The sum is not the barred value. No variable appears twice, and no weight is 0."""

    def __init__(self, store: Store, xs: vec[i64], weights: vec[i64], barred: i64) -> None:
        super().__init__(QUICK)
        self.xs = xs
        self.weights = weights
        self.barred = barred
        self.refutes = True
        for x in xs:
            self.watch(x, BOUNDS if store.is_wide(x) else FIXED)

    def propagate(self, store: Store) -> bool:
        rest = self.barred
        last: i64 = -1
        for at in range(len(self.xs)):
            if store.is_fixed(self.xs[at]):
                rest -= self.weights[at] * store.lo(self.xs[at])
            elif last < 0:
                last = at
            else:
                return True
        if last < 0:
            return rest != 0 or self.refute(store, -1)
        x, weight = self.xs[last], self.weights[last]
        if rest % weight or not self.is_active(store):
            return True
        value = rest // weight
        if not store.is_wide(x):
            return store.narrow(x, ~bit(value - store.base[x]), last)
        if value == store.lo(x):
            return store.raise_lo(x, value + 1, -1)
        return value != store.hi(x) or store.lower_hi(x, value - 1, -1)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        for at in range(len(self.xs)):
            if at != note:
                why.domain(self.xs[at])
