"""A literal that says which way round two variables lie."""

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.literals import Lit
from csp_engine.kernel.propagator import ANY_CHANGE, BOUNDS, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store


@final
class Precedence(Propagator):
    """If the flag is true then x + ahead <= y, and otherwise y + behind <= x.

    The two sides exclude each other. A note is 1 if it is about the first side, else 0.
    """

    def __init__(self, flag: Lit, x: i64, y: i64, ahead: i64, behind: i64) -> None:
        super().__init__(QUICK)
        self.flag = flag.cell  # a new Boolean, whose bit 1 is "true"
        self.x = x
        self.y = y
        self.ahead = ahead
        self.behind = behind
        self.idempotent = True
        self.watch(flag.cell, ANY_CHANGE)
        self.watch(x, BOUNDS)
        self.watch(y, BOUNDS)

    def propagate(self, store: Store) -> bool:
        x, y, flag = self.x, self.y, self.flag
        if store.state[flag] == 3:
            if store.lo(x) + self.ahead > store.hi(y):
                store.narrow(flag, 1, 1)
            elif store.lo(y) + self.behind > store.hi(x):
                store.narrow(flag, 2, 0)
            else:
                return True
        side = store.state[flag] >> 1
        gap = self.ahead
        if not side:
            x, y, gap = y, x, self.behind
        return store.raise_lo(y, store.lo(x) + gap, side) and store.lower_hi(
            x, store.hi(y) - gap, side
        )

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        x, y, gap = self.x, self.y, self.ahead
        if not note:
            x, y, gap = y, x, self.behind
        if cell == self.flag:
            why.at_least(x, why.lo(x))
            why.at_most(y, why.lo(x) + gap - 1)
            return
        why.within(self.flag, 1 << note)
        if cell == y:
            why.at_least(x, why.needed_lo(y, needed) - gap)
        else:
            why.at_most(y, why.needed_hi(x, needed) + gap)
