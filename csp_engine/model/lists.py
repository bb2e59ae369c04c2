"""One view of lists, ranges, arrays and tuples. A *place* counts from 0, whatever the indexes."""

from __future__ import annotations

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Unknown
from csp_engine.model.kinds import expected
from csp_engine.model.limits import MAX_LENGTH, check_length
from csp_engine.model.values import (
    Array,
    are_simple,
    check_size,
    is_range,
    is_simple,
    key_of,
    plain,
)


def is_list(value: object) -> bool:
    return isinstance(value, list) or type(value) is Array or is_range(value)


def is_sequence(value: object) -> bool:
    """Whether a value is a list or a tuple."""
    return isinstance(value, tuple) or is_list(value)


def entries(value: object) -> list[object]:
    """The entries of a list or tuple. The result may be the list itself: do not change it."""
    if isinstance(value, list):
        return value
    if isinstance(value, Array):
        return value.entries
    if isinstance(value, tuple):
        return list(value)
    if is_range(value):
        check_length(value.stop - value.start)
        return list(value)
    hint = "`chars(text)` lists a text's characters" if isinstance(value, str) else None
    raise expected("a list", value, hint)


def length(value: object) -> int:
    if isinstance(value, list):
        return len(value)
    if is_range(value):
        return max(0, value.stop - value.start)
    return len(value) if isinstance(value, tuple) else len(entries(value))


def flatten(value: object) -> list[object]:
    """A new list of all that is no list in nested lists. Tuples and items stay whole."""
    inner = value[0] if isinstance(value, list) and len(value) == 1 else value
    if isinstance(inner, list) and len(inner) < MAX_LENGTH and are_simple(inner):
        return inner.copy()
    check_size(value)
    flat: list[object] = []
    _flatten_into(flat, value)
    return flat


def _flatten_into(flat: list[object], value: object) -> None:
    if not is_list(value):
        flat.append(value)
        return
    for entry in entries(value):
        if is_simple(entry):
            flat.append(entry)
        else:
            _flatten_into(flat, entry)


def as_grid(value: object) -> list[list[object]]:
    """The rows of a grid, which are all of one length."""
    rows = [grid_row(row) for row in grid_row(value)]
    for place, row in enumerate(rows):
        check_length(len(rows) * len(row))
        if len(row) != len(rows[0]):
            raise PuzzleError(
                f"row {place + 1} of this grid has {len(row)} cells, but row 1 has {len(rows[0])}"
            )
    return rows


def grid_row(value: object) -> list[object]:
    """As `entries`, where a grid was asked for."""
    if not is_sequence(value):
        hint = "`picture(text)` reads a drawn grid" if isinstance(value, str) else None
        if isinstance(value, Unknown):
            hint = "declare both axes, as in `var g[1..4, 1..4]`; an array over positions has one"
        raise expected("a grid (a list of rows)", value, hint)
    return entries(value)


def entry_at(sequence: object, place: int) -> object:
    if isinstance(sequence, tuple):
        return sequence[place]
    return sequence.start + place if is_range(sequence) else entries(sequence)[place]


def index_at(sequence: object, place: int) -> object:
    """The index that the language gives to a place."""
    return sequence.axis.keys[place] if type(sequence) is Array else place + 1


def place_of(sequence: object, index: object) -> int:
    """The place of a constant index, or -1."""
    if type(sequence) is Array:
        return sequence.axis.places.get(key_of(index), -1)
    index = plain(index)
    return index - 1 if isinstance(index, int) and 1 <= index <= length(sequence) else -1


def join(lists: list[object]) -> list[object]:
    """`a ++ b ++ ...`"""
    count = 0
    for part in lists:
        count += len(part) if type(part) is list else length(part)
    check_length(count)
    if len(lists) == 2:
        return entries(lists[0]) + entries(lists[1])
    joined: list[object] = []
    for part in lists:
        joined.extend(entries(part))
    return joined
