"""A condition that is checked by the plain evaluator, as its numbers pass a machine word."""

from __future__ import annotations

from typing import Final, cast, final

from csp_engine.constraints.base import ConstraintType
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Call, Expr, Unknown
from csp_engine.model.walking import scope_of

_MAX_ASSIGNMENTS: Final = 1_000_000


def evaluated(condition: Expr, unknowns: list[Unknown]) -> Call | None:
    """A call that says the same, unless its unknowns have too many assignments to try."""
    scope = [unknowns[number] for number in scope_of(condition)]
    assignments = 1
    for unknown in scope:
        domain = unknown.domain
        assignments *= domain.stop - domain.start if isinstance(domain, range) else len(domain)
    if assignments > _MAX_ASSIGNMENTS:
        return None
    return Call(EvaluatedType("evaluated"), list(scope), (condition, scope))


@final
class EvaluatedType(ConstraintType):
    """The data is the condition and its unknowns, which are the operands."""

    def holds(self, values: list[object], data: object) -> bool:
        condition, scope = cast(tuple[Expr, list[Unknown]], data)
        assignment = {unknown.number: values[at] for at, unknown in enumerate(scope)}
        return Evaluator(assignment).value(condition) is True
