"""`increasing(xs)`: each is less than the next."""

from __future__ import annotations

from typing import Any

from csp_engine.constraints.arguments import numbers, one_list
from csp_engine.constraints.base import ConstraintType
from csp_engine.model.comparisons import less
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import Call
from csp_engine.model.logic import all_of


class IncreasingType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        return self.call(numbers(one_list(arguments)), None)

    def holds(self, values: list[Any], data: object) -> bool:
        return values == sorted(set(values))

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        return all_of([less(call.args[at - 1], call.args[at]) for at in range(1, len(call.args))])
