"""The linear relaxation of an objective under one row."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.propagator import BOUNDS, SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import ENTRY, NOTE, Store
from csp_engine.propagators.arithmetic.linear import LinearLessEqual

_NONE: Final = -1


@final
class Relaxation(Propagator):
    """Adds the row to the goal at the price that bounds best, and propagates that one sum.

    Both are over the same variables, with weights of 0 allowed. `prices` has triples, dearest
    first: the place of a variable that they pull opposite ways, and the multiples of the goal and
    of the row that cancel it. This is Dantzig's bound with reduced-cost fixing; as any price gives
    an implied sum, prices may be rounded.
    """

    def __init__(self, goal: LinearLessEqual, row: LinearLessEqual, prices: vec[i64]) -> None:
        super().__init__(SLOW)
        self.goal = goal
        self.row = row
        self.prices = prices
        self.blend = LinearLessEqual(row.xs, zeros(len(row.xs)), 0)
        self.price: i64 = _NONE  # the one that `blend` is at
        self.idempotent = True
        self.is_implied = True
        for x in row.xs:
            self.watch(x, BOUNDS)

    def propagate(self, store: Store) -> bool:
        price = self._critical_price(store)
        if price == _NONE:
            return True
        self._blend_at(price)
        start = store.top
        alive = self.blend.propagate(store)
        # A reason needs the price as well as the blend's own note.
        for entry in range(start, store.top, ENTRY):
            store.trail[entry + NOTE] = store.trail[entry + NOTE] * len(self.prices) + price
        return alive

    def _critical_price(self, store: Store) -> i64:
        """That of the variable at which a greedy filling of the row overflows."""
        xs, weights, prices = self.row.xs, self.row.weights, self.prices
        slack = self.row.limit
        for at in range(len(xs)):
            slack -= weights[at] * (store.lo(xs[at]) if weights[at] > 0 else store.hi(xs[at]))
        for price in range(0, len(prices), 3):
            at = prices[price]
            slack -= abs(weights[at]) * (store.hi(xs[at]) - store.lo(xs[at]))
            if slack < 0:
                return price
        return _NONE

    def _blend_at(self, price: i64) -> None:
        if price != self.price:
            self.price = price
            of_goal, of_row = self.prices[price + 1], self.prices[price + 2]
            blended, costs, weights = self.blend.weights, self.goal.weights, self.row.weights
            for at in range(len(blended)):
                blended[at] = of_goal * costs[at] + of_row * weights[at]
            self.blend.limit = of_goal * self.goal.limit + of_row * self.row.limit

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self._blend_at(note % len(self.prices))
        self.blend.explain(why, cell, needed, note // len(self.prices))

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._blend_at(note % len(self.prices))
        self.blend.explain_refutation(why, note // len(self.prices))
