"""Any relation between two small variables."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import lowest, size
from csp_engine.kernel.propagator import ANY_CHANGE, ENTAILED, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store


@final
class BinaryTable(Propagator):
    """`partners[b]` is the mask of y's values that go with bit b of x."""

    def __init__(self, x: i64, y: i64, partners: vec[i64]) -> None:
        super().__init__(QUICK)
        self.x = x
        self.y = y
        self.partners = partners
        self.refutes = True
        self.idempotent = True
        self.watch(x, ANY_CHANGE)
        self.watch(y, ANY_CHANGE)
        self.effort += len(partners)

    def propagate(self, store: Store) -> bool:
        rest, right = store.state[self.x], store.state[self.y]
        kept: i64 = 0
        reached: i64 = 0
        while rest:
            found = self.partners[lowest(rest)] & right
            if found:
                kept |= rest & -rest
                reached |= found
            rest &= rest - 1
        if not kept:
            return self.refute(store, 0)
        if self.is_active(store):
            store.narrow(self.x, kept, 0)
            store.narrow(self.y, reached, 0)
        return True

    def _partners_of(self, values: i64) -> i64:
        reached: i64 = 0
        while values:
            reached |= self.partners[lowest(values)]
            values &= values - 1
        return reached

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        if cell == self.x:
            why.lost(self.y, self._partners_of(needed))
            return
        supporters: i64 = 0
        rest = why.store.root[self.x]
        while rest:
            if self.partners[lowest(rest)] & needed:
                supporters |= rest & -rest
            rest &= rest - 1
        why.lost(self.x, supporters)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        why.domain(self.x)
        why.lost(self.y, self._partners_of(why.state(self.x)))

    def remainder(self, store: Store) -> i64:
        return i64(0) if self.ways(store) else ENTAILED

    def ways(self, store: Store) -> i64:
        rest, right = store.state[self.x], store.state[self.y]
        count: i64 = 0
        while rest:
            count += size(self.partners[lowest(rest)] & right)
            rest &= rest - 1
        return i64(0) if count == size(store.state[self.x]) * size(right) else count

    def first_way(self, store: Store) -> tuple[i64, i64]:
        left = store.state[self.x]
        return self.x, left & -left
