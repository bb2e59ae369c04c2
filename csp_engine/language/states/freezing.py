"""Values of the language in a form that is canonical, and quick to hash and compare."""

from __future__ import annotations

from typing import Any, Final

from csp_engine.model import rationals
from csp_engine.model.lists import entries
from csp_engine.model.values import Array, Axis, check_size

# An integer, a symbol or `none` is itself. All else is a tuple that opens with one of these, or
# with the `Axis` of an array.
_LIST: Final = 0
_FRACTION: Final = 1
_TUPLE: Final = 2
_BOOLEAN: Final = 3  # Python would take `true` for 1
_MAP: Final = 4


class Freezer:
    """Equal axes, and maps with the same keys, take the form of the first that was seen."""

    def __init__(self) -> None:
        self.axes: dict[object, Axis] = {}
        self.key_orders: dict[object, tuple[object, ...]] = {}

    def freeze(self, value: object) -> object:
        check_size(value)
        return self._freeze(value)

    def _freeze(self, value: object) -> object:
        if isinstance(value, bool):
            return (_BOOLEAN, value)
        if isinstance(value, int) or value is None or isinstance(value, str):
            return value
        if rationals.is_fraction(value):
            return (_FRACTION, rationals.top(value), rationals.bottom(value))
        if isinstance(value, dict):
            keys = self.key_orders.setdefault(frozenset(value), tuple(value))
            return (_MAP, keys, self._freeze([value[key] for key in keys]))
        frozen: list[object] = [_TUPLE if isinstance(value, tuple) else _LIST]
        if isinstance(value, Array):
            axis = value.axis
            frozen[0] = self.axes.setdefault((axis.is_range, tuple(axis.places)), axis)
        for entry in entries(value):
            frozen.append(self._freeze(entry))
        return tuple(frozen)


def thaw(frozen: object) -> object:
    if not isinstance(frozen, tuple):
        return frozen
    parts: tuple[Any, ...] = frozen
    head: object = parts[0]
    tag = head if isinstance(head, int) else _LIST
    if tag == _FRACTION:
        return rationals.in_lowest_terms(parts[1], parts[2])
    if tag == _BOOLEAN:
        return parts[1]
    if tag == _MAP:
        return dict(zip(parts[1], entries(thaw(parts[2])), strict=True))
    row = [thaw(parts[place]) for place in range(1, len(parts))]
    if isinstance(head, Axis):
        return Array(head, row)
    return tuple(row) if tag == _TUPLE else row
