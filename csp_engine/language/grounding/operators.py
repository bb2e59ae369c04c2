"""Each operator of the syntax, applied to values."""

from __future__ import annotations

from csp_engine.language import syntax
from csp_engine.language.grounding import mistakes
from csp_engine.language.syntax import Binary, Literal, Series
from csp_engine.model import arithmetic, comparisons, logic, logic_grid, rationals
from csp_engine.model.choices import where_defined
from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.kinds import expected, integer
from csp_engine.model.ordering import precedes
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, plain, valued


def sign_of(operator: str) -> int:
    """An operator's first character as a number, which is quicker to test than a text."""
    return ord(operator[0])


def shift(operator: str, a: object, b: object) -> object:
    """`+` or `-`."""
    return arithmetic.add(a, b) if sign_of(operator) == ord("+") else arithmetic.subtract(a, b)


def scale(operator: str, a: object, b: object) -> object:
    """`*`, `/`, `//` or `%`."""
    if operator == "*":
        return arithmetic.multiply(a, b)
    if operator == "/":
        return arithmetic.divide(a, b)
    return arithmetic.modulo(a, b) if operator == "%" else arithmetic.floor_divide(a, b)


def compare(puzzle: Puzzle, operator: str, a: object, b: object) -> object:
    if isinstance(a, int) and isinstance(b, int):
        return _compare_integers(operator, a, b)
    if rationals.is_rational(a) and rationals.is_rational(b):
        return _compare_integers(operator, rationals.excess(a, b), 0)
    sign = sign_of(operator)
    if sign == ord("<"):
        return precedes(puzzle, a, b, len(operator) == 1)
    if sign == ord(">"):
        return precedes(puzzle, b, a, len(operator) == 1)
    if isinstance(a, str) and isinstance(b, str):
        return (a == b) == (sign == ord("="))
    return comparisons.equal(a, b) if sign == ord("=") else comparisons.not_equal(a, b)


def _compare_integers(operator: str, a: int, b: int) -> bool:
    sign = sign_of(operator)
    if a == b:
        return sign == ord("=") or (sign != ord("!") and len(operator) == 2)
    return sign == ord("!") or sign == (ord("<") if a < b else ord(">"))


def binary(puzzle: Puzzle, node: Binary, a: object, b: object) -> object:
    tag = node.tag
    if tag == syntax.RANGE:
        return _range(a, b)
    if tag == syntax.IFF:
        return logic.iff(a, b)
    if tag == syntax.POWER:
        return arithmetic.power(a, b)
    if tag == syntax.IN or tag == syntax.NOT_IN:
        return _member(node, a, b)
    return _grid_word(puzzle, node, a, b)


def _range(low: object, high: object) -> object:
    if isinstance(low, int) and isinstance(high, int):
        return range(low, high + 1)
    for end in (low, high):
        if isinstance(plain(end), Expr):
            hint = "loop over all that it may be, with a filter: `for i in 1..9 if i <= n`"
            raise expected("a constant integer", end, hint)
        if isinstance(plain(end), str):
            hint = "for a run of symbols, write a filter: `[d for d in Day if Mon <= d <= Wed]`"
            raise expected("a constant integer", end, hint)
    return range(integer(low), integer(high) + 1)


def between(value: object, low: object, high: object, inside: bool) -> object:
    """`value in low..high`, or `not in`. Here the ends may be unknown."""
    if isinstance(value, int) and isinstance(low, int) and isinstance(high, int):
        return (low <= value <= high) == inside
    value, low, high = valued(value), valued(low), valued(high)
    if not (isinstance(plain(low), Expr) or isinstance(plain(high), Expr)):
        return comparisons.member(value, _range(low, high), inside)
    conditions = [comparisons.at_most(low, value), comparisons.at_most(value, high)]
    if not isinstance(value, Unknown):
        conditions.append(comparisons.equal(arithmetic.modulo(value, 1), 0))
    within = logic.all_of(conditions)
    return within if inside else where_defined(logic.negate(within), [value, low, high])


def _member(node: Binary, value: object, collection: object) -> object:
    inside = node.tag == syntax.IN
    if isinstance(value, Item):
        word = "in" if inside else "not in"
        mistakes.check_not_item_in_items(node.left, value, word, node.right, collection)
    # A computed list may hold more than the unknown can be; in a written one, that is a slip.
    written = isinstance(node.right, Series) and node.right.tag == syntax.LIST
    if written and isinstance(plain(value), Expr) and isinstance(collection, list):
        for option in collection:
            comparisons.check_comparable(value, [option])
    return comparisons.member(value, collection, inside)


def _grid_word(puzzle: Puzzle, node: Binary, a: object, b: object) -> object:
    tag = node.tag
    if tag == syntax.IS or tag == syntax.IS_NOT:
        return logic_grid.same_row(puzzle, a, b, tag == syntax.IS)
    if tag == syntax.IS_IN or tag == syntax.IS_NOT_IN:
        return logic_grid.row_among(puzzle, a, b, tag == syntax.IS_IN)
    if tag == syntax.OF:
        return logic_grid.occupant(puzzle, a, b)
    if tag == syntax.AT:
        return logic_grid.at(puzzle, a, b, isinstance(node.right, Literal))
    if tag == syntax.NEXT_TO:
        return logic_grid.next_to(puzzle, a, b)
    if tag == syntax.RIGHT_OF or tag == syntax.DIRECTLY_RIGHT_OF:
        a, b = b, a
    if tag == syntax.LEFT_OF or tag == syntax.RIGHT_OF:
        return logic_grid.left_of(puzzle, a, b)
    return logic_grid.directly_left_of(puzzle, a, b)
