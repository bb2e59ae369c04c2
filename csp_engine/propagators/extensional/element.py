"""The entry that a literal picks."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, shifted
from csp_engine.kernel.literals import Lit, View, cells_of, masks_of
from csp_engine.kernel.propagator import ANY_CHANGE, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE, Store

# A note is one of these, plus four times the entry concerned.
_APART: Final = 0
_VALUES: Final = 1
_LOW: Final = 2
_HIGH: Final = 3
_RESULT: Final = -4  # in place of an entry


@final
class Element(Propagator):
    """Exactly one of the picks is true (others see to that), and its entry equals the result.

    Works on values where both sides are small, and on bounds otherwise.
    """

    def __init__(self, picks: list[Lit], entries: list[View], result: View) -> None:
        super().__init__(QUICK if len(picks) <= 4 else STEADY)
        self.cells = cells_of(picks)
        self.masks = masks_of(picks)
        self.xs = vec[i64]([entry.x for entry in entries])
        self.offsets = vec[i64]([entry.offset - result.offset for entry in entries])
        self.result = result.x
        self.watch(result.x, ANY_CHANGE)
        self.watch_each_once(self.cells)
        for x in self.xs:
            self.watch(x, ANY_CHANGE)

    def _is_exact(self, store: Store, at: i64) -> bool:
        return not store.is_wide(self.result) and not store.is_wide(self.xs[at])

    def _shift(self, store: Store, at: i64) -> i64:
        return store.base[self.xs[at]] + self.offsets[at] - store.base[self.result]

    def propagate(self, store: Store) -> bool:
        result = self.result
        low, high = store.lo(result), store.hi(result)
        values: i64 = 0
        least: i64 = MAX_MAGNITUDE
        most: i64 = -MAX_MAGNITUDE
        for at in range(len(self.xs)):
            cell, mask, x = self.cells[at], self.masks[at], self.xs[at]
            if store.is_false(cell, mask):
                continue
            start, end = store.lo(x) + self.offsets[at], store.hi(x) + self.offsets[at]
            offered: i64 = EVERY
            if self._is_exact(store, at):
                offered = shifted(store.state[x], self._shift(store, at)) & store.state[result]
            if not offered or end < low or start > high:
                if not store.narrow(cell, ~mask, 4 * at + _APART):
                    return False
            elif store.is_true(cell, mask):
                return self._equate(store, at)
            else:
                values |= offered
                least, most = min(least, start), max(most, end)
        if least > most:
            return self.refute(store, 0)
        if not store.is_wide(result) and not store.narrow(result, values, _RESULT + _VALUES):
            return False
        return store.raise_lo(result, least, _RESULT + _LOW) and store.lower_hi(
            result, most, _RESULT + _HIGH
        )

    def _equate(self, store: Store, at: i64) -> bool:
        x, offset, result, note = self.xs[at], self.offsets[at], self.result, 4 * at
        if self._is_exact(store, at):
            shift = self._shift(store, at)
            return store.narrow(
                x, shifted(store.state[result], -shift), note + _VALUES
            ) and store.narrow(result, shifted(store.state[x], shift), note + _VALUES)
        return (
            store.raise_lo(x, store.lo(result) - offset, note + _LOW)
            and store.lower_hi(x, store.hi(result) - offset, note + _HIGH)
            and store.raise_lo(result, store.lo(x) + offset, note + _LOW)
            and store.lower_hi(result, store.hi(x) + offset, note + _HIGH)
        )

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        at, kind, result = note >> 2, note & 3, self.result
        if at < 0:
            for entry in range(len(self.xs)):
                if why.state(self.cells[entry]) & self.masks[entry] == 0:
                    why.lost(self.cells[entry], self.masks[entry])
                else:
                    self._explain_result(why, entry, needed, kind)
            return
        x, offset = self.xs[at], self.offsets[at]
        if kind == _APART:
            self._explain_apart(why, at)
            return
        why.within(self.cells[at], self.masks[at])
        if x == result:
            why.domain(x)
        elif cell == result or (needed < 0 and cell ^ 1 == result):
            self._explain_result(why, at, needed, kind)
        elif kind == _VALUES:
            why.lost(result, shifted(needed, self._shift(why.store, at)))
        elif kind == _LOW:
            why.at_least(result, why.needed_lo(x, needed) + offset)
        else:
            why.at_most(result, why.needed_hi(x, needed) + offset)

    def _explain_result(self, why: Reason, at: i64, needed: i64, kind: i64) -> None:
        """Cite why one entry cannot give the result what it lost."""
        x, offset = self.xs[at], self.offsets[at]
        if kind == _VALUES:
            why.lost(x, shifted(needed, -self._shift(why.store, at)))
        elif kind == _LOW:
            why.at_least(x, why.needed_lo(self.result, needed) - offset)
        else:
            why.at_most(x, why.needed_hi(self.result, needed) - offset)

    def _explain_apart(self, why: Reason, at: i64) -> None:
        x, offset, result = self.xs[at], self.offsets[at], self.result
        if self._is_exact(why.store, at):
            shift = self._shift(why.store, at)
            left = why.state(x)
            why.lost(result, shifted(left, shift))
            why.lost(x, ~left & shifted(why.store.root[result], -shift))
        elif why.hi(x) + offset < why.lo(result):
            why.at_most(x, why.hi(x))
            why.at_least(result, why.hi(x) + offset + 1)
        else:
            why.at_least(x, why.lo(x))
            why.at_most(result, why.lo(x) + offset - 1)
