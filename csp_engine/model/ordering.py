"""Order among symbols, which is that of their enum or category."""

from __future__ import annotations

from csp_engine.model import arithmetic
from csp_engine.model.choices import element, symbols_of
from csp_engine.model.clock import by_the_clock
from csp_engine.model.comparisons import at_most, less
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import NUMBER, SYMBOL, Expr
from csp_engine.model.indexing import first_position
from csp_engine.model.kinds import expected, kind_of
from csp_engine.model.lists import entries, is_sequence
from csp_engine.model.printing import quote
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, check_size, plain, valued


def precedes(puzzle: Puzzle, a: object, b: object, strict: bool) -> object:
    """`a < b` if `strict`, else `a <= b`: for numbers, symbols, and tuples of them."""
    if kind_of(a) > NUMBER or kind_of(b) > NUMBER:
        a, b = ranks(puzzle, [a, b])
    return less(a, b) if strict else at_most(a, b)


def ranks(puzzle: Puzzle, values: list[object]) -> list[object]:
    """Values in the same order as these, with a number in the place of each symbol."""
    values = [valued(value) for value in values]
    if values and all(is_sequence(value) for value in values):
        return _rank_columns(puzzle, values)
    if not any(kind_of(value) == SYMBOL for value in values):
        return values
    scale = _scale(puzzle, values)
    return [first_position(scale, value) for value in values]


def _rank_columns(puzzle: Puzzle, values: list[object]) -> list[object]:
    check_size(values)
    rows = [list(entries(value)) for value in values]
    for place in range(max([len(row) for row in rows])):
        long_enough = [row for row in rows if place < len(row)]
        for k, rank in enumerate(ranks(puzzle, [row[place] for row in long_enough])):
            long_enough[k][place] = rank
    return [tuple(row) for row in rows]


def extreme(puzzle: Puzzle, values: list[object], greatest: bool) -> object:
    """`max` or `min`, of numbers or of symbols."""
    values = [valued(value) for value in values]
    scale = _scale(puzzle, values) if values and kind_of(values[0]) == SYMBOL else []
    numbers = [first_position(scale, value) for value in values] if scale else values
    found = arithmetic.maximum(numbers) if greatest else arithmetic.minimum(numbers)
    return element(found, scale) if scale else found


def _scale(puzzle: Puzzle, values: list[object]) -> list[object]:
    """The symbols that these values may be, from least to greatest.

    Times that have no other order go by the clock.
    """
    for value in values:
        if kind_of(value) != SYMBOL:
            raise expected("a symbol, to order with the other", value)
    symbols = {symbol for value in values for symbol in symbols_of(plain(value))}
    by_clock = by_the_clock(symbols)
    try:
        scale = _declared_scale(puzzle, values, symbols)
    except PuzzleError:
        if by_clock is None:
            raise
        return by_clock
    if by_clock is not None and scale != by_clock:
        message = f"the times {quote(scale)} are compared in this order, not by the clock"
        puzzle.warn(message, None, "compare their `minutes(...)`")
    return scale


def _declared_scale(puzzle: Puzzle, values: list[object], symbols: set[str]) -> list[object]:
    categories = puzzle.entities.categories if puzzle.entities is not None else {}
    declared: dict[str, list[object]] = {name: list(each) for name, each in puzzle.enums.items()}
    for name, items in categories.items():
        declared[name] = [item.value for item in items]
    owners = [name for name, scale in declared.items() if symbols.issubset(scale)]
    named = [value.category for value in values if isinstance(value, Item)]
    owners = [name for name in owners if name in named] or owners
    orders = {tuple([each for each in declared[name] if each in symbols]) for name in owners}
    if len(orders) == 1:
        return list(orders.pop())
    listed: list[object] = list(sorted(symbols))  # noqa: C413
    if orders:
        raise PuzzleError(f"{quote(listed)} are in different orders in {quote(owners)}")
    is_text = not any(symbols.intersection(scale) for scale in declared.values())
    if is_text and not any(isinstance(plain(value), Expr) for value in values):
        return listed
    hint = "only the symbols of one enum or category are ordered"
    if named:
        hint += "; to compare rows, write `a left of b`"
    raise PuzzleError(f"{quote(listed)} have no order", None, hint)
