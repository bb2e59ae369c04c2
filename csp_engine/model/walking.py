"""The one walk over expressions, and the one splitter of `and`. Neither recurses."""

from __future__ import annotations

from collections.abc import Callable

from csp_engine.model.expressions import (
    AND,
    BOOLEAN,
    EQUAL,
    NOT,
    Area,
    Call,
    Expr,
    Query,
    Regions,
    Sum,
    Unknown,
)
from csp_engine.model.values import parts, plain


def subexpressions(value: object) -> list[Expr]:
    """Every expression in a value of the language, however deep, once each."""
    found: dict[Expr, None] = {}
    waiting = [value]
    while waiting:
        current = plain(waiting.pop())
        if isinstance(current, Expr):
            if current not in found:
                found[current] = None
                waiting.extend(current.args)
        elif not isinstance(current, int):
            waiting.extend(parts(current) or [])
    return list(found)


def bottom_up(value: object) -> list[Expr]:
    """Its expressions, each after its operands. Pickling these first saves it from recursing."""
    return sorted(subexpressions(value), key=lambda part: part.depth)


def operands_in(value: object) -> list[object]:
    """The outermost expressions in a value of the language, in order."""
    found: list[object] = []
    waiting = [value]
    while waiting:
        current = plain(waiting.pop())
        if isinstance(current, Expr):
            found.append(current)
        else:
            waiting.extend((parts(current) or [])[::-1])
    return found


def queries_in(value: object) -> list[Query]:
    """Each after those inside it."""
    return [part for part in bottom_up(value) if isinstance(part, Query)]


def replaced(operand: object, replacements: dict[Expr, object]) -> object:
    """An operand with some of its parts replaced by expressions."""
    new = dict(replacements)
    for part in bottom_up(operand):
        args = [new.get(arg, arg) if isinstance(arg, Expr) else arg for arg in part.args]
        if part not in new and any(arg is not part.args[at] for at, arg in enumerate(args)):
            new[part] = _with_operands(part, args)
    return new.get(operand, operand) if isinstance(operand, Expr) else operand


def _with_operands(expr: Expr, args: list[object]) -> Expr:
    made: Expr
    if isinstance(expr, Sum):
        made = Sum(args, expr.weights, expr.constant)
    elif isinstance(expr, Call):
        made = Call(expr.relation, args, expr.data)
    elif isinstance(expr, Regions):
        made = Regions(args, expr.size, expr.ends, expr.is_partition)
    elif isinstance(expr, Area):
        made = Area(args[0], expr.node, expr.counted)
    else:
        made = Expr(expr.op, args, expr.kind)
    made.symbols, made.span, made.partial = expr.symbols, expr.span, expr.partial
    return made


def scope_of(value: object) -> list[int]:
    """The numbers of the unknowns that a value depends on, in order."""
    return sorted([part.number for part in subexpressions(value) if isinstance(part, Unknown)])


def hidden_unknown(value: object) -> Unknown | None:
    """Some hidden unknown that a value depends on."""
    for part in subexpressions(value):
        if isinstance(part, Unknown) and part.hidden:
            return part
    return None


def operands_of_and(condition: Expr) -> list[object]:
    return condition.args if condition.op == AND else []


def conjuncts(
    condition: object, split: Callable[[Expr], list[object]] = operands_of_and
) -> list[object]:
    """Conditions that all hold just when this one does, in order. `split` gives [] to keep one."""
    found: list[object] = []
    seen: set[Expr] = set()
    waiting = [condition]
    while waiting:
        part = waiting.pop()
        if not isinstance(part, Expr):
            found.append(part)
        elif part not in seen:
            seen.add(part)
            inside = split(part)
            waiting.extend(inside[::-1])
            if not inside:
                found.append(part)
    return found


def given_value(condition: object) -> tuple[Unknown, object] | None:
    """The unknown and the value, if the condition is just that it has that value."""
    if isinstance(condition, Unknown):
        return condition, True
    if isinstance(condition, Expr) and condition.op == NOT:
        return (condition.args[0], False) if isinstance(condition.args[0], Unknown) else None
    if isinstance(condition, Expr) and condition.op == EQUAL:
        for side, other in (condition.args, condition.args[::-1]):
            if isinstance(side, Unknown) and not isinstance(other, Expr):
                return side, bool(other) if side.kind == BOOLEAN else other
    return None
