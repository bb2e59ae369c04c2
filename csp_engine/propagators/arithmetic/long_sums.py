"""Running totals, which spare a long sum or count from reading its terms while it has room."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.arithmetic.linear import LinearLessEqual
from csp_engine.propagators.reversible import Reversible


@final
class LongSum(Propagator):
    """It keeps the least of each term, then their total, then the most that any can still rise.

    That leaves out the widest term, which is often the value of the sum, and is always looked at.
    """

    def __init__(self, store: Store, whole: LinearLessEqual) -> None:
        super().__init__(whole.priority)
        self.whole = whole
        self.kept = Reversible(len(whole.xs) + 2)
        self.widest: i64 = 0
        self.idempotent = True
        for at in range(len(whole.xs)):
            self.watch(whole.xs[at], whole.watched[3 * at + 1], at)
            if self._range(store, at) > self._range(store, self.widest):
                self.widest = at

    def _range(self, store: Store, at: i64) -> i64:
        low, high = store.bounds(self.whole.xs[at])
        return abs(self.whole.weights[at]) * (high - low)

    def reset(self) -> None:
        self.kept.clear()

    def propagate(self, store: Store) -> bool:
        whole, kept, count = self.whole, self.kept, len(self.whole.xs)
        kept.catch_up(store)
        total = kept.words[count]
        for news in range(count if self.stale else self.unread):
            at = news if self.stale else self.inbox[news]
            x, weight = whole.xs[at], whole.weights[at]
            least = weight * (store.lo(x) if weight > 0 else store.hi(x))
            total += least - kept.words[at]
            kept.put(store, at, least)
        kept.put(store, count, total)
        slack = whole.limit - total
        if slack < 0:
            return self.refute(store, 0)
        if self._range(store, self.widest) > slack:
            whole.shorten(store, self.widest, slack, self.widest)
        if self.stale or kept.words[count + 1] > slack:
            rise: i64 = 0
            for at in range(count):
                if at != self.widest:
                    own = self._range(store, at)
                    rise = max(rise, whole.shorten(store, at, slack, at) if own > slack else own)
            kept.put(store, count + 1, rise)
        else:
            store.overtime += 4 * self.unread + 4 - self.effort
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self.whole.explain(why, cell, needed, note)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self.whole.explain_refutation(why, note)

    def reason_key(self, why: Reason, needed: i64, note: i64) -> i64:
        return self.whole.reason_key(why, needed, note)

    def remainder(self, store: Store) -> i64:
        return self.whole.remainder(store)


@final
class LongCount(Propagator):
    """It keeps whether each literal is false (1) or true (2), and then how many are each."""

    def __init__(self, whole: Cardinality) -> None:
        super().__init__(whole.priority)
        self.whole = whole
        self.kept = Reversible(len(whole.cells) + 2)
        self.idempotent = True
        for at in range(len(whole.cells)):
            self.watch(whole.cells[at], whole.watched[3 * at + 1], at)

    def reset(self) -> None:
        self.kept.clear()

    def propagate(self, store: Store) -> bool:
        whole, kept, count = self.whole, self.kept, len(self.whole.cells)
        kept.catch_up(store)
        for news in range(count if self.stale else self.unread):
            at = news if self.stale else self.inbox[news]
            values, mask = store.state[whole.cells[at]], whole.masks[at]
            truth = i64(values & mask == 0) + 2 * i64(values & ~mask == 0)
            if truth and not kept.words[at]:
                kept.put(store, at, truth)
                kept.put(store, count + truth - 1, kept.words[count + truth - 1] + 1)
        if kept.words[count] >= whole.max_false or kept.words[count + 1] >= whole.max_true:
            return whole.propagate(store)
        store.overtime += 4 * self.unread + 4 - self.effort
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self.whole.explain(why, cell, needed, note)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self.whole.explain_refutation(why, note)

    def reason_key(self, why: Reason, needed: i64, note: i64) -> i64:
        return self.whole.reason_key(why, needed, note)

    def remainder(self, store: Store) -> i64:
        return self.whole.remainder(store)

    def ways(self, store: Store) -> i64:
        return self.whole.ways(store)

    def first_way(self, store: Store) -> tuple[i64, i64]:
        return self.whole.first_way(store)
