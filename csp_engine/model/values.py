"""The values of the language beyond operands.

A list is a Python `list` (indexed from 1), a `range` of step 1, or an `Array`; a grid is a list
of rows. A tuple is a `tuple`, and a map a `dict`. No value is changed once it is made.
"""

from __future__ import annotations

from typing import Final, TypeGuard, cast

from mypy_extensions import mypyc_attr

from csp_engine.model.expressions import Expr
from csp_engine.model.limits import MAX_NESTING, check_length, past_limit
from csp_engine.model.rationals import is_fraction

_RANGE: Final[type] = range


@mypyc_attr(serializable=True)
class Axis:
    """An index set other than 1..n. Arrays of one declaration share it."""

    def __init__(self, keys: list[object], is_range: bool) -> None:
        self.keys = keys
        self.is_range = is_range
        self.places: dict[object, int] = {key_of(key): place for place, key in enumerate(keys)}
        self.incident: dict[object, list[int]] | None = None  # of edges: each point's, once asked


@mypyc_attr(serializable=True)
class Array:
    """A list with indexes of its own. An array of several axes is an array of arrays or lists."""

    def __init__(self, axis: Axis, entries: list[object]) -> None:
        self.axis = axis
        self.entries = entries


@mypyc_attr(serializable=True)
class Item:
    """An item of a logic grid: a value that also has a row, numbered from 1.

    `Ann` has a constant value and an unknown row; `pet of Ann` has an unknown value too.
    """

    def __init__(self, value: object, row: object, category: str | None) -> None:
        self.value = value
        self.row = row  # undefined where a spare item is left over
        self.category = category
        self.slot = row  # the same, but 0 there
        self.worth: object = None  # the 3 of `March = 3`
        self.holders: list[object] | None = None  # if shared, whether each row has it; no `row`


class Occupant(Item):
    """Whichever of a category's items, its `peers`, stands in a row. `place` counts among them."""

    def __init__(self, place: object, value: object, row: object, peers: Array) -> None:
        super().__init__(value, row, cast(Item, peers.entries[0]).category)
        self.place = place
        self.peers = peers


@mypyc_attr(serializable=True)
class Sentence:
    """A text with unknowns in its holes. It can be asked for, and is filled in by a solution."""

    def __init__(self, texts: list[str], holes: list[object]) -> None:
        self.texts = texts
        self.holes = holes


def plain(value: object) -> object:
    """An item's value; anything else as it is."""
    return value.value if isinstance(value, Item) else value


def valued(value: object) -> object:
    """What an item such as `March = 3` stands for in arithmetic; anything else as it is."""
    return value.worth if isinstance(value, Item) and value.worth is not None else value


# Compiled, `isinstance` is a slow call for `range` and for a tuple of built-in types. The next
# three tests are asked of nearly every value, so they avoid both.
def is_range(value: object) -> TypeGuard[range]:
    return type(value) is _RANGE


def is_simple(value: object) -> bool:
    """Whether a value is an integer or an expression, and so has no parts."""
    return isinstance(value, int) or isinstance(value, Expr)  # noqa: SIM101


def are_simple(values: list[object]) -> bool:
    return all(is_simple(value) for value in values)


def _is_integer_or_symbol(value: object) -> bool:
    return isinstance(value, int) or isinstance(value, str)  # noqa: SIM101


def parts(value: object) -> list[object] | None:
    """The values inside a value. A range holds only integers, and has no parts."""
    if isinstance(value, list):
        return value
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Array):
        return value.entries
    if isinstance(value, dict):
        return list(value.values())
    return value.holes if isinstance(value, Sentence) else None


def is_plain_key(value: object) -> bool:
    """A quick test for the usual constants: integers, symbols, positions and edges."""
    if isinstance(value, tuple):
        return len(value) == 2 and _is_point(value[0]) and _is_point(value[1])
    return _is_integer_or_symbol(value)


def _is_point(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) == 2 and isinstance(value[0], int) and isinstance(value[1], int)
    return _is_integer_or_symbol(value)


def check_size(value: object) -> None:
    """Call before walking a value: shared parts can make a short text stand for a vast one."""
    _size(value, 0)


def _size(value: object, depth: int) -> int:
    if isinstance(value, tuple) and is_plain_key(value) and depth + 1 < MAX_NESTING:
        return (3 if isinstance(value[0], tuple) else 1) + (3 if isinstance(value[1], tuple) else 1)
    if value is None or isinstance(value, str):
        return 0
    inside = parts(value)
    if inside is None:
        return max(0, value.stop - value.start) if is_range(value) and depth else 0
    if depth >= MAX_NESTING:
        raise past_limit("this list", MAX_NESTING, "levels")
    size = len(inside)
    for part in inside:
        if not is_simple(part) and not is_fraction(part):
            size += _size(part, depth + 1)
            check_length(size)
    return size


def has_unknown(value: object) -> bool:
    """Whether an expression stands anywhere in a value."""
    if is_plain_key(value):
        return False
    check_size(value)
    return _has_unknown(value)


def _has_unknown(value: object) -> bool:
    inside = parts(value)
    if inside is None:
        return isinstance(plain(value), Expr)
    return any(
        part is not None and not is_plain_key(part) and _has_unknown(part) for part in inside
    )


def key_of(value: object) -> object:
    """A constant as a key of a `dict`: an item is its value, and a list is a tuple."""
    if is_plain_key(value):
        return value
    check_size(value)
    return _key_of(value)


def _key_of(value: object) -> object:
    if is_plain_key(value):
        return value
    if isinstance(value, dict):
        return frozenset([(key, _key_of(entry)) for key, entry in value.items()])
    if is_range(value):
        check_length(value.stop - value.start)
        return tuple(value)
    inside = parts(value)
    return plain(value) if inside is None else tuple([_key_of(part) for part in inside])
