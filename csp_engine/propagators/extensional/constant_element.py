"""The constant that a literal picks."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import bit
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import ANY_CHANGE, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CONSTANT, Store

# Notes: picks were too low, too high or not among the result's values; or the result narrowed.
_UNDER: Final = 1
_OVER: Final = -1
_ABSENT: Final = 0
_RESULT: Final = 2


@final
class ConstantElement(Propagator):
    """An `Element` of constants. They are sorted, so a wide result needs only those at the ends."""

    def __init__(self, picks: list[Lit], values: list[int], result: i64) -> None:
        super().__init__(QUICK if len(picks) <= 4 else STEADY)
        order = [at for _, at in sorted([(value, at) for at, value in enumerate(values)])]
        self.cells = cells_of([picks[at] for at in order])
        self.masks = masks_of([picks[at] for at in order])
        self.values = vec[i64]([values[at] for at in order])
        self.result = result
        self.watch(result, ANY_CHANGE)
        self.watch_each_once(cells_of(picks))
        self.effort += len(picks)
        self.idempotent = True

    def propagate(self, store: Store) -> bool:
        result, values = self.result, self.values
        if not store.is_wide(result):
            return self._match_values(store)
        first = self._trim(store, 0, _UNDER, store.lo(result))
        if first < 0:
            return False
        last = self._trim(store, len(values) - 1, _OVER, store.hi(result))
        if last < 0:
            return False
        return store.raise_lo(result, values[first], _RESULT) and store.lower_hi(
            result, values[last], _RESULT
        )

    def _trim(self, store: Store, at: i64, way: i64, bound: i64) -> i64:
        """Rule out picks from one end up to a bound. The first that is left, or -1 on failure."""
        cells, masks, values, state = self.cells, self.masks, self.values, store.state
        cell: i64 = CONSTANT
        doomed: i64 = 0
        while 0 <= at < len(cells):
            if state[cells[at]] & masks[at]:
                is_inside = way * (values[at] - bound) >= 0
                if doomed and (is_inside or cells[at] != cell):
                    if not store.narrow(cell, ~doomed, way):
                        return -1
                    doomed = 0
                if is_inside:
                    return at
                cell = cells[at]
                doomed |= masks[at]
            at += way
        if store.narrow(cell, ~doomed, way):
            self.refute(store, 0)
        return -1

    def _match_values(self, store: Store) -> bool:
        cells, masks, state = self.cells, self.masks, store.state
        left, base = state[self.result], store.base[self.result]
        offered: i64 = 0
        for at in range(len(cells)):
            if state[cells[at]] & masks[at]:
                value = bit(self.values[at] - base)
                offered |= value
                if not value & left and not store.narrow(cells[at], ~masks[at], _ABSENT):
                    return False
        return store.narrow(self.result, offered, _RESULT)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        result, base = self.result, why.store.base[self.result]
        for at in range(len(self.cells)):
            value = self.values[at]
            if note == _RESULT:
                if needed >= 0:
                    is_barred = bit(value - base) & needed != 0
                elif cell == result:
                    is_barred = value < why.needed_lo(result, needed)
                else:
                    is_barred = value > why.needed_hi(result, needed)
                if is_barred:
                    why.lost(self.cells[at], self.masks[at])
            elif self.cells[at] == cell and self.masks[at] & needed:
                if note == _UNDER:
                    why.at_least(result, value + 1)
                elif note == _OVER:
                    why.at_most(result, value - 1)
                else:
                    why.lost(result, bit(value - base))
