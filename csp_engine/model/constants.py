"""Python's values as values of the language, and back."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import whole
from csp_engine.model.expressions import Expr
from csp_engine.model.limits import MAX_LENGTH, MAX_NESTING
from csp_engine.model.values import Array, Item, check_size, key_of


def from_python(value: object) -> object:
    """A copy in the language's own types. A float is read as it prints, and NaN as `none`."""
    check_size(value)
    return _convert(value)


def is_plain_data(value: object) -> bool:
    """Whether a value is only integers, ASCII texts, lists and dicts, well within the limits."""
    return _room_after(value, MAX_LENGTH, 1) >= 0


def _room_after(value: object, room: int, depth: int) -> int:
    """How many entries may follow this value: negative if none, or if it is not plain data."""
    if value is None or isinstance(value, int) or (type(value) is str and value.isascii()):
        return room - 1
    inside: list[object]
    if type(value) is list:
        inside = value
    elif type(value) is dict:
        inside = [*value, *value.values()]
    else:
        return -1
    for part in inside:
        if room < 0 or depth >= MAX_NESTING:
            return -1
        room = _room_after(part, room, depth + 1)
    return room - 1


def _convert(value: object) -> object:
    if value is None or isinstance(value, (int, str, Expr, Item, Array)):
        return value
    if isinstance(value, list):
        return [_convert(entry) for entry in value]
    if isinstance(value, tuple):
        return tuple([_convert(entry) for entry in value])
    if isinstance(value, dict):
        return {key_of(_convert(key)): _convert(entry) for key, entry in value.items()}
    if isinstance(value, range) and value.step == 1:
        return value
    if isinstance(value, Mapping):
        return _convert(dict(value))
    if isinstance(value, Fraction):
        return whole(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, (float, Decimal)) and not math.isinf(value):
        return None if math.isnan(value) else whole(Fraction(str(value)))
    if isinstance(value, Iterable):
        return from_python(list(value))
    raise PuzzleError(f"a puzzle cannot hold the value {value!r}")


def to_python(constant: object) -> Any:
    """A resolved value, with each array as a list if it is over a range, and else as a dict."""
    if isinstance(constant, Array):
        entries = to_python(constant.entries)
        if constant.axis.is_range:
            return entries
        return {key_of(key): entries[place] for place, key in enumerate(constant.axis.keys)}
    if isinstance(constant, list):
        return [to_python(entry) for entry in constant]
    if isinstance(constant, tuple):
        return tuple([to_python(entry) for entry in constant])
    if isinstance(constant, dict):
        return {key: to_python(entry) for key, entry in constant.items()}
    return constant
