"""What the words of a logic grid mean. Each is about the rows that items stand in."""

from __future__ import annotations

from csp_engine.model.arithmetic import absolute, add, minimum, modulo, subtract
from csp_engine.model.choices import element
from csp_engine.model.comparisons import among, equal, less, match
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import NUMBER, OCCUPANT, Expr
from csp_engine.model.kinds import expected
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entries, flatten, is_list
from csp_engine.model.logic import all_of
from csp_engine.model.printing import quote, show
from csp_engine.model.puzzle import Entities, Puzzle
from csp_engine.model.values import Array, Axis, Item, Occupant, has_unknown, plain


def as_item(puzzle: Puzzle, value: object) -> Item:
    """An item, or the one item that a text names."""
    if isinstance(value, Item):
        return value
    categories = puzzle.entities.categories if puzzle.entities is not None else {}
    items = [item for listed in categories.values() for item in listed]
    named = [item for item in items if item.value == value]
    if len(named) == 1 and isinstance(value, str):
        return named[0]
    hint: str | None = "to compare values, write `=`, `!=` or `in`"
    if named:
        hint = "write " + " or ".join([_spelling(item) for item in named])
    if isinstance(value, str):
        if named:
            raise PuzzleError(f"{quote(value)} is in more than one category", None, hint)
        hint = did_you_mean(value, [show(item) for item in items]) or hint
    elif isinstance(value, Expr) and value.symbols:
        hint = f"for the item that it names, index its category: `category[{show(value)}]`"
    elif is_list(value):
        hint = "for one of several, write `is in`"
    raise expected("an item of a logic grid", value, hint)


def _spelling(item: Item) -> str:
    name = show(item)
    if not isinstance(item.value, str):
        return f"`{item.category}[{name}]`"
    return f"`{item.category}.{name}`" if name.isidentifier() else f'`{item.category}["{name}"]`'


def position(puzzle: Puzzle, item: object) -> object:
    return as_item(puzzle, item).row


def _grid(puzzle: Puzzle) -> Entities:
    assert puzzle.entities is not None, "there are no items without a logic grid"
    return puzzle.entities


def same_row(puzzle: Puzzle, a: object, b: object, same: bool = True) -> object:
    """`a is b`, or `a is not b`."""
    return match(position(puzzle, a), position(puzzle, b), same)


def row_among(puzzle: Puzzle, item: object, others: object, inside: bool = True) -> object:
    """`item is in others`, or `is not in`."""
    rows = [position(puzzle, other) for other in flatten(entries(others))]
    return among(position(puzzle, item), rows, inside)


def pair_up(puzzle: Puzzle, these: object, those: object) -> object:
    """These items stand in different rows, which are the rows of those."""
    left = [position(puzzle, item) for item in entries(these)]
    right = [position(puzzle, item) for item in entries(those)]
    if len(left) != len(right):
        raise PuzzleError(f"cannot pair up {len(left)} items with {len(right)}")
    check_length(len(left) * len(right))
    conditions = [match(a, b, False) for k, a in enumerate(left) for b in left[:k]]
    conditions += [among(row, right, True) for row in left]
    conditions += [among(row, left, True) for row in right]
    return all_of(conditions)


def occupant(puzzle: Puzzle, category: object, item: object) -> Item:
    """`category of item`"""
    peers = [] if not isinstance(category, Array) else category.entries
    items = [peer for peer in peers if isinstance(peer, Item)]
    if not (isinstance(category, Array) and items and items[0].category is not None):
        raise expected("a category before `of`", category)
    name = items[0].category
    subject = as_item(puzzle, item)
    row = subject.row
    if subject.category == name:
        return subject
    place = row
    if isinstance(items[0].row, Expr):
        place = Expr(OCCUPANT, [row] + [peer.row for peer in items], NUMBER)
    elif isinstance(row, int):
        return items[row - 1]
    value = element(place, category.axis.keys)
    if isinstance(value, Expr):
        value.partial = isinstance(row, Expr) and row.partial
    return Occupant(value, row, name, category)


def at(puzzle: Puzzle, item: object, value: object, strict: bool = True) -> object:
    """`item at value`: its row has this value in the first category.

    An integer that the category lacks is an error if `strict`, else just false.
    """
    subject = as_item(puzzle, item)
    name, items = next(iter(_grid(puzzle).categories.items()))
    if not has_unknown(value):
        wanted = plain(value)
        for peer in items:
            if peer.value == wanted:
                return match(subject.row, peer.row, True)
        if not strict and isinstance(wanted, int) and isinstance(items[0].value, int):
            return False
        raise _not_in_first_category(puzzle, value)
    first = Array(Axis([peer.value for peer in items], False), list(items))
    if isinstance(value, Item) and value.category == name:
        return match(subject.row, value.row, True)
    return equal(occupant(puzzle, first, subject), value)


def _not_in_first_category(puzzle: Puzzle, value: object) -> PuzzleError:
    name, items = next(iter(_grid(puzzle).categories.items()))
    hint = f"`at` takes one of {quote(items)}; see also `is` and `position(a)`"
    return PuzzleError(f"{quote(value)} is not in the first category, `{name}`", None, hint)


def left_of(puzzle: Puzzle, a: object, b: object) -> object:
    before, after = position(puzzle, a), position(puzzle, b)
    if _grid(puzzle).circular:
        hint = "write `directly left of`, `directly right of` or `next to`"
        raise PuzzleError("in a circle, everyone is both left and right of everyone", None, hint)
    return less(before, after)


def directly_left_of(puzzle: Puzzle, a: object, b: object) -> object:
    before, after = position(puzzle, a), position(puzzle, b)
    grid = _grid(puzzle)
    return match(add(modulo(before, grid.size) if grid.circular else before, 1), after, True)


def next_to(puzzle: Puzzle, a: object, b: object) -> object:
    return match(distance(puzzle, a, b), 1, True)


def distance(puzzle: Puzzle, a: object, b: object) -> object:
    """How many rows apart; in a circle, the shorter way round."""
    apart = absolute(subtract(position(puzzle, a), position(puzzle, b)))
    grid = _grid(puzzle)
    return minimum([apart, subtract(grid.size, apart)]) if grid.circular else apart
