"""`x = y + k` and `x != y + k` on small variables."""

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.bits import shifted, single, size
from csp_engine.kernel.propagator import ANY_CHANGE, ENTAILED, FIXED, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store


@final
class Equal(Propagator):
    """Bit b of y goes with bit b + shift of x."""

    def __init__(self, x: i64, y: i64, shift: i64) -> None:
        super().__init__(QUICK)
        self.x = x
        self.y = y
        self.shift = shift
        self.refutes = True
        self.idempotent = True
        self.watch(x, ANY_CHANGE)
        self.watch(y, ANY_CHANGE)

    def _common(self, store: Store) -> i64:
        return store.state[self.x] & shifted(store.state[self.y], self.shift)

    def propagate(self, store: Store) -> bool:
        common = self._common(store)
        if not common:
            return self.refute(store, 0)
        if self.is_active(store):
            store.narrow(self.x, common, 0)
            store.narrow(self.y, shifted(common, -self.shift), 0)
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        if cell == self.x:
            why.lost(self.y, shifted(needed, -self.shift))
        else:
            why.lost(self.x, shifted(needed, self.shift))

    def explain_refutation(self, why: Reason, note: i64) -> None:
        left = why.state(self.x)
        why.lost(self.y, shifted(left, -self.shift))
        why.lost(self.x, ~left & shifted(why.store.root[self.y], self.shift))

    def ways(self, store: Store) -> i64:
        return i64(0) if store.is_fixed(self.x) else size(self._common(store))

    def first_way(self, store: Store) -> tuple[i64, i64]:
        common = self._common(store)
        return self.x, common & -common


@final
class NotEqual(Propagator):
    """Bit b of y clashes with bit b + shift of x."""

    def __init__(self, x: i64, y: i64, shift: i64) -> None:
        super().__init__(QUICK)
        self.x = x
        self.y = y
        self.shift = shift
        self.refutes = True
        self.idempotent = True
        self.watch(x, FIXED)
        self.watch(y, FIXED)

    def propagate(self, store: Store) -> bool:
        left, right = store.state[self.x], store.state[self.y]
        clash = shifted(right, self.shift)
        if left == clash and single(right):
            return self.refute(store, 0)
        if not self.is_active(store):
            return True
        if single(right):
            return store.narrow(self.x, ~clash, 0)
        return not single(left) or store.narrow(self.y, ~shifted(left, -self.shift), 0)

    def remainder(self, store: Store) -> i64:
        may_clash = store.state[self.x] & shifted(store.state[self.y], self.shift)
        return i64(0) if may_clash else ENTAILED

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        why.domain(self.y if cell == self.x else self.x)
