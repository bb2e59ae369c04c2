"""Floor division and its remainder, by their bounds."""

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.propagator import BOUNDS, QUICK, Propagator
from csp_engine.kernel.store import Store
from csp_engine.propagators.arithmetic.product import ceiling, clamp


@final
class Division(Propagator):
    """a = q * b + r and 0 <= r < b. Lowering makes b positive, and checks the magnitudes."""

    def __init__(self, a: i64, b: i64, q: i64, r: i64) -> None:
        super().__init__(QUICK)
        self.a = a
        self.b = b
        self.q = q
        self.r = r
        self.watch(a, BOUNDS)
        self.watch(b, BOUNDS)
        self.watch(q, BOUNDS)
        self.watch(r, BOUNDS)

    def propagate(self, store: Store) -> bool:
        a, b, q, r = self.a, self.b, self.q, self.r
        if not store.lower_hi(r, store.hi(b) - 1, r) or not store.raise_lo(b, store.lo(r) + 1, b):
            return False
        small, large = store.lo(b), store.hi(b)
        # The multiple of b that a must hold.
        low, high = store.lo(a) - store.hi(r), store.hi(a) - store.lo(r)
        least = min(ceiling(low, small), ceiling(low, large))
        least = max(least, min(store.lo(a) // small, store.lo(a) // large))
        if not clamp(store, q, least, max(high // small, high // large)):
            return False
        least, most = store.lo(q), store.hi(q)
        low, high = min(least * small, least * large), max(most * small, most * large)
        return (
            clamp(store, a, low + store.lo(r), high + store.hi(r))
            and clamp(store, r, store.lo(a) - high, store.hi(a) - low)
            and self._bound_divisor(store, least, most)
        )

    def _bound_divisor(self, store: Store, least: i64, most: i64) -> bool:
        """From q * b <= a - r and a < (q + 1) * b."""
        b = self.b
        low, high = store.lo(self.a), store.hi(self.a) - store.lo(self.r)
        if least > 0 and not store.lower_hi(b, high // least, b):
            return False
        if least < 0 and not store.raise_lo(b, ceiling(high, least), b):
            return False
        if most >= 0:
            return store.raise_lo(b, ceiling(low + 1, most + 1), b)
        return most == -1 or store.lower_hi(b, (low + 1) // (most + 1), b)
