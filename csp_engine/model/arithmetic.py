"""Arithmetic on numbers, and `+`, `-` and scaling on tuples."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Final

from csp_engine.model import expressions as ops
from csp_engine.model import rationals
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.evaluator import UNDEFINED, arithmetic, whole
from csp_engine.model.expressions import NUMBER, Expr, Number, Sum
from csp_engine.model.kinds import expected, in_words, number
from csp_engine.model.limits import MAX_NUMBER_BITS, past_limit
from csp_engine.model.lists import entries, is_list, is_sequence, length
from csp_engine.model.values import check_size, is_plain_key, valued

# A longer sum stays one term of the next, so that adding term by term takes linear time.
_LONGEST_SPLICED: Final = 64
_SMALL: Final = 1 << 60


def weighted_sum(values: list[object], weights: list[Number]) -> object:
    """Keeps every unknown term, even of weight 0: it may be undefined."""
    terms: list[object] = []
    factors: list[Number] = []
    constant: Number = 0
    for place, value in enumerate(values):
        operand: Any = number(value)
        weight = weights[place]
        if not isinstance(operand, Expr):
            constant = _plus(constant, _times(weight, operand))
        elif isinstance(operand, Sum) and len(operand.args) <= _LONGEST_SPLICED:
            terms.extend(operand.args)
            factors.extend([_times(weight, inner) for inner in operand.weights])
            constant = _plus(constant, _times(weight, operand.constant))
        else:
            terms.append(operand)
            factors.append(weight)
    if not terms:
        return constant
    if len(terms) == 1 and factors[0] == 1 and constant == 0:
        only = terms[0]
        if isinstance(only, Expr) and only.kind == NUMBER:
            return only
    return Sum(terms, factors, constant)


def total(values: list[object]) -> object:
    ones: list[Number] = [1]
    if len(values) > 1 and all(_is_term(value) for value in values):
        return Sum(values.copy(), ones * len(values), 0)
    return weighted_sum(values, ones * len(values))


def _is_term(value: object) -> bool:
    return isinstance(value, Expr) and value.kind <= NUMBER and value.op != ops.SUM


def add(a: object, b: object) -> object:
    return _combine(a, b, 1)


def subtract(a: object, b: object) -> object:
    return _combine(a, b, -1)


def _combine(a: object, b: object, sign: int) -> object:
    if isinstance(a, int) and isinstance(b, int):
        return a + b if sign > 0 else a - b  # compiled, a product with a negative factor is slow
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b) == 2:
        row, column, down, across = a[0], a[1], b[0], b[1]
        if type(row) is int and type(column) is int and type(down) is int and type(across) is int:
            return (row + down, column + across) if sign > 0 else (row - down, column - across)
        if is_plain_key(a):
            return (_combine(row, down, sign), _combine(column, across, sign))
    if rationals.is_rational(a) and rationals.is_rational(b):
        return rationals.plus(a, b, sign)
    a, b = valued(a), valued(b)
    if not (is_sequence(a) or is_sequence(b)):
        return weighted_sum([a, b], [1, sign])
    if is_list(a) and is_list(b):
        hint = "`++` joins lists; `+` and `-` work on tuples, element by element"
        raise expected("a number or a tuple", a, hint)
    if not (is_sequence(a) and is_sequence(b)) or length(a) != length(b):
        raise PuzzleError(
            f"cannot add or subtract {in_words(a)} and {in_words(b)}",
            None,
            "`+` and `-` take two numbers, or two tuples of one length",
        )
    check_size(a)
    right = entries(b)
    return tuple([_combine(left, right[k], sign) for k, left in enumerate(entries(a))])


def negative(value: object) -> object:
    value = valued(value)
    if isinstance(value, tuple):
        check_size(value)
        return tuple([negative(entry) for entry in value])
    return -value if isinstance(value, int) else weighted_sum([value], [-1])


def multiply(a: object, b: object) -> object:
    if isinstance(a, int) and isinstance(b, int):
        return _times(a, b)
    if rationals.is_rational(a) and rationals.is_rational(b):
        return rationals.times(a, b)
    a, b = valued(a), valued(b)
    if isinstance(a, tuple):
        check_size(a)
        return tuple([multiply(entry, number(b)) for entry in a])
    return multiply(b, a) if isinstance(b, tuple) else product([a, b])


def product(values: list[object]) -> object:
    factors: list[object] = []
    constant: Number = 1
    for value in values:
        operand: Any = number(value)
        if isinstance(operand, Expr):
            factors.append(operand)
        else:
            constant = _times(constant, operand)
    if not factors:
        return constant
    unknown = factors[0] if len(factors) == 1 else Expr(ops.PRODUCT, factors, NUMBER)
    return weighted_sum([unknown], [constant])


def divide(a: object, b: object) -> object:
    if rationals.is_rational(a) and rationals.is_rational(b) and rationals.top(b) != 0:
        return rationals.over(a, b)
    divisor: Any = number(b)
    if isinstance(divisor, Expr) or divisor == 0:
        return _apply(ops.DIVIDE, [a, b])
    return weighted_sum([a], [_checked(1 / Fraction(divisor))])


def floor_divide(a: object, b: object) -> object:
    if isinstance(a, int) and isinstance(b, int) and b != 0:
        return a // b
    return _apply(ops.FLOOR_DIVIDE, [a, b])


def modulo(a: object, b: object) -> object:
    if isinstance(a, int) and isinstance(b, int) and b != 0:
        return a % b
    return _apply(ops.MODULO, [a, b])


def power(base: object, exponent: object) -> object:
    if not isinstance(number(exponent), (int, Expr)):
        raise expected("an integer exponent", exponent, "a root is seldom exact: write `y * y = x`")
    return _apply(ops.POWER, [base, exponent])


def absolute(value: object) -> object:
    if isinstance(value, int):
        return -value if value < 0 else value + 0
    return _apply(ops.ABS, [value])


def minimum(values: list[object]) -> object:
    return _extreme(ops.MIN, values)


def maximum(values: list[object]) -> object:
    return _extreme(ops.MAX, values)


def _extreme(op: int, values: list[object]) -> object:
    if not values:
        raise UndefinedError("an empty list has no least or greatest entry")
    return total(values) if len(values) == 1 else _apply(op, values)


def _apply(op: int, values: list[object]) -> object:
    operands = [number(value) for value in values]
    if any(isinstance(operand, Expr) for operand in operands):
        return Expr(op, operands, NUMBER)
    result = arithmetic(op, operands)
    if result is UNDEFINED:
        raise UndefinedError("division by zero")
    return _checked(result)


def _plus(a: Number, b: Number) -> Number:
    if isinstance(a, int) and isinstance(b, int):
        return a + b
    return _checked(a + b)


def _times(a: Number, b: Number) -> Number:
    if isinstance(a, int) and isinstance(b, int):
        result = a * b
        return result if -_SMALL < result < _SMALL else _checked(result)
    return _checked(a * b)


def _checked(value: Any) -> Number:
    """A number in its one form, if it is not too large."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_NUMBER_BITS:
        raise past_limit("this number", MAX_NUMBER_BITS, "bits")
    result: Any = whole(value)
    return result  # type: ignore[no-any-return]
