"""Boolean operators."""

from __future__ import annotations

from csp_engine.model.expressions import AND, BOOLEAN, DEFINED, IF, IFF, MIXED, NOT, OR, Expr
from csp_engine.model.kinds import boolean
from csp_engine.model.values import check_size, parts, plain


def negate(condition: object) -> object:
    operand = boolean(condition)
    if not isinstance(operand, Expr):
        return not operand
    return operand.args[0] if operand.op == NOT else Expr(NOT, [operand], BOOLEAN)


def all_of(conditions: list[object]) -> object:
    return connect(AND, conditions.copy())


def any_of(conditions: list[object]) -> object:
    return connect(OR, conditions.copy())


def connect(op: int, conditions: list[object]) -> object:
    """`AND` or `OR` of a list that it may keep."""
    deciding = op == OR
    if not conditions:
        return not deciding
    if len(conditions) > 1 and all(_is_undecided(condition) for condition in conditions):
        return Expr(op, conditions, BOOLEAN)
    decided = False
    undecided: list[object] = []
    for condition in conditions:
        operand = boolean(condition)
        if isinstance(operand, Expr):
            undecided.append(operand)
        elif bool(operand) == deciding:
            decided = True
    if decided:
        return deciding
    if not undecided:
        return not deciding
    return undecided[0] if len(undecided) == 1 else Expr(op, undecided, BOOLEAN)


def _is_undecided(condition: object) -> bool:
    return isinstance(condition, Expr) and condition.kind == BOOLEAN


def iff(a: object, b: object) -> object:
    a, b = boolean(a), boolean(b)
    if not isinstance(a, Expr):
        return b if a else negate(b)
    if not isinstance(b, Expr):
        return a if b else negate(a)
    return Expr(IFF, [a, b], BOOLEAN)


def xor(a: object, b: object) -> object:
    return iff(a, negate(b))


def parity(conditions: list[object]) -> object:
    """True if an odd number hold. Halving keeps a long chain shallow."""
    if len(conditions) == 1:
        return boolean(conditions[0])
    half = len(conditions) // 2
    return xor(parity(conditions[:half]), parity(conditions[half:]))


def implies(a: object, b: object) -> object:
    return connect(OR, [negate(a), b])


def defined(operands: list[object]) -> object:
    """True where every operand is defined, those inside lists and tuples too."""
    check_size(operands)
    return _defined(operands, {})


def _defined(values: list[object], known: dict[Expr, object]) -> object:
    partial: list[object] = []
    conditions: list[object] = []
    for value in values:
        if isinstance(value, int):
            continue
        operand = value if isinstance(value, Expr) else plain(value)
        if not isinstance(operand, Expr):
            inside = parts(operand)
            if inside:
                conditions.append(_defined(inside, known))
        elif operand.kind == MIXED:
            conditions.append(_branch_defined(operand, known))
        elif operand.partial:
            partial.append(operand)
    if partial:
        conditions.append(Expr(DEFINED, partial, BOOLEAN))
    return all_of(conditions)


def _branch_defined(choice: Expr, known: dict[Expr, object]) -> object:
    """A mixed choice may not reach a constraint, so its branches are asked instead."""
    if choice not in known:
        branches = [_defined([branch], known) for branch in choice.args[1:]]
        always = choice.op == IF and branches[0] is True and branches[1] is True
        known[choice] = always or Expr(choice.op, [choice.args[0], *branches], BOOLEAN)
    return known[choice]
