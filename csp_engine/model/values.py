"""The values of the language beyond operands.

A list is a Python `list` (indexed from 1), a `range` of step 1, or an `Array`; a grid is a list
of rows. A tuple is a `tuple`, and a map a `dict`. No value is changed once it is made.
"""

from __future__ import annotations

from csp_engine.model.expressions import Expr


class Axis:
    """An index set other than 1..n. Arrays of one declaration share it."""

    def __init__(self, keys: list[object], is_range: bool) -> None:
        self.keys = keys
        self.is_range = is_range
        self.places: dict[object, int] = {key: place for place, key in enumerate(keys)}


class Array:
    """A list with indexes of its own. An array of several axes is an array of arrays or lists."""

    def __init__(self, axis: Axis, entries: list[object]) -> None:
        self.axis = axis
        self.entries = entries


class Item:
    """An item of a logic grid: a value that also has a row, numbered from 1.

    `Ann` has a constant value and an unknown row; `pet of Ann` has an unknown value too.
    """

    def __init__(self, value: object, row: object, category: str | None) -> None:
        self.value = value
        self.row = row
        self.category = category


def plain(value: object) -> object:
    """An item's value; anything else as it is."""
    return value.value if isinstance(value, Item) else value


def has_unknown(value: object) -> bool:
    """Whether an expression stands anywhere in a value."""
    value = plain(value)
    if isinstance(value, Array):
        value = value.entries
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        return any(has_unknown(entry) for entry in value)
    return isinstance(value, Expr)
