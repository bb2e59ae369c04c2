"""`inverse(xs, ys)`: xs[i] = j just when ys[j] = i, each by its own indexes."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.arguments import check_pairs, scalar
from csp_engine.constraints.base import Builder, ConstraintType, Lit, View
from csp_engine.kernel.bits import WIDTH, below, bit, lowest, shifted, single, zeros
from csp_engine.kernel.propagator import ANY_CHANGE, QUICK, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import OLD, PREVIOUS, Store
from csp_engine.model.comparisons import among, check_comparable, match
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Call
from csp_engine.model.lists import entries, index_at
from csp_engine.model.logic import all_of, iff

# A note is the member that caused a narrowing, plus this times the member that was narrowed.
_MEMBERS: Final = 2 * WIDTH
_MAX_INDEX: Final = 1 << 40


class InverseType(ConstraintType):
    """The operands are xs and then ys; the data is the index of each."""

    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "xs, ys")
        xs, ys = [[scalar(entry) for entry in entries(each)] for each in arguments]
        if len(xs) != len(ys):
            raise PuzzleError(f"`inverse` needs lists of one length, not {len(xs)} and {len(ys)}")
        check_pairs(self.name, len(xs))
        indexes = [scalar(index_at(each, at)) for each in arguments for at in range(len(xs))]
        for x, y in zip(xs, ys, strict=True):
            check_comparable(x, indexes[len(xs) :])
            check_comparable(y, indexes[: len(xs)])
        return self.call(xs + ys, indexes)

    def holds(self, values: list[object], data: object) -> bool:
        indexes, half = cast(list[object], data), len(values) // 2
        forward = {(indexes[at], values[at]) for at in range(half)}
        return forward == {(values[at], indexes[at]) for at in range(half, len(values))}

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        """Only for few entries, whose indexes are runs of integers."""
        indexes, half = cast(list[object], call.data), len(call.args) // 2
        views: list[View] = []
        for at, operand in enumerate(call.args):
            targets = indexes[half:] if at < half else indexes[:half]
            first = targets[0]
            if half > WIDTH or not isinstance(first, int) or abs(first) > _MAX_INDEX:
                return False
            if targets != list(range(first, first + half)):
                return False
            view = builder.integer(operand)
            if view is None or builder.store.is_wide(view.x):
                return False
            builder.require(among(operand, range(first, first + half), True), guard)
            views.append(View(view.x, view.offset - first))
        builder.add(Inverse(builder.store, views), guard)
        return True

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        indexes, args, half = cast(list[object], call.data), call.args, len(call.args) // 2
        conditions = [among(x, indexes[half:], True) for x in args[:half]]
        conditions += [among(y, indexes[:half], True) for y in args[half:]]
        for i in range(half):
            deadline.check()
            for j in range(half, len(args)):
                there, back = match(args[i], indexes[j], True), match(args[j], indexes[i], True)
                conditions.append(iff(there, back))
        return all_of(conditions)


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
