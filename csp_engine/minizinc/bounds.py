"""The bounds that one constraint puts on its arguments."""

from __future__ import annotations

from math import isqrt
from typing import Any, Final

from csp_engine.minizinc.items import ENDLESS, ConstraintItem, ends_of, high_of, low_of

Bound = tuple[object, int, int]  # a value, and the least and the greatest that it can be

_LONGEST_POWER: Final = 256  # bits


def bounds_from(item: ConstraintItem) -> list[Bound]:
    """Each follows from the bounds of the other arguments, whose types have been checked."""
    name = item.name
    a: list[Any] = item.args
    if name in ("int_lin_eq", "int_lin_le"):
        return _linear(a[0], a[1], a[2], name == "int_lin_eq")
    if name in ("int_eq", "bool2int", "int_le", "int_lt"):
        return _linear([1, -1], a, -1 if name == "int_lt" else 0, name in ("int_eq", "bool2int"))
    if name == "int_plus":
        return _linear([1, 1, -1], a, 0, True)
    if name == "bool_lin_eq":
        return _linear([*a[0], -1], [*a[1], a[2]], 0, True)
    if name in ("int_min", "int_max"):
        return _extreme(a[2], a[:2], name == "int_max")
    if name in ("array_int_minimum", "array_int_maximum") and a[1]:
        return _extreme(a[0], a[1], name == "array_int_maximum")
    if name.startswith("array_") and name.endswith("_element") and a[1]:
        return [(a[0], 1, len(a[1])), _hull(a[2], a[1])]
    if name == "int_abs":
        return [(a[1], 0, _size(a[0])), (a[0], -high_of(a[1]), high_of(a[1]))]
    if name == "int_times":
        return _product(a[0], a[1], a[2])
    if name == "int_div":
        return [_quotient(a[0], a[1], a[2])]
    if name == "int_mod":
        most = min(_size(a[0]), _size(a[1]) - 1)
        return [(a[2], -most if low_of(a[0]) < 0 else 0, most if high_of(a[0]) > 0 else 0)]
    if name in ("int_pow", "int_pow_fixed"):
        base, exponent = max(1, _size(a[0])), max(0, high_of(a[1]))
        most = ENDLESS if (base.bit_length() - 1) * exponent > _LONGEST_POWER else base**exponent
        return [(a[2], -most if low_of(a[0]) < 0 else 0, most)]
    if name == "set_in":
        low, high = ends_of(a[1])
        return [(a[0], low, high)]
    return _of_global(name, a)


def _of_global(name: str, a: list[Any]) -> list[Bound]:
    if name == "csp_count":
        return [(a[2], 0, len(a[0]))]
    if name == "csp_table" and len(a[1]) >= len(a[0]):
        return [_hull(x, a[1][at :: len(a[0])]) for at, x in enumerate(a[0])]
    if name == "csp_circuit":
        return _among(a[0], a[1], len(a[0]))
    if name == "csp_regular":
        return _among(a[0], a[1], a[2])
    if name == "csp_inverse":
        return _among(a[0], a[3], len(a[2])) + _among(a[2], a[1], len(a[0]))
    return []


def _among(values: list[object], first: int, count: int) -> list[Bound]:
    return [(value, first, first + count - 1) for value in values]


def _size(value: object) -> int:
    return max(-low_of(value), high_of(value))


def _hull(result: object, values: list[object]) -> Bound:
    return result, min([low_of(v) for v in values]), max([high_of(v) for v in values])


def _linear(weights: list[int], values: list[object], limit: int, is_equal: bool) -> list[Bound]:
    if len(weights) != len(values):
        return []
    lows: list[int] = []
    highs: list[int] = []
    for at, value in enumerate(values):
        one, other = weights[at] * low_of(value), weights[at] * high_of(value)
        lows.append(min(one, other))
        highs.append(max(one, other))
    least, most = sum(lows), sum(highs)
    found: list[Bound] = []
    for at, weight in enumerate(weights):
        top = limit - least + lows[at]
        bottom = limit - most + highs[at] if is_equal else -ENDLESS
        if weight > 0:
            found.append((values[at], -(-bottom // weight), top // weight))
        elif weight < 0:
            found.append((values[at], -(-top // weight), bottom // weight))
    return found


def _extreme(result: object, values: list[object], is_greatest: bool) -> list[Bound]:
    lows, highs = [low_of(v) for v in values], [high_of(v) for v in values]
    found: list[Bound]
    if is_greatest:
        found = [(value, -ENDLESS, high_of(result)) for value in values]
        return [(result, max(lows), max(highs)), *found]
    found = [(value, low_of(result), ENDLESS) for value in values]
    return [(result, min(lows), min(highs)), *found]


def _product(x: object, y: object, result: object) -> list[Bound]:
    corners = [p * q for p in [low_of(x), high_of(x)] for q in [low_of(y), high_of(y)]]
    if x is y:
        root = ENDLESS if high_of(result) == ENDLESS else isqrt(max(0, high_of(result)))
        return [(result, max(0, min(corners)), max(corners)), (x, -root, root)]
    found: list[Bound] = [(result, min(corners), max(corners))]
    if low_of(result) > 0 or high_of(result) < 0:
        found.extend([(factor, -_size(result), _size(result)) for factor in [x, y]])
    return found


def _quotient(x: object, y: object, result: object) -> Bound:
    if low_of(x) >= 0 and 0 < low_of(y) <= high_of(y):
        return result, low_of(x) // high_of(y), high_of(x) // low_of(y)
    return result, -_size(x), _size(x)
