"""A bound on a sum with any function of each small variable."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import lowest, zeros
from csp_engine.kernel.propagator import ANY_CHANGE, HIGH_LOWERED, LOW_RAISED, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE, Store


@final
class SeparableSum(Propagator):
    """The sum is at most the limit. Each variable has a weight, or else a cost for each place."""

    def __init__(self, weights: dict[int, int], tables: dict[int, list[int]], limit: i64) -> None:
        super().__init__(STEADY)
        self.xs = vec[i64](list(weights) + list(tables))
        self.weights = vec[i64](list(weights.values()))
        self.starts = zeros(len(self.xs))
        self.costs = vec[i64]()
        self.least = zeros(len(self.xs))
        self.limit = limit
        for x, weight in weights.items():
            self.watch(x, LOW_RAISED if weight > 0 else HIGH_LOWERED)
        for at, (x, table) in enumerate(tables.items(), len(weights)):
            self.watch(x, ANY_CHANGE)
            self.starts[at] = len(self.costs)
            for cost in table:
                self.costs = append(self.costs, cost)
        self.effort += len(self.costs)

    def _cheapest(self, at: i64, values: i64) -> i64:
        least: i64 = MAX_MAGNITUDE
        while values:
            least = min(least, self.costs[self.starts[at] + lowest(values)])
            values &= values - 1
        return least

    def _under(self, at: i64, values: i64, cost: i64) -> i64:
        """Those of the values that cost less than this."""
        kept: i64 = 0
        while values:
            if self.costs[self.starts[at] + lowest(values)] < cost:
                kept |= values & -values
            values &= values - 1
        return kept

    def propagate(self, store: Store) -> bool:
        xs, weights, least = self.xs, self.weights, self.least
        slack = self.limit
        for at in range(len(xs)):
            if at >= len(weights):
                least[at] = self._cheapest(at, store.state[xs[at]])
            else:
                low, high = store.bounds(xs[at])
                least[at] = min(weights[at] * low, weights[at] * high)
            slack -= least[at]
        if slack < 0:
            return self.refute(store, -1)
        for at in range(len(xs)):
            x, most = xs[at], least[at] + slack
            if at >= len(weights):
                store.narrow(x, self._under(at, store.state[x], most + 1), at)
            elif weights[at] > 0:
                store.lower_hi(x, most // weights[at], at)
            else:
                store.raise_lo(x, -(most // -weights[at]), at)
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        x = self.xs[note]
        if note >= len(self.weights):
            barred = self._cheapest(note, needed)
        elif self.weights[note] > 0:
            barred = self.weights[note] * (why.needed_hi(x, needed) + 1)
        else:
            barred = self.weights[note] * (why.needed_lo(x, needed) - 1)
        self._explain_excess(why, note, self.limit - barred)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._explain_excess(why, -1, self.limit)

    def _explain_excess(self, why: Reason, skipped: i64, limit: i64) -> None:
        """Cite the least that still puts the other terms over the limit."""
        xs, weights, least = self.xs, self.weights, self.least
        spare = -limit - 1
        for at in range(len(xs)):
            if at >= len(weights):
                least[at] = self._cheapest(at, why.state(xs[at]))
            else:
                least[at] = weights[at] * (why.lo(xs[at]) if weights[at] > 0 else why.hi(xs[at]))
            spare += i64(0) if at == skipped else least[at]
        for at in range(len(xs)):
            x = xs[at]
            if at == skipped:
                continue
            if at >= len(weights):
                at_root = self._cheapest(at, why.store.root[x])
            else:
                at_root = weights[at] * (why.root_lo(x) if weights[at] > 0 else why.root_hi(x))
            if least[at] - at_root <= spare:
                spare -= least[at] - at_root
            elif at >= len(weights):
                why.lost(x, self._under(at, why.store.root[x], least[at]))
            elif weights[at] > 0:
                why.at_least(x, why.lo(x))
            else:
                why.at_most(x, why.hi(x))
