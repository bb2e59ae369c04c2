"""Products, by their bounds. Lowering checks that no product of two bounds is too large."""

from math import isqrt
from typing import final

from mypy_extensions import i64

from csp_engine.kernel.propagator import BOUNDS, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE, Store


@final
class Product(Propagator):
    """x * y = z"""

    def __init__(self, x: i64, y: i64, z: i64) -> None:
        super().__init__(QUICK)
        self.x = x
        self.y = y
        self.z = z
        self.watch(x, BOUNDS)
        self.watch(y, BOUNDS)
        self.watch(z, BOUNDS)

    def propagate(self, store: Store) -> bool:
        x, y = self.x, self.y
        a, b = store.lo(x) * store.lo(y), store.lo(x) * store.hi(y)
        c, d = store.hi(x) * store.lo(y), store.hi(x) * store.hi(y)
        return (
            clamp(store, self.z, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)))
            and self._divide(store, x, y)
            and self._divide(store, y, x)
        )

    def _divide(self, store: Store, factor: i64, other: i64) -> bool:
        low, high = store.lo(self.z), store.hi(self.z)
        start, end = store.lo(other), store.hi(other)
        if low <= 0 <= high and start <= 0 <= end:
            return True
        least: i64 = MAX_MAGNITUDE
        most: i64 = -MAX_MAGNITUDE
        if end > 0:
            least = min(ceiling(low, max(start, 1)), ceiling(low, end))
            most = max(high // max(start, 1), high // end)
        if start < 0:
            least = min(least, min(ceiling(high, min(end, -1)), ceiling(high, start)))
            most = max(most, max(low // min(end, -1), low // start))
        return clamp(store, factor, least, most)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        if note != self.x:
            why.bounds(self.x)
        if note != self.y:
            why.bounds(self.y)
        if note != self.z:
            why.bounds(self.z)


@final
class Square(Propagator):
    """x * x = z, where x is not negative."""

    def __init__(self, x: i64, z: i64) -> None:
        super().__init__(QUICK)
        self.x = x
        self.z = z
        self.watch(x, BOUNDS)
        self.watch(z, BOUNDS)

    def propagate(self, store: Store) -> bool:
        low, high = store.lo(self.x), store.hi(self.x)
        if not clamp(store, self.z, low * low, high * high):
            return False
        low, high = store.lo(self.z), store.hi(self.z)
        return clamp(store, self.x, isqrt(low - 1) + 1 if low else 0, isqrt(high))

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        why.bounds(self.z if note == self.x else self.x)


def clamp(store: Store, x: i64, low: i64, high: i64) -> bool:
    """Bound a variable on both sides, with itself as the note."""
    return store.raise_lo(x, low, x) and store.lower_hi(x, high, x)


def ceiling(top: i64, bottom: i64) -> i64:
    return -(-top // bottom)
