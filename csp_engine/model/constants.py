"""Python's values as values of the language."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Integral

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import whole
from csp_engine.model.expressions import Expr
from csp_engine.model.values import Array, Item, check_size, key_of


def from_python(value: object) -> object:
    """A copy in the language's own types. A float is read as it prints: 0.1 is one tenth."""
    check_size(value)
    return _convert(value)


def _convert(value: object) -> object:
    if value is None or isinstance(value, (int, str, Expr, Item, Array)):
        return value
    if isinstance(value, list):
        return [_convert(entry) for entry in value]
    if isinstance(value, tuple):
        return tuple([_convert(entry) for entry in value])
    if isinstance(value, range) and value.step == 1:
        return value
    if isinstance(value, Mapping):
        return {key_of(_convert(key)): _convert(entry) for key, entry in value.items()}
    if isinstance(value, Fraction):
        return whole(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, (float, Decimal)) and math.isfinite(value):
        return whole(Fraction(str(value)))
    if isinstance(value, Iterable):
        return from_python(list(value))
    raise PuzzleError(f"a puzzle cannot hold the value {value!r}")
