"""Values chosen by an unknown condition or position."""

from __future__ import annotations

from collections.abc import Callable

from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.expressions import BOOLEAN, ELEMENT, IF, MIXED, NUMBER, SYMBOL, Expr, Unknown
from csp_engine.model.kinds import boolean, kind_of
from csp_engine.model.lists import entries, is_sequence, length
from csp_engine.model.logic import all_of, defined
from csp_engine.model.values import Array, Item, check_size, plain


def choose(condition: object, then: object, otherwise: object) -> object:
    """`if condition then ... else ...`"""
    selector = boolean(condition)
    if not isinstance(selector, Expr):
        return then if selector else otherwise
    return _select(IF, selector, [then, otherwise])


def element(position: object, options: list[object]) -> object:
    """The option at a position from 1."""
    if isinstance(position, Expr) and options:
        return _select(ELEMENT, position, options)
    if isinstance(position, int) and 1 <= position <= len(options):
        return options[position - 1]
    raise UndefinedError("there is no entry at this index")


def where_defined(value: object, operands: list[object]) -> object:
    """The value, but undefined wherever one of the operands is."""
    condition = defined(operands)
    if condition is True:
        return value
    return all_of([condition, value]) if kind_of(value) == BOOLEAN else element(condition, [value])


def rechoose(choice: Expr, branches: list[object]) -> object:
    """The same choice among other branches."""
    return _select(choice.op, choice.args[0], branches)


def is_choice_of_lists(value: object) -> bool:
    """Whether an unknown chooses among lists of different lengths."""
    branch = value
    while isinstance(branch, Expr) and branch.kind == MIXED:
        branch = branch.args[1]
    return branch is not value and is_sequence(branch)


def push_into(choice: Expr, function: Callable[[object], object]) -> object:
    """A mixed choice with the function applied to each branch that is not itself one."""
    return _push_into(choice, function, {})


def _push_into(
    branch: object, function: Callable[[object], object], known: dict[Expr, object]
) -> object:
    if not isinstance(branch, Expr) or branch.kind != MIXED:
        return function(branch)
    if branch not in known:
        known[branch] = rechoose(branch, [_push_into(x, function, known) for x in branch.args[1:]])
    return known[branch]


def _select(op: int, selector: object, branches: list[object]) -> object:
    check_size(branches)
    first = branches[0]
    if isinstance(first, Item):
        items = [branch for branch in branches if isinstance(branch, Item)]
        if len(items) == len(branches):
            return _select_item(op, selector, items)
    elif is_sequence(first):
        if length(first) and all(_same_shape(first, branch) for branch in branches):
            return _select_entries(op, selector, branches)
    elif isinstance(first, dict):
        maps = [b for b in branches if isinstance(b, dict) and b.keys() == first.keys()]
        if len(maps) == len(branches):
            return {key: _select(op, selector, [each[key] for each in maps]) for key in first}
    return _select_operand(op, selector, [plain(branch) for branch in branches])


def _select_item(op: int, selector: object, items: list[Item]) -> Item:
    is_one_category = all(item.category == items[0].category for item in items)
    value = _select_operand(op, selector, [item.value for item in items])
    chosen = Item(value, None, items[0].category if is_one_category else None)
    if all(item.worth is not None for item in items):
        chosen.worth = _select(op, selector, [item.worth for item in items])
    holders: list[object] = [item.holders for item in items if item.holders is not None]
    if not holders:
        chosen.row = chosen.slot = _select_operand(op, selector, [item.row for item in items])
        if any(item.row is not item.slot for item in items):
            chosen.slot = _select_operand(op, selector, [item.slot for item in items])
    elif len(holders) == len(items):
        chosen.holders = entries(_select(op, selector, holders))
    else:
        hint = "choose between two conditions instead"
        raise PuzzleError("an unknown cannot choose between a shared item and another", None, hint)
    return chosen


def _same_shape(a: object, b: object) -> bool:
    if isinstance(a, Array) and isinstance(b, Array):
        return a.axis is b.axis or a.axis.places == b.axis.places
    return is_sequence(b) and length(a) == length(b)


def _select_entries(op: int, selector: object, branches: list[object]) -> object:
    first = branches[0]
    rows = [entries(branch) for branch in branches]
    chosen = [_select(op, selector, [row[k] for row in rows]) for k in range(len(rows[0]))]
    if isinstance(first, Array):
        return Array(first.axis, chosen)
    return tuple(chosen) if isinstance(first, tuple) else chosen


def _select_operand(op: int, selector: object, branches: list[object]) -> Expr:
    kind = kind_of(branches[0])
    partial = op == ELEMENT and not _always_within(selector, len(branches))
    for branch in branches:
        other = kind_of(branch)
        if other != kind:
            kind = NUMBER if other <= NUMBER and kind <= NUMBER else MIXED
        partial = partial or (isinstance(branch, Expr) and branch.partial)
    choice = Expr(op, [selector, *branches], kind)
    choice.partial = partial and kind != BOOLEAN
    if kind == SYMBOL:
        choice.symbols = tuple({name: None for branch in branches for name in symbols_of(branch)})
    return choice


def _always_within(position: object, count: int) -> bool:
    if not isinstance(position, Unknown) or position.kind != NUMBER:
        return False
    low, high = position.domain[0], position.domain[-1]
    return isinstance(low, int) and isinstance(high, int) and low >= 1 and high <= count


def symbols_of(operand: object) -> tuple[str, ...]:
    """The symbols that an operand may be."""
    if isinstance(operand, Expr):
        return operand.symbols
    return (operand,) if isinstance(operand, str) else ()
