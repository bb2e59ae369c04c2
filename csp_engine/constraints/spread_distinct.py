"""All-different, for members whose values do not fit in one mask."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.constraints.base import Builder, Lit, View
from csp_engine.kernel.bits import bit, lowest
from csp_engine.kernel.propagator import BOUNDS, FIXED, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.kernel.variables import ELSEWHERE, PAGE_SIZE

_MAX_COVER_LITERALS: Final = 300_000


def post_spread_distinct(builder: Builder, views: list[View], guard: Lit) -> None:
    store = builder.store
    pages = [builder.pages(v.x) if store.is_wide(v.x) else vec[i64]([v.x]) for v in views]
    builder.add(SpreadDistinct(store, views, pages), guard)
    low = min([int(store.lo(view.x) + view.offset) for view in views])
    high = max([int(store.hi(view.x) + view.offset) for view in views])
    spare = high - low + 1 - len(views)
    if spare < 0:
        builder.clause([guard.negated()])
    elif spare == 0 and len(views) ** 2 <= _MAX_COVER_LITERALS:
        # Every value is needed, so each gets a clause that some member takes it.
        takers = [[guard.negated()] for _ in views]
        for at, view in enumerate(views):
            for page in pages[at]:
                rest = store.state[page] & ~(ELSEWHERE if page != view.x else 0)
                while rest:
                    place = int(store.base[page] + lowest(rest) + view.offset) - low
                    if 0 <= place < len(views):
                        takers[place].append(Lit(page, rest & -rest))
                    rest &= rest - 1
        for literals in takers:
            builder.clause(literals)


@final
class SpreadDistinct(Propagator):
    """A fixed member's value leaves the others' pages, or their bounds if they have no pages."""

    def __init__(self, store: Store, views: list[View], pages: list[vec[i64]]) -> None:
        super().__init__(QUICK)
        self.xs = vec[i64]([view.x for view in views])
        self.offsets = vec[i64]([view.offset for view in views])
        flat = vec[i64]()
        starts = vec[i64]([0])
        for at, view in enumerate(views):
            for page in pages[at]:
                flat = append(flat, page)
            starts = append(starts, len(flat))
            self.watch(view.x, FIXED if len(pages[at]) else BOUNDS, at)
        self.pages = flat
        self.starts = starts

    def propagate(self, store: Store) -> bool:
        for news in range(len(self.xs) if self.stale else self.unread):
            member = news if self.stale else self.inbox[news]
            is_fixed = store.is_fixed(self.xs[member])
            if not is_fixed and self.starts[member] < self.starts[member + 1]:
                continue
            for other in range(len(self.xs)):
                if other == member:
                    continue
                if is_fixed:
                    if not self._remove(store, other, member):
                        return False
                elif store.is_fixed(self.xs[other]) and not self._remove(store, member, other):
                    return False
        return True

    def _remove(self, store: Store, loser: i64, owner: i64) -> bool:
        x = self.xs[loser]
        value = store.lo(self.xs[owner]) + self.offsets[owner] - self.offsets[loser]
        if not store.is_wide(x):
            return store.narrow(x, ~bit(value - store.base[x]), owner)
        low, high = store.lo(x), store.hi(x)
        start = self.starts[loser]
        if value < low or value > high:
            return True
        if start < self.starts[loser + 1]:
            place = value - store.base[self.pages[start]]
            page = self.pages[start + place // PAGE_SIZE]
            return store.narrow(page, ~bit(place % PAGE_SIZE), owner)
        if value == low:
            return store.raise_lo(x, value + 1, owner)
        return value != high or store.lower_hi(x, value - 1, owner)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        why.domain(self.xs[note])
        if needed < 0:
            why.cite(cell, why.state(cell))
