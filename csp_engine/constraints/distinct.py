"""`distinct(xs)`: no two are equal."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.arguments import check_pairs, one_list
from csp_engine.constraints.base import Builder, ConstraintType, Lit, View
from csp_engine.constraints.spread_distinct import post_spread_distinct
from csp_engine.kernel.bits import WIDTH, lowest, single, size
from csp_engine.kernel.propagator import ANY_CHANGE, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.model.comparisons import match
from csp_engine.model.expressions import MIXED, NUMBER, SYMBOL, Call
from csp_engine.model.kinds import kind_of
from csp_engine.model.lists import flatten
from csp_engine.model.logic import all_of, defined
from csp_engine.model.values import Item, plain

# A note is the member concerned, plus this times (1 + the value that only it can take), if any.
_LONELY: Final = 1 << 32


class DistinctType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        members = flatten(one_list(arguments))
        if members and all(isinstance(member, Item) for member in members):
            return self.call([m.row for m in members if isinstance(m, Item)], None)
        operands = [plain(member) for member in members]
        kinds = {max(kind_of(operand), NUMBER) for operand in operands}
        if MIXED in kinds or (SYMBOL in kinds and NUMBER in kinds):
            return all_of([defined(operands), pairwise_different(operands)])
        return self.call(operands, None)

    def holds(self, values: list[object], data: object) -> bool:
        return len(set(values)) == len(values)

    def rewrite(self, call: Call) -> object:
        return pairwise_different(call.args)

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        views = builder.codes(call.args)
        if views is None:
            return False
        post_distinct(builder, views, guard)
        return True


def pairwise_different(values: list[object]) -> object:
    check_pairs("distinct", len(values))
    return all_of([match(a, b, False) for k, a in enumerate(values) for b in values[:k]])


def post_distinct(builder: Builder, views: list[View], guard: Lit) -> None:
    store = builder.store
    if len(views) < 2:
        return
    first = store.base[views[0].x] + views[0].offset
    last = first
    for view in views:
        first = min(first, store.base[view.x] + view.offset)
        last = max(last, store.hi(view.x) + view.offset)
        if store.is_wide(view.x) or last - first >= WIDTH:
            post_spread_distinct(builder, views, guard)
            return
    builder.add(Distinct(store, views, first), guard)


@final
class Distinct(Propagator):
    """For members whose values all fit in one mask, once each is shifted into place.

    Removes the values that are taken. Where every value is needed, also gives a value to the only
    member that can take it.
    """

    def __init__(self, store: Store, views: list[View], first: i64) -> None:
        super().__init__(QUICK)
        self.xs = vec[i64]([view.x for view in views])
        self.shifts = vec[i64]([store.base[view.x] + view.offset - first for view in views])
        self.idempotent = True
        for x in self.xs:
            self.watch(x, ANY_CHANGE)

    def propagate(self, store: Store) -> bool:
        xs, shifts, state = self.xs, self.shifts, store.state
        again = True
        while again:
            taken: i64 = 0
            once: i64 = 0
            twice: i64 = 0
            for at in range(len(xs)):
                values = state[xs[at]] << (shifts[at] & 63)
                if not single(values):
                    twice |= once & values
                    once |= values
                elif taken & values:
                    return store.narrow(xs[at], 0, at)
                else:
                    taken |= values
            spare = size(once | taken) - len(xs)
            if spare < 0:
                return self.refute(store, 0)
            lonely = 0 if spare else once & ~twice & ~taken
            if not (once & taken) | lonely:
                return True
            again = False
            for at in range(len(xs)):
                x, shift = xs[at], shifts[at] & 63
                values = state[x] << shift
                if values & (taken | lonely) == 0 or single(values):
                    continue
                if values & lonely:
                    own = values & lonely & -(values & lonely)
                    store.narrow(x, own >> shift, at + _LONELY * (1 + lowest(own)))
                elif not store.narrow(x, ~taken >> shift, at):
                    return False
                again = again or single(state[x])
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        xs, shifts = self.xs, self.shifts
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
        self._cite_union(why, len(self.xs) - 1)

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
        return twice & ~thrice if size(once) == len(self.xs) else 0

    def ways(self, store: Store) -> i64:
        return 2 if self._two_placed(store) else 0

    def first_way(self, store: Store) -> tuple[i64, i64]:
        values = self._two_placed(store)
        value = values & -values
        at: i64 = 0
        while store.state[self.xs[at]] << self.shifts[at] & value == 0:
            at += 1
        return self.xs[at], value >> self.shifts[at]
