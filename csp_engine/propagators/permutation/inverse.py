"""Two permutations that undo each other, channelled value by value."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, below, bit, lowest, shifted, single, zeros
from csp_engine.kernel.literals import View
from csp_engine.kernel.propagator import ANY_CHANGE, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import OLD, PREVIOUS, Store

# A note is the member that caused a narrowing, plus this times the member that was narrowed.
_MEMBERS: Final = 2 * WIDTH


@final
class Inverse(Propagator):
    """Two halves of small members. Each names, from 0, a member of the other half."""

    def __init__(self, store: Store, views: list[View]) -> None:
        super().__init__(QUICK)
        self.half: i64 = len(views) // 2
        self.xs = vec[i64]([view.x for view in views])
        self.shifts = vec[i64]([store.base[view.x] + view.offset for view in views])
        # For each member, at least those that it has stopped naming since it was last read.
        self.dropped = zeros(len(views))
        self.entries = zeros(len(views))  # on the trail, while the news is read
        self.idempotent = True
        for member, view in enumerate(views):
            self.watch(view.x, ANY_CHANGE, member)

    def propagate(self, store: Store) -> bool:
        half = self.half
        # The changed members of the half that is being read, and of the other half.
        here = there = below(half) if self.stale else i64(0)
        dropped, entries, inbox = self.dropped, self.entries, self.inbox
        if self.stale:
            for member in range(len(dropped)):
                dropped[member] = below(half)
        for news in range(self.unread):
            entries[inbox[news]] = store.last[self.xs[inbox[news]]]
        # Each piece of news is one of its variable's latest entries. The root keeps none.
        for news in range(self.unread):
            member = inbox[news]
            here |= bit(member) & below(half)
            there |= bit(member - half)
            entry = entries[member]
            if entry < 0:
                dropped[member] = below(half)
            else:
                lost = store.trail[entry + OLD] & ~store.state[self.xs[member]]
                dropped[member] |= shifted(lost, self.shifts[member])
                entries[member] = store.trail[entry + PREVIOUS]
        start: i64 = 0
        while here or there:
            while here:
                changed = self._reflect(store, start + lowest(here), start)
                if changed < 0:
                    return False
                there |= changed
                here &= here - 1
            here, there, start = there, here, half - start
        return True

    def _reflect(self, store: Store, member: i64, start: i64) -> i64:
        """Make the other half agree with a member. Gives those that changed, or -1 on failure."""
        xs, shifts, state, others = self.xs, self.shifts, store.state, self.half - start
        own = state[xs[member]]
        named = shifted(own, shifts[member])
        dropped = self.dropped
        rest = dropped[member] | named if single(own) else dropped[member] & ~named
        rest &= below(self.half)
        dropped[member] = 0
        changed: i64 = 0
        while rest:
            at = lowest(rest)
            rest &= rest - 1
            other = others + at
            mask = bit(member - start - shifts[other])
            if not named >> at & 1:
                mask = ~mask
            lost = state[xs[other]] & ~mask
            if lost:
                if not store.narrow(xs[other], mask, member + _MEMBERS * other):
                    return -1
                dropped[other] |= shifted(lost, shifts[other])
                changed |= bit(at)
        return changed

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        member, other = note % _MEMBERS, note // _MEMBERS
        x, naming = self.xs[member], bit(other % self.half - self.shifts[member])
        if needed == bit(member % self.half - self.shifts[other]):
            why.lost(x, naming)
        else:
            why.within(x, naming)
