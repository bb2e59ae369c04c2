"""Checks that a value is of the kind that is needed."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import (
    BOOLEAN,
    ELEMENT,
    IF,
    INDEX_OF,
    MIXED,
    NOT,
    NUMBER,
    SYMBOL,
    Expr,
    Query,
    Unknown,
)
from csp_engine.model.printing import quote
from csp_engine.model.values import Array, Item, Sentence, plain, valued

_KIND_NAMES: Final = ("Boolean", "number", "symbol", "value of more than one kind")


def kind_of(operand: object) -> int:
    """The kind of an operand. `none`, and whatever is no operand, is `MIXED`."""
    if isinstance(operand, Expr):
        return operand.kind
    if isinstance(operand, bool):
        return BOOLEAN
    if isinstance(operand, int):
        return NUMBER
    if isinstance(operand, str):
        return SYMBOL
    if isinstance(operand, Item):
        return kind_of(operand.value)
    return NUMBER if type(operand) is Fraction else MIXED


def is_numeric(value: object) -> bool:
    """A quick test for the usual numeric operands: integers and expressions."""
    return isinstance(value, int) or (isinstance(value, Expr) and value.kind <= NUMBER)


def number(value: object) -> object:
    """A numeric operand. Booleans are numbers, and so are numeric items."""
    if is_numeric(value):
        return value
    value = valued(value)
    if kind_of(value) <= NUMBER:
        return plain(value)
    found = _numeric_part(plain(value), {})
    if found is None:
        raise expected("a number", value, _quoted_number_hint(value))
    return found


def _numeric_part(operand: object, known: dict[Expr, object]) -> object:
    """A mixed choice that is undefined where it is no number, or None if it never is one."""
    kind = kind_of(operand)
    if kind != MIXED or not isinstance(operand, Expr):
        return operand if kind <= NUMBER else None
    if operand not in known:
        branches = [_numeric_part(branch, known) for branch in operand.args[1:]]
        known[operand] = _choice_without_gaps(operand.op, operand.args[0], branches)
    return known[operand]


def _choice_without_gaps(op: int, selector: object, branches: list[object]) -> object:
    places = [place for place, branch in enumerate(branches) if branch is not None]
    if len(places) == len(branches):
        return Expr(op, [selector, *branches], NUMBER)
    if not places:
        return None
    if op != IF:
        selector = Expr(INDEX_OF, [selector, *[place + 1 for place in places]], NUMBER)
    elif places[0] == 1:
        selector = Expr(NOT, [selector], BOOLEAN)
    return Expr(ELEMENT, [selector, *[branches[place] for place in places]], NUMBER)


def _quoted_number_hint(value: object) -> str | None:
    symbols = (
        value.value.symbols
        if isinstance(value, Item) and isinstance(value.value, Expr)
        else [plain(value)]
    )
    if all(isinstance(each, str) and re.match(r"\d\d?:\d\d", each) for each in symbols):
        return "a time is a text: write `minutes(...)` for its number"
    if isinstance(value, Item):
        return "write `position(a, category)` for its place, or give the items values: `March = 3`"
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9.]+\s*", value):
        return "in quotes, or with a leading 0, digits are text: write the number plainly"
    return None


def boolean(value: object) -> object:
    """A Boolean operand."""
    if isinstance(value, bool) or (isinstance(value, Expr) and value.kind == BOOLEAN):
        return value
    kind = kind_of(value)
    if kind == BOOLEAN:
        return plain(value)
    hint = None
    if isinstance(value, (list, Array)):
        hint = "use `all(...)` or `any(...)` on a list"
    elif isinstance(value, Item):
        hint = "write each comparison in full, or use a list: `a is in [b, c]`"
    elif kind != MIXED:
        hint = "write each comparison in full (`x = 1 or x = 2`), or use a list (`x in [1, 2]`)"
    raise expected("true or false", value, hint)


def integer(value: object) -> int:
    """A constant integer."""
    constant = plain(valued(value))
    if isinstance(constant, int):
        return constant + 0
    raise expected("a constant integer", value, _quoted_number_hint(value))


def text(value: object) -> str:
    """A constant text."""
    constant = plain(value)
    if isinstance(constant, str):
        return constant
    raise expected("a text", value)


def expected(wanted: str, found: object, hint: str | None = None) -> PuzzleError:
    return PuzzleError(f"expected {wanted}, but found {in_words(found)}", None, hint)


def in_words(value: object) -> str:
    """A value as a message names it: "the number `3`"."""
    if isinstance(value, Item) and not isinstance(value.value, Expr):
        return f"the item {quote(value)}"
    if isinstance(value, Query):
        return f"the result of `{value.name}`"
    value = plain(value)
    if isinstance(value, Unknown):
        return f"the unknown {_KIND_NAMES[value.kind]} {quote(value)}"
    if isinstance(value, Expr):
        return f"an unknown {_KIND_NAMES[value.kind]}"
    if isinstance(value, (list, range, Array)):
        return "a list"
    if isinstance(value, dict):
        return "a map"
    if isinstance(value, Sentence):
        return "a text that depends on unknowns"
    if isinstance(value, tuple):
        return f"the tuple {quote(value)}"
    kind = kind_of(value)
    return quote(value) if kind in (BOOLEAN, MIXED) else f"the {_KIND_NAMES[kind]} {quote(value)}"
