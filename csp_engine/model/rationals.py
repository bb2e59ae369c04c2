"""Arithmetic on constant numbers. `Fraction`'s own operators are several times slower."""

from __future__ import annotations

from fractions import Fraction
from math import gcd
from typing import Any, Final

from csp_engine.model.limits import MAX_NUMBER_BITS, past_limit

_FRACTION: Final[Any] = Fraction
_ALLOCATE: Final[Any] = object.__new__
_SMALL: Final = 1 << 60


def is_fraction(value: object) -> bool:
    return type(value) is _FRACTION


def is_rational(value: object) -> bool:
    return isinstance(value, int) or type(value) is _FRACTION


def top(value: Any) -> int:
    """The numerator."""
    found: int = value + 0 if isinstance(value, int) else value._numerator
    return found


def bottom(value: Any) -> int:
    """The denominator."""
    found: int = 1 if isinstance(value, int) else value._denominator
    return found


def in_lowest_terms(numerator: int, denominator: int) -> object:
    """The fraction of terms that have no common factor, the second above 1."""
    made = _ALLOCATE(_FRACTION)
    made._numerator = numerator
    made._denominator = denominator
    return made


def ratio(numerator: int, denominator: int) -> object:
    """A quotient in its one form, if it is not too large. The denominator is not 0."""
    common: int = gcd(numerator, denominator)
    if denominator < 0:
        common = -common
    numerator, denominator = numerator // common, denominator // common
    is_small = -_SMALL < numerator < _SMALL and denominator < _SMALL
    if not is_small and max(numerator.bit_length(), denominator.bit_length()) > MAX_NUMBER_BITS:
        raise past_limit("this number", MAX_NUMBER_BITS, "bits")
    return numerator if denominator == 1 else in_lowest_terms(numerator, denominator)


def plus(a: object, b: object, sign: int) -> object:
    """`a + sign * b`"""
    below_a, below_b = bottom(a), bottom(b)
    return ratio(top(a) * below_b + sign * top(b) * below_a, below_a * below_b)


def times(a: object, b: object) -> object:
    return ratio(top(a) * top(b), bottom(a) * bottom(b))


def over(a: object, b: object) -> object:
    return ratio(top(a) * bottom(b), bottom(a) * top(b))


def excess(a: object, b: object) -> int:
    """An integer with the sign of `a - b`."""
    return top(a) * bottom(b) - top(b) * bottom(a)
