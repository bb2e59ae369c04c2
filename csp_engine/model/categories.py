"""Declaring a logic grid, category by category."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from csp_engine.model.arithmetic import total
from csp_engine.model.choices import element
from csp_engine.model.comparisons import match
from csp_engine.model.declarations import check_room, listed_axis
from csp_engine.model.entities import ORDERED, SHARED, SPARE, Entities
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import NUMBER, SYMBOL, Relation, Unknown
from csp_engine.model.kinds import expected, kind_of
from csp_engine.model.labels import Label
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entries, is_sequence, length
from csp_engine.model.logic import all_of
from csp_engine.model.printing import quote, show
from csp_engine.model.puzzle import STRUCTURE, Constraint, Puzzle
from csp_engine.model.source import Span
from csp_engine.model.values import Array, Item, has_unknown, plain

_VALUES: Final = "write `March = 3` or `flat = (1, 2)`; a time is an item by itself"


def begin_entities(
    puzzle: Puzzle,
    names: list[str],
    marks: list[tuple[str, str]],
    circular: bool,
    span: Span | None,
) -> None:
    """Each of the `marks` is a mark and the name of its category."""
    if puzzle.entities is not None:
        raise PuzzleError("a puzzle has only one logic grid", None, "put all categories in one")
    marked: dict[str, str] = {}
    for mark, name in marks:
        if name not in names:
            raise PuzzleError(f"there is no category `{name}`", None, did_you_mean(name, names))
        if marked.setdefault(name, mark) != mark:
            raise PuzzleError(f"`{name}` cannot be both `{marked[name]}` and `{mark}`")
    ordered = [name for name, mark in marked.items() if mark == ORDERED]
    if len(ordered) > 1:
        hint = f"for the second order, write `position(a, {ordered[1]})`"
        raise PuzzleError("only one category can be `ordered`", None, hint)
    puzzle.entities = Entities([*ordered, *names, ""][0], marked, circular, span)


def declare_category(
    puzzle: Puzzle, name: str, listed: object, relations: Mapping[str, Relation], span: Span | None
) -> Array:
    """The next category of the grid that was begun. A map, or pairs, give items with values."""
    grid = puzzle.entities
    assert grid is not None
    if isinstance(listed, list) and listed and all(map(_is_named_value, listed)):
        listed_axis([entries(pair)[0] for pair in listed], f"`{name}`")
        listed = {entries(pair)[0]: entries(pair)[1] for pair in listed}
    keys = list(listed) if isinstance(listed, dict) else listed
    mark = grid.marks.get(name)
    _check_size(grid, name, mark, length(keys))
    check_room(puzzle, name, max(length(keys), grid.size))
    values = [plain(value) for value in entries(keys)]
    for value in values:
        if has_unknown(value) or kind_of(value) not in (NUMBER, SYMBOL):
            raise expected(f"a name, a text or a number as an item of `{name}`", value)
    try:
        axis = listed_axis(values, f"`{name}`")
    except PuzzleError as error:
        error.hint = f"if several rows may have it, list it once and write `shared {name}`"
        raise
    items = [Item(value, place, name) for place, value in enumerate(values, 1)]
    if isinstance(listed, dict):
        _give_values(items, list(listed.values()))
    if mark == SHARED:
        _share(puzzle, grid, name, items, span)
    elif name != grid.order:
        for item in items:
            slots = range(0 if mark == SPARE else 1, grid.size + 1)
            item.row = item.slot = _unknown(puzzle, show(item), (), slots, span)
        rows = [item.slot for item in items]
        if mark == SPARE:
            apart, label = _spare(grid, items), Label(f"each row has one {name}")
        else:
            apart = relations["distinct"].build([rows])
            label = Label(f"each {name} is in a row of its own")
        puzzle.constraints.append(Constraint(apart, STRUCTURE, label, span))
    grid.categories[name] = items
    return Array(axis, list(items))


def _is_named_value(pair: object) -> bool:
    return isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], str)


def _unknown(
    puzzle: Puzzle, name: str, index: tuple[object, ...], domain: range, span: Span | None
) -> Unknown:
    unknown = Unknown(len(puzzle.unknowns), name, index, domain, NUMBER, False)
    unknown.span = span
    puzzle.unknowns.append(unknown)
    return unknown


def _spare(grid: Entities, items: list[Item]) -> object:
    """Gives the condition that each row has just one of them."""
    check_length(grid.size * len(items))
    rows: list[object] = list(range(1, grid.size + 1))
    for item in items:
        item.row = element(item.slot, rows)
    counts = [total([match(item.slot, row, True) for item in items]) for row in rows]
    left_over = total([match(item.slot, 0, True) for item in items])
    return all_of(
        [*[match(x, 1, True) for x in counts], match(left_over, len(items) - len(rows), True)]
    )


def _share(puzzle: Puzzle, grid: Entities, name: str, items: list[Item], span: Span | None) -> None:
    check_length(grid.size * len(items))
    places = range(1, len(items) + 1)
    picks = [_unknown(puzzle, name, (row,), places, span) for row in range(1, grid.size + 1)]
    grid.picks[name] = picks
    for place, item in enumerate(items, 1):
        item.row = item.slot = None
        item.holders = [match(pick, place, True) for pick in picks]


def _give_values(items: list[Item], values: list[object]) -> None:
    for item, value in zip(items, values, strict=True):
        parts = entries(value) if is_sequence(value) else [value]
        if not isinstance(item.value, str):
            raise PuzzleError(f"the item {quote(item)} is a number, so it has its value already")
        if has_unknown(value) or not parts or any(kind_of(part) != NUMBER for part in parts):
            raise expected(
                f"a number or a tuple of numbers as the value of {quote(item)}", value, _VALUES
            )
        item.worth = tuple([plain(part) for part in parts]) if is_sequence(value) else plain(value)
        if _shape(item.worth) != _shape(items[0].worth):
            raise PuzzleError(f"the values of {quote(items[0])} and {quote(item)} differ in shape")


def _shape(worth: object) -> int:
    return len(worth) if isinstance(worth, tuple) else 0


def _check_size(grid: Entities, name: str, mark: str | None, size: int) -> None:
    if name in grid.categories:
        raise PuzzleError(f"the category `{name}` is already declared")
    if size == 0:
        raise PuzzleError(f"the category `{name}` has no items")
    if not grid.categories:
        if mark in (SPARE, SHARED):
            hint = "put a category with one item for each row before it"
            raise PuzzleError(
                f"the first category gives the rows, so it cannot be `{mark}`", None, hint
            )
        grid.size = size
    if size != grid.size and mark != SHARED and not (mark == SPARE and size > grid.size):
        hint = f"if some are left over, write `spare {name}`"
        if size < grid.size:
            hint = f"if several rows may have the same one, write `shared {name}`"
        if mark == ORDERED:
            hint = "the ordered category has one item for each row"
        first = next(iter(grid.categories))
        raise PuzzleError(f"`{name}` has {size} items, but `{first}` has {grid.size}", None, hint)
