"""`cumulative(starts, lengths, needs, capacity)`: running tasks never need more than there is."""

from __future__ import annotations

from typing import Any

from csp_engine.constraints.arguments import check_pairs, columns
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.literals import Lit
from csp_engine.model.arithmetic import add, multiply, total
from csp_engine.model.comparisons import at_most, less
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import Call
from csp_engine.model.kinds import number
from csp_engine.model.logic import all_of, any_of
from csp_engine.propagators.scheduling.timetable import Timetable


class CumulativeType(ConstraintType):
    """The operands are the starts, lengths, needs and capacity. Only a start may be negative."""

    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, "starts, lengths, needs, capacity")
        operands = columns(self.name, arguments[:3])
        check_pairs(self.name, len(operands) // 3)
        return self.call([*operands, number(arguments[3])], None)

    def holds(self, values: list[Any], data: object) -> bool:
        count = len(values) // 3
        if min(values[count:]) < 0:
            return False
        tasks = [values[at:-1:count] for at in range(count)]
        return all(
            sum([need for start, length, need in tasks if start <= now < start + length])
            <= values[-1]
            for now in values[:count]
        )

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        args, count = call.args, len(call.args) // 3
        views = builder.task_views(args)
        if views is None:
            return False
        for operand in args[count:]:
            builder.require(at_most(0, operand), guard)
        for at in range(count):
            fits = at_most(args[2 * count + at], args[-1])
            builder.require(any_of([at_most(args[count + at], 0), fits]), guard)
        builder.add(Timetable(views), guard)
        builder.add_edge_finder(views, guard)
        return True

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        """The load only rises when a task starts, so those are the moments to check."""
        args, count = call.args, len(call.args) // 3
        ends = [add(args[at], args[count + at]) for at in range(count)]
        conditions = [at_most(0, operand) for operand in args[count:]]
        for task, now in enumerate(args[:count]):
            deadline.check()
            loads: list[object] = []
            for at in range(count):
                if at == task:
                    running = less(0, args[count + at])
                else:
                    running = all_of([at_most(args[at], now), less(now, ends[at])])
                loads.append(multiply(running, args[2 * count + at]))
            conditions.append(at_most(total(loads), args[-1]))
        return all_of(conditions)
