"""Checks on the arguments of a constraint."""

from __future__ import annotations

from csp_engine.model.expressions import MIXED, Expr
from csp_engine.model.kinds import expected, kind_of, number
from csp_engine.model.lists import entries, flatten, is_sequence
from csp_engine.model.values import plain


def scalars(value: object) -> list[object]:
    """The numbers, Booleans and symbols in nested lists."""
    operands = [plain(entry) for entry in flatten(entries(value))]
    for operand in operands:
        if kind_of(operand) == MIXED and operand is not None:
            raise expected("a number or a symbol", operand)
    return operands


def numbers(value: object) -> list[object]:
    return [number(entry) for entry in flatten(entries(value))]


def constants(value: object) -> list[object]:
    values = scalars(value)
    for constant in values:
        if isinstance(constant, Expr):
            raise expected("a constant", constant)
    return values


def one_list(arguments: list[object]) -> list[object]:
    """The list that a function of one list was given, whole or as loose arguments."""
    if len(arguments) == 1 and is_sequence(arguments[0]):
        return entries(arguments[0])
    return arguments
