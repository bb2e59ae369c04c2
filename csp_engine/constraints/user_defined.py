"""A constraint type that calls plain Python, which cannot subclass compiled code."""

from __future__ import annotations

from functools import partial
from typing import Protocol, final

from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.kernel.literals import Lit
from csp_engine.model.expressions import Call
from csp_engine.propagators.extensional.forward_checking import ForwardCheck


class UserCode(Protocol):
    """A constraint type written in plain Python."""

    def build(self, arguments: list[object]) -> object: ...

    def holds(self, values: list[object], data: object) -> bool: ...

    def post(self, builder: Builder, call: Call, truth: bool, guard: Lit) -> None: ...


@final
class UserType(ConstraintType):
    def __init__(self, name: str, definition: UserCode) -> None:
        super().__init__(name)
        self.definition = definition

    def __reduce__(self) -> tuple[object, ...]:
        return getattr, (self.definition, "relation")

    def build(self, arguments: list[object]) -> object:
        return self.definition.build(arguments)

    def holds(self, values: list[object], data: object) -> bool:
        return self.definition.holds(values, data)


def post_predicate(builder: Builder, call: Call, truth: bool, guard: Lit) -> None:
    """Where the guard holds, the call must be true, or false."""
    if isinstance(call.relation, UserType):
        builder.runs_user_code = True
        call.relation.definition.post(builder, call, truth, guard)
        return
    readers = [builder.reader(operand) for operand in call.args]
    check = ForwardCheck(builder.store, partial(_holds, call), readers, truth)
    builder.add(check.strongest(builder.store, {}), guard)


def _holds(call: Call, values: list[object]) -> bool:
    return call.relation.holds(values, call.data)
