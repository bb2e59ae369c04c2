"""The greatest of some numbers, and absolute values, by their bounds."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.literals import View
from csp_engine.kernel.propagator import BOUNDS, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE, Store

# A note is one of these, plus four times the operand concerned.
_REACHED: Final = 0  # the result is at least this operand
_CAPPED: Final = 1  # this operand is at most the result
_NONE_HIGHER: Final = 2  # the result is at most the highest operand
_ONLY_HOPE: Final = 3  # no other operand reaches the result


@final
class Maximum(Propagator):
    """sign * result = max(signs[k] * (xs[k] + offsets[k])), which also gives `min` and `abs`."""

    def __init__(self, operands: list[View], signs: list[int], result: i64, sign: i64) -> None:
        super().__init__(QUICK if len(operands) <= 3 else STEADY)
        # The result is kept as a last operand.
        self.xs = append(vec[i64]([view.x for view in operands]), result)
        self.offsets = append(vec[i64]([view.offset for view in operands]), 0)
        self.signs = append(vec[i64](signs), sign)
        for x in self.xs:
            self.watch(x, BOUNDS)

    def _bounds(self, store: Store, at: i64) -> tuple[i64, i64]:
        low, high = store.bounds(self.xs[at])
        offset = self.offsets[at]
        if self.signs[at] > 0:
            return low + offset, high + offset
        return -high - offset, -low - offset

    def _push(self, store: Store, at: i64, way: i64, bound: i64, note: i64) -> bool:
        """Give an operand a lower bound (way 1) or an upper bound (way -1)."""
        bound = self.signs[at] * bound - self.offsets[at]
        if way * self.signs[at] > 0:
            return store.raise_lo(self.xs[at], bound, note)
        return store.lower_hi(self.xs[at], bound, note)

    def propagate(self, store: Store) -> bool:
        result = len(self.xs) - 1
        floor, ceiling = self._bounds(store, result)
        highest: i64 = -MAX_MAGNITUDE
        runner_up: i64 = -MAX_MAGNITUDE
        hope: i64 = 0
        for at in range(result):
            low, high = self._bounds(store, at)
            if low > floor:
                floor = low
                if not self._push(store, result, 1, low, 4 * at + _REACHED):
                    return False
            if high > ceiling and not self._push(store, at, -1, ceiling, 4 * at + _CAPPED):
                return False
            runner_up = max(runner_up, min(high, highest))
            if high > highest:
                highest, hope = high, at
        if not self._push(store, result, -1, highest, _NONE_HIGHER):
            return False
        return runner_up >= floor or self._push(store, hope, 1, floor, 4 * hope + _ONLY_HOPE)

    def _needed(self, why: Reason, at: i64, way: i64, needed: i64) -> i64:
        x, sign = self.xs[at], self.signs[at]
        bound = why.needed_lo(x, needed) if way * sign > 0 else why.needed_hi(x, needed)
        return sign * (bound + self.offsets[at])

    def _cite(self, why: Reason, at: i64, way: i64, bound: i64) -> None:
        bound = self.signs[at] * bound - self.offsets[at]
        if way * self.signs[at] > 0:
            why.at_least(self.xs[at], bound)
        else:
            why.at_most(self.xs[at], bound)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        at, kind, result = note >> 2, note & 3, len(self.xs) - 1
        if kind == _REACHED:
            self._cite(why, at, 1, self._needed(why, result, 1, needed))
        elif kind == _CAPPED:
            self._cite(why, result, -1, self._needed(why, at, -1, needed))
        elif kind == _NONE_HIGHER:
            for other in range(result):
                self._cite(why, other, -1, self._needed(why, result, -1, needed))
        else:
            x = self.xs[result]
            low = why.lo(x) if self.signs[result] > 0 else -why.hi(x)
            self._cite(why, result, 1, low)
            for other in range(result):
                if other != at:
                    self._cite(why, other, -1, low - 1)
