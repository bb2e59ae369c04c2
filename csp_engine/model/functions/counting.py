"""The functions on numbers and on Booleans. All flatten nested lists."""

from __future__ import annotations

from typing import Final

from csp_engine.model import arithmetic
from csp_engine.model.choices import element, where_defined
from csp_engine.model.comparisons import at_most, check_comparable, equal, match
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.expressions import AND, INDEX_OF, NUMBER, OR, SYMBOL, Expr, Number, Unknown
from csp_engine.model.indexing import ABSENT, first_position
from csp_engine.model.kinds import boolean, expected, kind_of, number
from csp_engine.model.limits import MAX_NUMBER_BITS, check_length, past_limit
from csp_engine.model.lists import entries, flatten, is_list, length
from csp_engine.model.logic import all_of, any_of, connect, negate
from csp_engine.model.ordering import extreme
from csp_engine.model.printing import quote, show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Array, Item, has_unknown, key_of, valued

_TRUTH: Final = object()


def _operands(arguments: list[object]) -> list[object]:
    """Loose arguments, flattened. A lone tuple counts as a list."""
    if len(arguments) == 1 and isinstance(arguments[0], tuple):
        return flatten(entries(arguments[0]))
    return flatten(arguments)


def sum_of(arguments: list[object]) -> object:
    return arithmetic.total(_operands(arguments))


def product_of(arguments: list[object]) -> object:
    return arithmetic.product(_operands(arguments))


def least(puzzle: Puzzle, arguments: list[object]) -> object:
    return extreme(puzzle, _operands(arguments), False)


def greatest(puzzle: Puzzle, arguments: list[object]) -> object:
    return extreme(puzzle, _operands(arguments), True)


def from_digits(arguments: list[object]) -> object:
    digits = _operands(arguments)
    if 4 * len(digits) > MAX_NUMBER_BITS:
        raise past_limit("this number", MAX_NUMBER_BITS // 4, "digits")
    weights: list[Number] = []
    weight = 1
    for _ in digits:
        weights.append(weight)
        weight *= 10
    weights.reverse()
    return arithmetic.weighted_sum(digits, weights)


def count(arguments: list[object]) -> object:
    """`count(xs, v)`, or `count(bs)`."""
    last = arguments[-1]
    if isinstance(last, Item) and last.holders is not None and not has_unknown(arguments):
        hint = f"count the rows that have it: `count(r is {show(last)} for r in category)`"
        raise PuzzleError(f"this counts the name {quote(last)}, which never changes", None, hint)
    if len(arguments) != 2 or not (is_list(arguments[0]) or isinstance(arguments[0], tuple)):
        return _count_true(arguments)
    values, wanted = _operands(arguments[:1]), arguments[1]
    if is_list(wanted):
        hint = "write `count(x in ys for x in xs)`, or `count(xs ++ ys)`"
        raise PuzzleError("`count(xs, v)` counts one value, not a list", None, hint)
    check_comparable(wanted, values)
    matches = [match(value, wanted, True) for value in values]
    return where_defined(arithmetic.total(matches), [values, wanted])


def _count_true(arguments: list[object]) -> object:
    operands = _operands(arguments)
    for place in range(len(operands)):
        if not isinstance(operands[place], Expr) and kind_of(operands[place]) == SYMBOL:
            hint = "`len(xs)` gives a list's length, and `count(xs, v)` how many are `v`"
            raise expected("true or false", operands[place], hint)
        operands[place] = boolean(operands[place])
    return arithmetic.total(operands)


def count_distinct(arguments: list[object]) -> object:
    values = _operands(arguments)
    if not has_unknown(values):
        return len({key_of(value) for value in values})
    possible = _few_possible(values)
    check_length(len(values) * (len(possible) or len(values)))
    if possible:
        used = [any_of([match(value, each, True) for value in values]) for each in possible]
        return arithmetic.total(used)
    firsts = [
        all_of([match(value, earlier, False) for earlier in values[:place]])
        for place, value in enumerate(values)
    ]
    return where_defined(arithmetic.total(firsts), values)


def _few_possible(values: list[object]) -> list[object]:
    """All that plain unknowns may be, if that is no more than there are unknowns."""
    possible: dict[object, None] = {}
    for value in values:
        if not isinstance(value, Unknown) or length(value.domain) > len(values):
            return []
        possible.update(dict.fromkeys(entries(value.domain)))
        if len(possible) > len(values):
            return []
    return list(possible)


def index_of(listed: object, wanted: object) -> object:
    """The first index, as the list itself is indexed. Categories and grids count from 1."""
    values = flatten(entries(listed))
    seeks_row = is_list(wanted) and not _has_tuple(values)  # no flattened entry could equal it
    if seeks_row:
        values = entries(listed)
    check_comparable(wanted, values)
    position = first_position(values, wanted)
    if position is ABSENT:
        raise UndefinedError(f"{quote(wanted)} is not in this list")
    if not isinstance(listed, Array) or any(
        (is_list(entry) and not seeks_row) or isinstance(entry, Item) for entry in listed.entries
    ):
        return position
    if listed.axis.is_range:
        return arithmetic.add(position, arithmetic.subtract(listed.axis.keys[0], 1))
    return element(position, listed.axis.keys)


def _has_tuple(values: list[object]) -> bool:
    return any(isinstance(valued(value), tuple) for value in values)


def leading(listed: object, wanted: object = _TRUTH) -> object:
    """How many entries come before the first that is false, or is not the wanted value."""
    values = entries(listed)
    if wanted is not _TRUTH:
        check_comparable(wanted, values)
    stops: list[object] = []
    for value in values:
        stop = negate(value if wanted is _TRUTH else match(value, wanted, True))
        if stop is True:
            break
        stops.append(stop)
    result: object = len(stops)
    if has_unknown(stops):
        first = Expr(INDEX_OF, [True, *stops, True], NUMBER)
        first.partial = False
        result = arithmetic.subtract(first, 1)
    return result if wanted is _TRUTH else where_defined(result, [values, wanted])


def every(arguments: list[object]) -> object:
    return connect(AND, _operands(arguments))


def some(arguments: list[object]) -> object:
    return connect(OR, _operands(arguments))


def exactly(bound: object, arguments: list[object]) -> object:
    return equal(_count_true(arguments), number(bound))


def no_more_than(bound: object, arguments: list[object]) -> object:
    return at_most(_count_true(arguments), number(bound))


def no_fewer_than(bound: object, arguments: list[object]) -> object:
    return at_most(number(bound), _count_true(arguments))
