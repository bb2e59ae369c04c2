"""What each expression means, said as plainly as possible. The tests' oracle."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from fractions import Fraction
from typing import Any, Final, cast

from csp_engine.model import expressions as ops
from csp_engine.model.errors import misplaced
from csp_engine.model.expressions import Area, Call, Expr, Query, Regions, Sum, Unknown
from csp_engine.model.limits import MAX_NUMBER_BITS, past_limit

UNDEFINED: Final = object()


class Evaluator:
    """The values of expressions under one assignment, which is indexed by `Unknown.number`."""

    def __init__(self, assignment: Sequence[object] | dict[int, object]) -> None:
        self.assignment = assignment
        self.known: dict[Expr, object] = {}

    def value(self, operand: object) -> object:
        """A constant, or `UNDEFINED`."""
        if not isinstance(operand, Expr):
            return operand
        if isinstance(operand, Unknown):
            return self.assignment[operand.number]
        if operand not in self.known:
            result = self._compute(operand)
            if result is UNDEFINED and operand.kind == ops.BOOLEAN:
                result = False
            self.known[operand] = result
        return self.known[operand]

    def _compute(self, expr: Expr) -> object:
        if expr.op == ops.IF:
            return self.value(expr.args[1] if self.value(expr.args[0]) else expr.args[2])
        if expr.op == ops.ELEMENT:
            index = self.value(expr.args[0])
            if isinstance(index, int) and 1 <= index < len(expr.args):
                return self.value(expr.args[index])
            return UNDEFINED
        if isinstance(expr, Query):
            raise misplaced(expr.name)
        values = [self.value(arg) for arg in expr.args]
        if any(value is UNDEFINED for value in values):
            return UNDEFINED
        return apply(expr, values)


def apply(expr: Expr, values: list[Any]) -> object:
    """The value of any expression but a choice, given the defined values of its operands."""
    if isinstance(expr, Sum):
        terms = [weight * value for weight, value in zip(expr.weights, values, strict=True)]
        return whole(sum(terms) + expr.constant)
    if isinstance(expr, Call):
        return expr.relation.holds(values, expr.data)
    if isinstance(expr, Regions):
        return leaders(expr.size, expr.ends, values)
    if isinstance(expr, Area):
        return area(values[0], expr.node, expr.counted)
    return logic(expr.op, values) if expr.op >= ops.EQUAL else arithmetic(expr.op, values)


def arithmetic(op: int, values: list[Any]) -> object:
    """The value of a numeric operator other than a sum, or `UNDEFINED`."""
    if op == ops.PRODUCT:
        return whole(math.prod(values))
    if op == ops.ABS:
        return abs(values[0])
    if op == ops.MIN:
        return min(values) + 0
    if op == ops.MAX:
        return max(values) + 0
    if op in (ops.INDEX_OF, ops.OCCUPANT):
        return values.index(values[0], 1) if values[0] in values[1:] else UNDEFINED
    left, right = values
    if op == ops.POWER:
        return _power(left, right)
    if right == 0:
        return UNDEFINED
    if op == ops.DIVIDE:
        return whole(Fraction(left, right))
    return whole(left // right if op == ops.FLOOR_DIVIDE else left % right)


def logic(op: int, values: list[Any]) -> bool:
    """The value of a Boolean operator other than a call."""
    if op in (ops.EQUAL, ops.IFF):
        return bool(values[0] == values[1])
    if op == ops.NOT_EQUAL:
        return bool(values[0] != values[1])
    if op == ops.LESS:
        return bool(values[0] < values[1])
    if op == ops.AT_MOST:
        return bool(values[0] <= values[1])
    if op in (ops.MEMBER, ops.NOT_MEMBER):
        return _member(values[0], values[1]) == (op == ops.MEMBER)
    if op == ops.NOT:
        return not values[0]
    if op == ops.AND:
        return all(values)
    if op == ops.OR:
        return any(values)
    assert op == ops.DEFINED
    return True


def leaders(size: int, ends: list[int], joins: Sequence[object]) -> list[int]:
    """For each node, one node that stands for all that the true edges join it to."""
    above = list(range(size))

    def leader(node: int) -> int:
        while above[node] != node:
            above[node] = above[above[node]]
            node = above[node]
        return node

    for edge in range(len(ends) // 2):
        if joins[edge]:
            above[leader(ends[2 * edge])] = leader(ends[2 * edge + 1])
    return [leader(node) for node in range(size)]


def area(regions: list[int], node: int, counted: tuple[int, ...] | None) -> int:
    among = regions if counted is None else [regions[each] for each in counted]
    return among.count(regions[node])


def whole(number: Any) -> object:
    """An `int` in place of a whole `Fraction`, so that each number has one form."""
    if isinstance(number, int) or number.denominator != 1:
        return number
    return number.numerator


def _member(value: object, constants: object) -> bool:
    # A range would compare anything but an integer with each of its values in turn.
    if isinstance(constants, range):
        return isinstance(value, int) and constants.start <= value < constants.stop
    return value in cast(Container[object], constants)


def _power(base: Any, exponent: Any) -> object:
    if not isinstance(exponent, int) or (base == 0 and exponent < 0):
        return UNDEFINED
    size = max(abs(base.numerator), base.denominator).bit_length() - 1
    if size * abs(exponent) > MAX_NUMBER_BITS:
        raise past_limit("this power", MAX_NUMBER_BITS, "bits")
    return whole(Fraction(base) ** exponent)
