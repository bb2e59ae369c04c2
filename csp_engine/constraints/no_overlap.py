"""`no_overlap(starts, lengths)`: one task at a time. A task of length 0 is never in the way."""

from __future__ import annotations

from typing import Any, Final

from csp_engine.constraints.arguments import check_pairs, columns
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.literals import Lit, View
from csp_engine.kernel.store import CONSTANT
from csp_engine.model.arithmetic import add
from csp_engine.model.comparisons import at_most, match
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import Call
from csp_engine.model.logic import all_of, any_of
from csp_engine.propagators.scheduling.timetable import Timetable

_MAX_PAIRED: Final = 100


class NoOverlapType(ConstraintType):
    """The operands are the starts and then the lengths, which may not be negative."""

    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "starts, lengths")
        operands = columns(self.name, arguments)
        check_pairs(self.name, len(operands) // 2)
        return self.call(operands, None)

    def holds(self, values: list[Any], data: object) -> bool:
        count = len(values) // 2
        spans = sorted(
            [(values[at], values[count + at]) for at in range(count) if values[count + at]]
        )
        if any(length < 0 for _, length in spans):
            return False
        return all(sum(spans[at - 1]) <= spans[at][0] for at in range(1, len(spans)))

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        """A few tasks get a choice of order for each pair, which search learns most from."""
        count = len(call.args) // 2
        views = builder.task_views(call.args)
        if views is None:
            return False
        views += [View(CONSTANT, 1)] * (count + 1)
        if count <= _MAX_PAIRED:
            builder.require(self.rewrite(call, Deadline()), guard)
        else:
            for length in call.args[count:]:
                builder.require(at_most(0, length), guard)
            builder.add(Timetable(views), guard)
        builder.add_edge_finder(views, guard)
        return True

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        count = len(call.args) // 2
        starts, lengths = call.args[:count], call.args[count:]
        ends = [add(starts[at], lengths[at]) for at in range(count)]
        empty = [match(length, 0, True) for length in lengths]
        conditions = [at_most(0, length) for length in lengths]
        for b in range(count):
            deadline.check()
            for a in range(b):
                orders = [at_most(ends[a], starts[b]), at_most(ends[b], starts[a])]
                conditions.append(any_of([empty[a], empty[b], *orders]))
        return all_of(conditions)
