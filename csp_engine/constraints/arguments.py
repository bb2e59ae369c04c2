"""Checks on the arguments of a constraint."""

from __future__ import annotations

from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import MIXED, Expr
from csp_engine.model.kinds import boolean, expected, kind_of, number
from csp_engine.model.limits import past_limit
from csp_engine.model.lists import entries, flatten, is_sequence
from csp_engine.model.values import plain, valued

MAX_PAIRED: Final = 2_000


def scalar(value: object) -> object:
    """A number, a Boolean, a symbol or `none`."""
    operand = plain(valued(value))
    if kind_of(operand) == MIXED and operand is not None:
        raise expected("a number or a symbol", operand)
    return operand


def scalars(value: object) -> list[object]:
    return [scalar(entry) for entry in flatten(entries(value))]


def numbers(value: object) -> list[object]:
    return [number(entry) for entry in flatten(entries(value))]


def booleans(value: object) -> list[object]:
    return [boolean(entry) for entry in flatten(entries(value))]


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


def columns(name: str, lists: list[object]) -> list[object]:
    """The numbers of several lists of one length, one list after another."""
    each = [numbers(value) for value in lists]
    if len({len(column) for column in each}) > 1:
        lengths = " and ".join([str(len(column)) for column in each])
        raise PuzzleError(f"`{name}` needs lists of one length, not {lengths}")
    return [operand for column in each for operand in column]


def check_pairs(name: str, count: int) -> None:
    """Call before stating a constraint pair by pair."""
    if count > MAX_PAIRED:
        raise past_limit(f"this `{name}`", MAX_PAIRED, "entries")
