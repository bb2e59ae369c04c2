"""Where a propagator writes why it narrowed, reading the domains as they then were."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, below, enlarged, highest, lowest, zeros
from csp_engine.kernel.store import BOUND_SHIFT, OLD, PREVIOUS, Store, is_false_in


@final
class Reason:
    """A stack of facts. What is read through it is as it was just before the entry `moment`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.moment: i64 = 0
        self.facts: vec[i64] = zeros(64)
        self.top: i64 = 0

    def state(self, cell: i64) -> i64:
        store = self.store
        state = store.state[cell]
        at = store.last[cell]
        while at >= self.moment:
            state = store.trail[at + OLD]
            at = store.trail[at + PREVIOUS]
            store.walked += 1
        return state

    def lo(self, x: i64) -> i64:
        state = self.state(x)
        return state + BOUND_SHIFT if state < 0 else self.store.base[x] + lowest(state)

    def hi(self, x: i64) -> i64:
        if self.store.is_wide(x):
            return -(self.state(x ^ 1) + BOUND_SHIFT)
        return self.store.base[x] + highest(self.state(x))

    def root_lo(self, x: i64) -> i64:
        state = self.store.root[x]
        return state + BOUND_SHIFT if state < 0 else self.store.base[x] + lowest(state)

    def root_hi(self, x: i64) -> i64:
        state = self.store.root[x]
        if state < 0:
            return -(self.store.root[x ^ 1] + BOUND_SHIFT)
        return self.store.base[x] + highest(state)

    def needed_lo(self, x: i64, needed: i64) -> i64:
        """The weakest lower bound on x that gives the needed fact."""
        return needed + BOUND_SHIFT if needed < 0 else self.store.base[x] + highest(needed) + 1

    def needed_hi(self, x: i64, needed: i64) -> i64:
        return -(needed + BOUND_SHIFT) if needed < 0 else self.store.base[x] + lowest(needed) - 1

    def lost(self, x: i64, mask: i64) -> None:
        """Because a small variable had none of these values."""
        self.cite(x, mask & EVERY)

    def within(self, x: i64, mask: i64) -> None:
        """Because a small variable had no values but these."""
        self.cite(x, ~mask & EVERY)

    def at_least(self, x: i64, low: i64) -> None:
        if self.store.is_wide(x):
            self.cite(x, low - BOUND_SHIFT)
        else:
            self.cite(x, below(low - self.store.base[x]))

    def at_most(self, x: i64, high: i64) -> None:
        if self.store.is_wide(x):
            self.cite(x ^ 1, -high - BOUND_SHIFT)
        else:
            self.within(x, below(high - self.store.base[x] + 1))

    def bounds(self, x: i64) -> None:
        self.at_least(x, self.lo(x))
        self.at_most(x, self.hi(x))

    def domain(self, x: i64) -> None:
        """Because of everything that had happened to a variable."""
        if self.store.is_wide(x):
            self.bounds(x)
        else:
            self.within(x, self.state(x))

    def cite(self, cell: i64, payload: i64) -> None:
        root = self.store.root[cell]
        if is_false_in(root, payload):
            return
        if self.top == len(self.facts):
            self.facts = enlarged(self.facts, 0)
        self.facts[self.top] = cell
        self.facts[self.top + 1] = payload & root if payload >= 0 else payload
        self.top += 2
