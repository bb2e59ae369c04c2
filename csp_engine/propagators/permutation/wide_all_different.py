"""All-different, for members whose values do not fit in one mask."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import bit, zeros
from csp_engine.kernel.literals import View
from csp_engine.kernel.propagator import BOUNDS, FIXED, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.kernel.variables import PAGE_SIZE


@final
class WideAllDifferent(Propagator):
    """A fixed member's value leaves the others' pages, or their bounds if they have no pages.

    A note is the member that took the value, or the complement of one whose bound skipped some.
    """

    def __init__(self, views: list[View], pages: list[vec[i64]], low: i64, slots: i64) -> None:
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
            if not len(pages[at]):
                self.priority = STEADY
        self.pages = flat
        self.starts = starts
        self.low = low
        # By value, a member that has taken it. This is checked when read, so nothing is undone.
        # Where values share a slot, the first to be taken keeps it.
        self.takers = zeros(slots)
        self.read_in = zeros(len(views))  # the run that last read each member
        self.runs: i64 = 0

    def propagate(self, store: Store) -> bool:
        self.runs += 1
        for news in range(len(self.xs) if self.stale else self.unread):
            member = news if self.stale else self.inbox[news]
            if self.read_in[member] == self.runs:
                continue
            self.read_in[member] = self.runs
            if store.is_fixed(self.xs[member]):
                if not self._take(store, member):
                    return False
            elif self.starts[member] == self.starts[member + 1] and not self._skip(store, member):
                return False
        return True

    def _slot(self, value: i64) -> i64:
        place = value - self.low
        return place if place < len(self.takers) else place % len(self.takers)

    def _is_taken(self, store: Store, value: i64) -> bool:
        taker = self.takers[self._slot(value)]
        x = self.xs[taker]
        return store.is_fixed(x) and store.lo(x) + self.offsets[taker] == value

    def _take(self, store: Store, owner: i64) -> bool:
        xs, offsets = self.xs, self.offsets
        value = store.lo(xs[owner]) + offsets[owner]
        slot = self._slot(value)
        taker = self.takers[slot]
        x = xs[taker]
        if not store.is_fixed(x) or self._slot(store.lo(x) + offsets[taker]) != slot:
            self.takers[slot] = owner
        for other in range(len(xs)):
            if other != owner and not self._remove(store, other, value - offsets[other], owner):
                return False
        return True

    def _skip(self, store: Store, member: i64) -> bool:
        """Move the bounds of an open member past the values that are taken."""
        x, offset = self.xs[member], self.offsets[member]
        low, high = store.bounds(x)
        while low <= high and self._is_taken(store, low + offset):
            low += 1
        while low < high and self._is_taken(store, high + offset):
            high -= 1
        return store.raise_lo(x, low, ~member) and store.lower_hi(x, high, ~member)

    def _remove(self, store: Store, loser: i64, value: i64, owner: i64) -> bool:
        x = self.xs[loser]
        if not store.is_wide(x):
            return store.narrow(x, ~bit(value - store.base[x]), owner)
        low, high = store.bounds(x)
        if value < low or value > high:
            return True
        start = self.starts[loser]
        if start < self.starts[loser + 1]:
            place = value - store.base[self.pages[start]]
            page = self.pages[start + place // PAGE_SIZE]
            return store.narrow(page, ~bit(place % PAGE_SIZE), owner)
        if value == low:
            return store.raise_lo(x, value + 1, owner)
        return value != high or store.lower_hi(x, value - 1, owner)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        if needed < 0:
            why.cite(cell, why.state(cell))
        if note >= 0:
            why.domain(self.xs[note])
            return
        x, offset = self.xs[~note], self.offsets[~note]
        if cell == x:
            first, last = why.lo(x), why.needed_lo(x, needed) - 1
        else:
            first, last = why.needed_hi(x, needed) + 1, why.hi(x)
        for value in range(first + offset, last + offset + 1):
            why.domain(self.xs[self.takers[self._slot(value)]])
