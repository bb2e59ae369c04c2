"""`inverse(xs, ys)`: xs[i] = j just when ys[j] = i, each by its own indexes."""

from __future__ import annotations

from typing import Final, cast

from csp_engine.constraints.arguments import check_pairs, scalar
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.bits import WIDTH
from csp_engine.kernel.literals import Lit, View
from csp_engine.model.comparisons import among, check_comparable, match
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Call
from csp_engine.model.lists import entries, index_at
from csp_engine.model.logic import all_of, iff
from csp_engine.propagators.permutation.inverse import Inverse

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
