"""Keeps one page of a wide variable in step with its bounds."""

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import below, highest, lowest
from csp_engine.kernel.propagator import (
    ANY_CHANGE,
    BOUNDS,
    ENTAILED,
    QUICK,
    UNSUMMARISED,
    Propagator,
)
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.kernel.variables import ELSEWHERE, PAGE_SIZE

_UNDER: Final = 0
_OVER: Final = 1
_INSIDE: Final = 2
_RAISED: Final = 3
_LOWERED: Final = 4


@final
class PageChannel(Propagator):
    def __init__(self, x: i64, page: i64, first: i64) -> None:
        super().__init__(QUICK)
        self.x = x
        self.page = page
        self.first = first
        self.idempotent = True
        self.watch(x, BOUNDS)
        self.watch(page, ANY_CHANGE)

    def propagate(self, store: Store) -> bool:
        low, high = store.bounds(self.x)
        if store.state[self.page] == ELSEWHERE and not low - PAGE_SIZE < self.first <= high:
            return True
        while self._align(store, low - self.first, high - self.first):
            if low == store.lo(self.x) and high == store.hi(self.x):
                return True
            low, high = store.bounds(self.x)
        return False

    def remainder(self, store: Store) -> i64:
        low, high = store.bounds(self.x)
        return UNSUMMARISED if low - PAGE_SIZE < self.first <= high else ENTAILED

    def _align(self, store: Store, low: i64, high: i64) -> bool:
        """The bounds are counted from the page's first value."""
        x, page, first = self.x, self.page, self.first
        if not store.narrow(page, ~below(low) | ELSEWHERE, _UNDER):
            return False
        if not store.narrow(page, below(high + 1) | ELSEWHERE, _OVER):
            return False
        if low >= 0 and high < PAGE_SIZE and not store.narrow(page, ~ELSEWHERE, _INSIDE):
            return False
        left = store.state[page] & ~ELSEWHERE
        is_here = left == store.state[page]
        if is_here or 0 <= low < PAGE_SIZE:
            place = lowest(left) if left else i64(PAGE_SIZE)
            if not store.raise_lo(x, first + place, _RAISED):
                return False
        if is_here or 0 <= high < PAGE_SIZE:
            return store.lower_hi(x, first + highest(left), _LOWERED)
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        x, page, first = self.x, self.page, self.first
        is_here = why.state(page) & ELSEWHERE == 0
        if note == _UNDER:
            why.at_least(x, first + highest(needed) + 1)
        elif note == _OVER:
            why.at_most(x, first + lowest(needed) - 1)
        elif note == _INSIDE:
            why.at_least(x, first)
            why.at_most(x, first + PAGE_SIZE - 1)
        elif note == _RAISED:
            why.lost(page, below(why.needed_lo(x, needed) - first) & ~ELSEWHERE)
            if is_here:
                why.lost(page, ELSEWHERE)
            else:
                why.at_least(x, first)
        else:
            why.within(page, below(why.needed_hi(x, needed) - first + 1) | ELSEWHERE)
            if is_here:
                why.lost(page, ELSEWHERE)
            else:
                why.at_most(x, first + PAGE_SIZE - 1)
