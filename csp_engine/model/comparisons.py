"""Equality, order and membership. `ordering.py` orders symbols."""

from __future__ import annotations

from functools import partial
from typing import Any

from csp_engine.model import expressions as ops
from csp_engine.model.choices import push_into, where_defined
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.expressions import BOOLEAN, MIXED, NUMBER, SYMBOL, Expr, Unknown
from csp_engine.model.kinds import in_words, is_numeric, kind_of, number
from csp_engine.model.lists import entries, is_sequence, length, place_of
from csp_engine.model.logic import all_of, any_of, defined, iff, negate
from csp_engine.model.printing import quote
from csp_engine.model.values import (
    Item,
    Occupant,
    Sentence,
    check_size,
    is_plain_key,
    key_of,
    plain,
    valued,
)


def equal(a: object, b: object) -> object:
    return _checked_match(a, b, True)


def not_equal(a: object, b: object) -> object:
    return _checked_match(a, b, False)


def _checked_match(a: object, b: object, same: bool) -> object:
    if (a is None or is_plain_key(a)) and (b is None or is_plain_key(b)):
        return (a is b if a is None or b is None else bool(a == b)) == same
    if not (is_numeric(a) and is_numeric(b)):
        check_comparable(a, [b])
    return match(a, b, same)


def check_comparable(value: object, others: list[object]) -> None:
    """Refuses a comparison in which an unknown could never hold any of what it is compared with."""
    for other in others:
        if _comparable(value, other):
            return
    if not others:
        return
    a, b = _alike(value, others[0])
    a, b = plain(a), plain(b)
    if is_sequence(a) and is_sequence(b):
        for left, right in zip(entries(a), entries(b), strict=True):
            check_comparable(left, [right])
    if not isinstance(a, Expr):
        a, b = b, a
    if isinstance(a, Expr) and a.kind == SYMBOL and isinstance(b, str):
        hint = did_you_mean(b, list(a.symbols)) or f"it is one of {quote(list(a.symbols))}"
        raise PuzzleError(f"{in_words(a)} can never be {quote(b)}", None, hint)
    raise PuzzleError(f"cannot compare {in_words(a)} with {in_words(b)}")


def _alike(a: object, b: object) -> tuple[object, object]:
    """An item with a value is compared by that, except with a name."""
    one, other = valued(a), valued(b)
    return (a, b) if kind_of(one) == SYMBOL or kind_of(other) == SYMBOL else (one, other)


def _comparable(a: object, b: object) -> bool:
    if is_numeric(a) and is_numeric(b):
        return True
    a, b = _alike(a, b)
    if not isinstance(plain(a), Expr):
        a, b = b, a
    unknown = plain(a)
    if not isinstance(unknown, Expr):
        if not (is_sequence(a) and is_sequence(b)) or length(a) != length(b):
            return True
        check_size(a)
        right = entries(b)
        return all(_comparable(left, right[k]) for k, left in enumerate(entries(a)))
    other = plain(b)
    if unknown.kind == MIXED or _is_mixed(other):
        return True
    if unknown.kind != SYMBOL:
        return kind_of(other) <= NUMBER
    if not isinstance(other, str):
        return kind_of(other) == SYMBOL
    # A choice among constants has no declared domain for a symbol to be outside of.
    has_domain = isinstance(a, (Unknown, Occupant)) or isinstance(unknown.args[-1], Unknown)
    return not has_domain or other in unknown.symbols


def _is_mixed(value: object) -> bool:
    return isinstance(value, Expr) and value.kind == MIXED


def match(a: object, b: object, same: bool) -> object:
    """`a = b` if `same`, else `a != b`, where values of different kinds are simply unequal."""
    if isinstance(a, Expr) and a.kind == NUMBER and is_numeric(b):
        return Expr(ops.EQUAL if same else ops.NOT_EQUAL, [a, b], BOOLEAN)
    if isinstance(a, Item) or isinstance(b, Item):
        return _match_items(a, b, same) if isinstance(a, Occupant) else _match_items(b, a, same)
    if not isinstance(a, Expr) or _is_mixed(b):
        a, b = b, a
    if not isinstance(a, Expr):
        return _match_constants(a, b, same)
    if a.kind == MIXED:
        return push_into(a, partial(match, b=b, same=same))
    kind = kind_of(b)
    if a.kind == BOOLEAN and kind == BOOLEAN:
        return iff(a, b if same else negate(b))
    if a.kind == SYMBOL:
        possible = b in a.symbols if isinstance(b, str) else kind == SYMBOL
    else:
        possible = kind <= NUMBER
    if not possible:
        return _unequal(a, b, same)
    return Expr(ops.EQUAL if same else ops.NOT_EQUAL, [a, b], BOOLEAN)


def _unequal(a: object, b: object, same: bool) -> object:
    return False if same else defined([a, b])


def _match_items(a: object, b: object, same: bool) -> object:
    """`pet of Ann = dog` is a comparison of rows."""
    a, b = _alike(a, b)
    if isinstance(a, Occupant) and a.holders is None:
        if isinstance(b, Occupant) and a.peers is b.peers:
            return match(a.row, b.row, same)
        peer = _peer(a, b)
        if peer is not None:
            return match(a.row, peer.slot, same)
    return match(plain(a), plain(b), same)


def _peer(occupant: Occupant, value: object) -> Item | None:
    place = place_of(occupant.peers, value)
    peer = occupant.peers.entries[place] if place >= 0 else None
    return peer if isinstance(peer, Item) else None


def _match_constants(a: object, b: object, same: bool) -> object:
    """Neither is an expression, though a list may hold some."""
    if isinstance(a, Sentence) or isinstance(b, Sentence):
        hint = "compare the unknowns themselves"
        raise PuzzleError("a text that depends on unknowns can only be asked for", None, hint)
    if isinstance(a, dict) and isinstance(b, dict):
        if a.keys() != b.keys():
            return _unequal(a, b, same)
        return _match_constants(list(a.values()), [b[key] for key in a], same)
    if not (is_sequence(a) or is_sequence(b)) or (isinstance(a, range) and isinstance(b, range)):
        return (a == b) == same
    if not (is_sequence(a) and is_sequence(b)) or length(a) != length(b):
        return _unequal(a, b, same)
    check_size(a)
    right = entries(b)
    each = [match(left, right[k], same) for k, left in enumerate(entries(a))]
    return all_of(each) if same else where_defined(any_of(each), [a, b])


def less(a: object, b: object) -> object:
    return _order(a, b, True)


def at_most(a: object, b: object) -> object:
    return _order(a, b, False)


def _order(a: object, b: object, strict: bool) -> object:
    if isinstance(a, Expr) and a.kind <= NUMBER and is_numeric(b):
        return Expr(ops.LESS if strict else ops.AT_MOST, [a, b], BOOLEAN)
    a, b = plain(valued(a)), plain(valued(b))
    if isinstance(a, Expr) and a.kind == MIXED:
        return push_into(a, partial(_order_branch, b=b, strict=strict))
    if isinstance(b, Expr) and b.kind == MIXED:
        return push_into(b, partial(_order_branch, a, strict=strict))
    if is_sequence(a) and is_sequence(b):
        check_size(a)
        return where_defined(_dictionary_order(entries(a), entries(b), strict), [a, b])
    left: Any = number(a)
    right: Any = number(b)
    if isinstance(left, Expr) or isinstance(right, Expr):
        return Expr(ops.LESS if strict else ops.AT_MOST, [left, right], BOOLEAN)
    return left < right if strict else left <= right


def _order_branch(a: object, b: object, strict: bool) -> object:
    """A branch that is no number has no place in the order, as if it were undefined."""
    return _order(a, b, strict) if _is_ordered(a) and _is_ordered(b) else False


def _is_ordered(branch: object) -> bool:
    return kind_of(branch) <= NUMBER or _is_mixed(branch) or is_sequence(branch)


def _dictionary_order(a: list[object], b: list[object], strict: bool) -> object:
    rest: object = len(a) < len(b) if strict else len(a) <= len(b)
    for k in range(min(len(a), len(b)) - 1, -1, -1):
        if isinstance(rest, bool):
            rest = _order(a[k], b[k], not rest)
        else:
            rest = any_of([less(a[k], b[k]), all_of([at_most(a[k], b[k]), rest])])
    return rest


def member(value: object, collection: object, inside: bool = True) -> object:
    """`value in collection`, or `not in`. A map holds its keys."""
    if isinstance(collection, range):
        check_comparable(value, [collection.start])
    elif isinstance(collection, dict):
        check_comparable(value, list(collection))
    elif not _is_mixed(collection):
        check_comparable(value, entries(collection))
    return among(value, collection, inside)


def among(value: object, collection: object, inside: bool) -> object:
    """As `member`, where values of different kinds are simply unequal."""
    operand = plain(value)
    if isinstance(collection, Expr) and collection.kind == MIXED:
        return push_into(collection, partial(among, value, inside=inside))
    if isinstance(operand, Expr) and operand.kind == MIXED:
        return push_into(operand, partial(among, collection=collection, inside=inside))
    if isinstance(collection, range):
        return _in_range(plain(valued(value)), collection, inside)
    options = list(collection) if isinstance(collection, dict) else entries(collection)
    if isinstance(operand, Expr) and not isinstance(value, Occupant) and valued(value) is value:
        constants = _possible_constants(operand, options)
        if constants:
            return Expr(ops.MEMBER if inside else ops.NOT_MEMBER, [operand, constants], BOOLEAN)
    each = [match(value, option, inside) for option in options]
    return where_defined(any_of(each) if inside else all_of(each), [value, options])


def _in_range(operand: object, span: range, inside: bool) -> object:
    if not isinstance(operand, Expr):
        if isinstance(operand, int):
            return (span.start <= operand < span.stop) == inside
    elif operand.kind <= NUMBER and span.start < span.stop:
        return Expr(ops.MEMBER if inside else ops.NOT_MEMBER, [operand, span], BOOLEAN)
    return _unequal(operand, None, inside)


def _possible_constants(operand: Expr, options: list[object]) -> frozenset[object] | None:
    """The options that are of the operand's kind, if all are constant scalars."""
    symbols = frozenset(operand.symbols)
    possible: list[object] = []
    for option in options:
        constant = plain(option if operand.kind == SYMBOL else valued(option))
        kind = kind_of(constant)
        if isinstance(constant, Expr) or (kind == MIXED and constant is not None):
            return None
        if constant in symbols if operand.kind == SYMBOL else kind <= NUMBER:
            possible.append(int(constant) if isinstance(constant, bool) else key_of(constant))
    return frozenset(possible)
