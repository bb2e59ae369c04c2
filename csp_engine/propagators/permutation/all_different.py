"""All-different on small variables: naked and hidden singles, and Hall sets as in Régin (1994)."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, lowest, single, size, zeros
from csp_engine.kernel.literals import View
from csp_engine.kernel.propagator import ANY_CHANGE, ENTAILED, FIXED, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.backoff import Backoff
from csp_engine.propagators.permutation.matching import Matching

# A note is the member concerned, plus this times (1 + the value that only it can take), if any.
# Or it is the complement of the values of a Hall set.
_LONELY: Final = 1 << 32
_MAX_SPARE: Final = 2
_LONGEST_BACKOFF: Final = 64


# Fixed members move to the slots before `done`, where they are not read again until undone.
_X: Final = 0
_SHIFT: Final = 1
_MEMBER: Final = 2
_TAKEN: Final = 3  # by the members before this slot
_LEVEL: Final = 4  # on which those were all seen to be fixed
_STAMP: Final = 5
_SLOT: Final = 6


def first_of_one_mask(store: Store, views: list[View]) -> int | None:
    """Where a mask starts that holds the values of them all, if one does."""
    first = store.base[views[0].x] + views[0].offset
    last = first
    for view in views:
        first = min(first, store.base[view.x] + view.offset)
        last = max(last, store.hi(view.x) + view.offset)
        if store.is_wide(view.x) or last - first >= WIDTH:
            return None
    return int(first)


@final
class AllDifferent(Propagator):
    """For members whose values all fit in one mask, once each is shifted into place.

    Removes the values that are taken. Where every value is needed, also gives a value to the only
    member that can take it. In a hard search it looks for Hall sets too.
    """

    def __init__(self, store: Store, views: list[View], first: i64) -> None:
        super().__init__(QUICK)
        self.xs = vec[i64]([view.x for view in views])
        self.shifts = vec[i64]([store.base[view.x] + view.offset - first for view in views])
        self.slots = zeros((len(views) + 1) * _SLOT)
        self.done: i64 = 0
        self.idempotent = True
        self.matching: Matching | None = None
        self.backoff = Backoff(_LONGEST_BACKOFF)
        union: i64 = 0
        for at in range(len(views)):
            union |= store.state[self.xs[at]] << self.shifts[at]
        # With many values to spare, only a fixing is likely to matter.
        events: i64 = FIXED
        if size(union) - len(views) <= _MAX_SPARE:
            events = ANY_CHANGE
            self.priority = STEADY
        for x in self.xs:
            self.watch(x, events)

    def reset(self) -> None:
        for member in range(len(self.xs)):
            self.slots[member * _SLOT + _X] = self.xs[member]
            self.slots[member * _SLOT + _SHIFT] = self.shifts[member]
            self.slots[member * _SLOT + _MEMBER] = member
        self.done = 0
        self.matching = None
        self.backoff.reset()

    def propagate(self, store: Store) -> bool:
        if not self._singles(store):
            return False
        return not (store.is_learning and self.backoff.is_over()) or self._hall_sets(store)

    def _hall_sets(self, store: Store) -> bool:
        xs, shifts = self.xs, self.shifts
        matching = self.matching = self.matching or Matching(len(xs))
        before = store.top
        alive = True
        while alive:
            for at in range(len(xs)):
                matching.domains[at] = store.state[xs[at]] << shifts[at]
            crowded = matching.repair()
            values = crowded or matching.useful_hall_set()
            if not values:
                break
            if crowded:
                alive = self.refute(store, ~values)
            else:
                for at in range(len(xs)):
                    if alive and matching.own[at] & values == 0:
                        alive = store.narrow(xs[at], ~values >> shifts[at], ~values)
                alive = alive and self._singles(store)
        self.backoff.after(store.top != before)
        return alive

    def _singles(self, store: Store) -> bool:
        state, slots = store.state, self.slots
        end = len(slots) - _SLOT
        done = self.done
        while done and not store.still_stands(slots[done + _LEVEL], slots[done + _STAMP]):
            done -= _SLOT
        taken = slots[done + _TAKEN]
        while True:
            once: i64 = 0
            twice: i64 = 0
            at = done
            while at < end:
                values = state[slots[at + _X]] << (slots[at + _SHIFT] & 63)
                if not single(values):
                    twice |= once & values
                    once |= values
                elif taken & values:
                    self.done = done
                    return store.narrow(slots[at + _X], 0, slots[at + _MEMBER])
                else:
                    taken |= values
                    _swap_members(slots, at, done)
                    done += _SLOT
                    slots[done + _TAKEN] = taken
                    slots[done + _LEVEL] = store.level
                    slots[done + _STAMP] = store.stamp
                at += _SLOT
            self.done = done
            spare = size(once | taken) - len(self.xs)
            if spare < 0:
                return self.refute(store, 0)
            lonely = i64(0) if spare else once & ~twice & ~taken
            if not (once & taken) | lonely:
                return True
            again = False
            while at > done:
                at -= _SLOT
                x, shift = slots[at + _X], slots[at + _SHIFT] & 63
                values = state[x] << shift
                if values & lonely:
                    own = values & lonely & -(values & lonely)
                    store.narrow(x, own >> shift, slots[at + _MEMBER] + _LONELY * (1 + lowest(own)))
                    again = True
                elif values & taken:
                    if not store.narrow(x, ~taken >> shift, slots[at + _MEMBER]):
                        return False
                    again = again or single(values & ~taken)
            if not again:
                return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        xs, shifts = self.xs, self.shifts
        if note < 0:
            self._cite_members_within(why, ~note, size(~note))
            return
        member = note % _LONELY
        if note >= _LONELY:
            one: i64 = 1
            self._cite_union(why, len(xs))
            for at in range(len(xs)):
                if at != member:
                    why.lost(xs[at], one << (note // _LONELY - 1) >> shifts[at])
            return
        needed <<= shifts[member]
        for at in range(len(xs)):
            values = why.state(xs[at])
            if values << shifts[at] & needed and at != member and single(values):
                why.within(xs[at], values)
                needed &= ~(values << shifts[at])
                if not needed:
                    return

    def explain_refutation(self, why: Reason, note: i64) -> None:
        if note < 0:
            self._cite_members_within(why, ~note, size(~note) + 1)
        else:
            self._cite_union(why, len(self.xs) - 1)

    def _cite_members_within(self, why: Reason, values: i64, count: i64) -> None:
        for at in range(len(self.xs)):
            x, own = self.xs[at], values >> self.shifts[at]
            if count and why.state(x) & ~own == 0:
                why.within(x, own)
                count -= 1

    def _cite_union(self, why: Reason, most: i64) -> None:
        """Cite that the members had at most so many values between them."""
        xs, shifts = self.xs, self.shifts
        union: i64 = 0
        for at in range(len(xs)):
            union |= why.store.root[xs[at]] << shifts[at]
        if size(union) > most:
            union = 0
            for at in range(len(xs)):
                union |= why.state(xs[at]) << shifts[at]
            for at in range(len(xs)):
                why.within(xs[at], union >> shifts[at])

    def remainder(self, store: Store) -> i64:
        """The values of the fixed members have left the others."""
        seen: i64 = 0
        for at in range(len(self.xs)):
            values = store.state[self.xs[at]] << self.shifts[at]
            if seen & values:
                return 0
            seen |= values
        return ENTAILED

    def add_pressure(self, store: Store, pressure: vec[i64]) -> None:
        xs, shifts, root = self.xs, self.shifts, store.root
        for at in range(len(xs)):
            for other in range(at):
                clashes = size(root[xs[at]] << shifts[at] & root[xs[other]] << shifts[other])
                pressure[xs[at]] += clashes
                pressure[xs[other]] += clashes

    def _two_placed(self, store: Store) -> i64:
        """The needed values that just two members can take."""
        once: i64 = 0
        twice: i64 = 0
        thrice: i64 = 0
        for at in range(len(self.xs)):
            values = store.state[self.xs[at]] << self.shifts[at]
            thrice |= twice & values
            twice |= once & values
            once |= values
        return twice & ~thrice if size(once) == len(self.xs) else i64(0)

    def ways(self, store: Store) -> i64:
        return 2 if self._two_placed(store) else 0

    def first_way(self, store: Store) -> tuple[i64, i64]:
        values = self._two_placed(store)
        value = values & -values
        at: i64 = 0
        while store.state[self.xs[at]] << self.shifts[at] & value == 0:
            at += 1
        return self.xs[at], value >> self.shifts[at]


def _swap_members(slots: vec[i64], one: i64, other: i64) -> None:
    if one != other:
        x, shift, member = slots[one + _X], slots[one + _SHIFT], slots[one + _MEMBER]
        slots[one + _X] = slots[other + _X]
        slots[one + _SHIFT] = slots[other + _SHIFT]
        slots[one + _MEMBER] = slots[other + _MEMBER]
        slots[other + _X] = x
        slots[other + _SHIFT] = shift
        slots[other + _MEMBER] = member
