"""What the words of a logic grid mean. Each is about the rows that items stand in."""

from __future__ import annotations

from itertools import permutations
from typing import Final, cast

from csp_engine.model.arithmetic import absolute, add, minimum, modulo, subtract
from csp_engine.model.choices import element
from csp_engine.model.clock import minutes_in
from csp_engine.model.comparisons import among, equal, less, match
from csp_engine.model.entities import Entities
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import INDEX_OF, NUMBER, OCCUPANT, Expr
from csp_engine.model.indexing import first_position
from csp_engine.model.kinds import expected, kind_of
from csp_engine.model.limits import check_length, past_limit
from csp_engine.model.lists import entries, flatten, is_list, place_of
from csp_engine.model.logic import all_of, any_of, negate
from csp_engine.model.printing import quote, show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Array, Axis, Item, Occupant, has_unknown, plain, valued

_MOST_PAIRED: Final = 6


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
        if minutes_in(value) is not None:
            hint = f"for a time that is no item, write `minutes(category of a) < minutes({value})`"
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


def _grid(puzzle: Puzzle) -> Entities:
    assert puzzle.entities is not None, "there are no items without a logic grid"
    return puzzle.entities


def _row(puzzle: Puzzle, value: object) -> object:
    item = as_item(puzzle, value)
    if item.holders is not None:
        name, order = show(item), _grid(puzzle).order
        hint = f"say it of whoever has it: `any(r is {name} and ... for r in {order})`"
        raise PuzzleError(f"{quote(item)} is shared, so it has no one row", None, hint)
    return item.row


def _place(puzzle: Puzzle, value: object) -> object:
    """Its row, as a place in an order, which the author should have stated."""
    row, grid = _row(puzzle, value), _grid(puzzle)
    if grid.order not in grid.marks and kind_of(valued(grid.rows[0])) != NUMBER:
        message = f"the words of order follow the first category, `{grid.order}`"
        hint = (
            f"write `ordered` before the category that they should follow: `ordered {grid.order}:`"
        )
        puzzle.warn(message, grid.span, hint)
    if isinstance(value, Occupant) and value.category != grid.order:
        message = f"the words of order follow `{grid.order}`, even after `{value.category} of`"
        puzzle.warn(message, grid.span, f"for that order, write `position(a, {value.category})`")
    return row


def position(puzzle: Puzzle, item: object, category: object = None) -> object:
    """Its row's number; or the place, among a category's items, of the one in its row."""
    if category is None:
        return _place(puzzle, item)
    found = occupant(puzzle, category, item)
    if isinstance(found, Occupant):
        return found.place
    return (
        first_position(_peers(category), found)
        if has_unknown(found)
        else place_of(category, found) + 1
    )


def together(a: Item, b: Item, same: bool) -> object:
    """Whether some row has both, or none has."""
    if a.holders is None and b.holders is None and a.row is a.slot and b.row is b.slot:
        return match(a.row, b.row, same)
    if a.holders is None:
        a, b = b, a
    holders, others = a.holders, b.holders
    if holders is None:
        shared = match(a.row, b.row, True)
    elif others is None:
        shared = element(b.row, holders)
    else:
        shared = any_of([all_of([has, others[row]]) for row, has in enumerate(holders)])
    return shared if same else negate(shared)


def same_row(puzzle: Puzzle, a: object, b: object, same: bool = True) -> object:
    """`a is b`, or `a is not b`."""
    return together(as_item(puzzle, a), as_item(puzzle, b), same)


def row_among(puzzle: Puzzle, item: object, others: object, inside: bool = True) -> object:
    """`item is in others`, or `is not in`."""
    items = [as_item(puzzle, other) for other in flatten(entries(others))]
    return _with_any(as_item(puzzle, item), items, inside)


def _with_any(item: Item, others: list[Item], inside: bool) -> object:
    if all(each.holders is None and each.row is each.slot for each in [item, *others]):
        return among(item.row, [other.row for other in others], inside)
    each = [together(item, other, inside) for other in others]
    return any_of(each) if inside else all_of(each)


def pair_up(puzzle: Puzzle, these: object, those: object) -> object:
    """These items stand in different rows, which are the rows of those."""
    left = [as_item(puzzle, item) for item in entries(these)]
    right = [as_item(puzzle, item) for item in entries(those)]
    if len(left) != len(right):
        raise PuzzleError(f"cannot pair up {len(left)} items with {len(right)}")
    check_length(len(left) * len(right))
    if any(item.holders is not None for item in left + right):
        return _some_pairing(left, right)
    conditions = [together(a, b, False) for k, a in enumerate(left) for b in left[:k]]
    conditions += [_with_any(item, right, True) for item in left]
    conditions += [_with_any(item, left, True) for item in right]
    return all_of(conditions)


def _some_pairing(left: list[Item], right: list[Item]) -> object:
    """One row may have several shared items, so each way to pair them is tried."""
    if len(left) > _MOST_PAIRED:
        raise past_limit("this `pair_up` with shared items", _MOST_PAIRED, "pairs")
    if any(item.holders is not None for item in left):
        left, right = right, left
    for item in left:
        if item.holders is not None:
            raise PuzzleError("`pair_up` takes shared items in only one of its lists")
    apart = [together(a, b, False) for k, a in enumerate(left) for b in left[:k]]
    ways = [
        all_of([together(a, order[k], True) for k, a in enumerate(left)])
        for order in permutations(right)
    ]
    return all_of([*apart, any_of(ways)])


def _peers(category: object) -> list[object]:
    peers = category.entries if isinstance(category, Array) else []
    if not (peers and isinstance(peers[0], Item) and peers[0].category is not None):
        raise expected("a category", category, "it stands before `of`, as in `pet of Ann`")
    return peers


def occupant(puzzle: Puzzle, category: object, item: object) -> Item:
    """`category of item`"""
    items = [peer for peer in _peers(category) if isinstance(peer, Item)]
    assert isinstance(category, Array)
    grid, name, row = _grid(puzzle), str(items[0].category), _row(puzzle, item)
    subject = as_item(puzzle, item)
    if subject.category == name and row is subject.slot:
        return subject
    picks: list[object] = list(grid.picks.get(name, []))
    place = row
    if picks:
        place = element(row, picks)
    elif name != grid.order:
        is_permutation = items[0].row is items[0].slot and row is subject.slot
        slots = [peer.slot for peer in items]
        place = Expr(OCCUPANT if is_permutation else INDEX_OF, [row, *slots], NUMBER)
    elif isinstance(row, int):
        return items[row - 1]
    found = Occupant(place, element(place, category.axis.keys), row, category)
    found.slot = subject.slot
    if isinstance(found.value, Expr):
        found.value.partial = isinstance(row, Expr) and row.partial
    if items[0].worth is not None:
        found.worth = element(place, [peer.worth for peer in items])
    if picks:
        found.row = found.slot = None
        found.holders = [match(pick, place, True) for pick in picks]
    return found


def at(puzzle: Puzzle, item: object, value: object, strict: bool = True) -> object:
    """`item at value`: its row has this value in the ordered category.

    An integer that the category lacks is an error if `strict`, else just false.
    """
    row, grid = _row(puzzle, item), _grid(puzzle)
    if not has_unknown(value):
        wanted = plain(value)
        rows = [peer.row for peer in grid.rows if peer.value == wanted or peer.worth == wanted]
        if rows and wanted is not None:
            return match(row, rows[0], True) if len(rows) == 1 else among(row, rows, True)
        if not strict and isinstance(wanted, int) and isinstance(plain(valued(grid.rows[0])), int):
            return False
        which = "ordered" if grid.order in grid.marks else "first"
        hint = f"`at` takes one of {quote(grid.rows)}; see also `is` and `position(a)`"
        message = f"{quote(value)} is not in the {which} category, `{grid.order}`"
        raise PuzzleError(message, None, hint)
    if isinstance(value, Item) and value.category == grid.order:
        return match(row, value.row, True)
    ordered = Array(Axis([peer.value for peer in grid.rows], False), list(grid.rows))
    return equal(occupant(puzzle, ordered, item), value)


def left_of(puzzle: Puzzle, a: object, b: object) -> object:
    before, after = _place(puzzle, a), _place(puzzle, b)
    if _grid(puzzle).circular:
        hint = "write `directly left of`, `directly right of` or `next to`"
        raise PuzzleError("in a circle, everyone is both left and right of everyone", None, hint)
    return less(before, after)


def directly_left_of(puzzle: Puzzle, a: object, b: object) -> object:
    before, after = _place(puzzle, a), _place(puzzle, b)
    grid = _grid(puzzle)
    return match(add(modulo(before, grid.size) if grid.circular else before, 1), after, True)


def next_to(puzzle: Puzzle, a: object, b: object) -> object:
    return match(distance(puzzle, a, b), 1, True)


def between(puzzle: Puzzle, a: object, b: object, c: object, category: object = None) -> object:
    middle, one, other = [position(puzzle, each, category) for each in (a, b, c)]
    if _grid(puzzle).circular and category is None:
        hint = "write `a next to b and a next to c`, or use `distance`"
        raise PuzzleError("in a circle, everyone is between any two others", None, hint)
    upwards = all_of([less(one, middle), less(middle, other)])
    return any_of([upwards, all_of([less(other, middle), less(middle, one)])])


def opposite(puzzle: Puzzle, a: object, b: object) -> object:
    apart, grid = distance(puzzle, a, b), _grid(puzzle)
    if not grid.circular:
        raise PuzzleError("`opposite` needs a circle", None, "write `circular entities { ... }`")
    if grid.size % 2:
        hint = f"write `distance(a, b) = {grid.size // 2}` for as far as can be"
        raise PuzzleError(f"in a circle of {grid.size}, nobody is opposite anybody", None, hint)
    return match(apart, grid.size // 2, True)


def distance(puzzle: Puzzle, a: object, b: object, category: object = None) -> object:
    """How many rows apart, or items of a category; in a circle, the shorter way round."""
    apart = absolute(subtract(position(puzzle, a, category), position(puzzle, b, category)))
    grid = _grid(puzzle)
    is_round = grid.circular and (
        category is None or cast(Item, _peers(category)[0]).category == grid.order
    )
    return minimum([apart, subtract(grid.size, apart)]) if is_round else apart
