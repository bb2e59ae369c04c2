"""What FlatZinc's own integer and Boolean predicates mean."""

from __future__ import annotations

from typing import Final

from csp_engine.minizinc.signatures import Arguments, Predicate, check_lengths
from csp_engine.model import arithmetic
from csp_engine.model.arithmetic import absolute, maximum, minimum, negative
from csp_engine.model.choices import choose, element
from csp_engine.model.comparisons import among, at_most, less, match
from csp_engine.model.logic import all_of, any_of, iff, implies, negate, parity, xor


def within(value: object, members: object) -> object:
    return among(value, members, True)


def _sum(a: Arguments) -> object:
    check_lengths([a[0], a[1]])
    return arithmetic.weighted_sum(a[1], a[0])


def _is_negative(a: Arguments, place: int) -> object:
    return a.low(place) < 0 and (a.high(place) < 0 or less(a[place], 0))


def _size(a: Arguments, place: int) -> object:
    return a[place] if a.low(place) >= 0 else absolute(a[place])


def _quotient(a: Arguments) -> object:
    """Rounded towards zero."""
    size = arithmetic.floor_divide(_size(a, 0), _size(a, 1))
    return choose(xor(_is_negative(a, 0), _is_negative(a, 1)), negative(size), size)


def _remainder(a: Arguments) -> object:
    """It has the sign of the dividend."""
    size = arithmetic.modulo(_size(a, 0), _size(a, 1))
    return choose(_is_negative(a, 0), negative(size), size)


def _power(a: Arguments) -> object:
    """A case for each exponent, with the base held to where the result allows, lest it overflow."""
    base, exponent, result = a[0], a[1], a[2]
    largest = max(abs(a.low(2)), abs(a.high(2)))
    highest = largest.bit_length()
    cases: list[object] = []
    for each in range(max(0, a.low(1)), min(a.high(1), highest) + 1):
        held = base
        conditions = [match(exponent, each, True)]
        if each > 1 and max(-a.low(0), a.high(0)) ** each > largest:
            root = int(largest ** (1 / each)) + 1
            held = minimum([maximum([base, -root]), root])
            conditions.append(within(base, range(-root, root + 1)))
        cases.append(all_of([*conditions, match(result, arithmetic.power(held, each), True)]))
    if a.low(1) < 0 or a.high(1) > highest:
        cases.append(all_of([negate(within(exponent, range(highest + 1))), _far_power(a)]))
    return any_of(cases)


def _far_power(a: Arguments) -> object:
    """For an exponent that is negative, which means `1 div` the power, or too large for base 2."""
    base, exponent, result = a[0], a[1], a[2]
    is_even = match(arithmetic.modulo(exponent, 2), 0, True)
    is_unit = within(base, (-1, 1))
    vanishes = iff(match(base, 0, True), less(0, exponent))
    return any_of(
        [
            all_of([is_unit, match(result, choose(is_even, 1, base), True)]),
            all_of([negate(is_unit), vanishes, match(result, 0, True)]),
        ]
    )


def _clause(a: Arguments) -> object:
    return any_of(a[0] + [negate(condition) for condition in a[1]])


def _lookup(signature: str) -> Predicate:
    return Predicate(signature, lambda a: element(a[0], a[1]), 2, _has_entry)


def _has_entry(a: Arguments) -> object:
    return (a.low(0) >= 1 and a.high(0) <= len(a[1])) or within(a[0], range(1, len(a[1]) + 1))


# Without a suffix, these may take one more argument, as if they had `_reif`.
CONNECTIVES: Final[dict[str, Predicate]] = {
    "bool_and": Predicate("bb", lambda a: all_of([a[0], a[1]])),
    "bool_or": Predicate("bb", lambda a: any_of([a[0], a[1]])),
    "bool_xor": Predicate("bb", lambda a: xor(a[0], a[1])),
    "array_bool_and": Predicate("B", lambda a: all_of(a[0])),
    "array_bool_or": Predicate("B", lambda a: any_of(a[0])),
    "array_bool_xor": Predicate("B", lambda a: parity([False, *a[0]])),
}

STANDARD: Final[dict[str, Predicate]] = {
    "int_eq": Predicate("ii", lambda a: match(a[0], a[1], True)),
    "int_ne": Predicate("ii", lambda a: match(a[0], a[1], False)),
    "int_le": Predicate("ii", lambda a: at_most(a[0], a[1])),
    "int_lt": Predicate("ii", lambda a: less(a[0], a[1])),
    "int_ge": Predicate("ii", lambda a: at_most(a[1], a[0])),
    "int_gt": Predicate("ii", lambda a: less(a[1], a[0])),
    "int_lin_eq": Predicate("KIk", lambda a: match(_sum(a), a[2], True)),
    "int_lin_ne": Predicate("KIk", lambda a: match(_sum(a), a[2], False)),
    "int_lin_le": Predicate("KIk", lambda a: at_most(_sum(a), a[2])),
    "int_abs": Predicate("ii", lambda a: absolute(a[0]), 1),
    "int_plus": Predicate("iii", lambda a: arithmetic.add(a[0], a[1]), 2),
    "int_times": Predicate("iii", lambda a: arithmetic.multiply(a[0], a[1]), 2),
    "int_div": Predicate("iii", _quotient, 2),
    "int_mod": Predicate("iii", _remainder, 2),
    "int_min": Predicate("iii", lambda a: minimum([a[0], a[1]]), 2),
    "int_max": Predicate("iii", lambda a: maximum([a[0], a[1]]), 2),
    "int_pow": Predicate("iii", _power),
    "int_pow_fixed": Predicate("iki", _power),
    "array_int_minimum": Predicate("iI", lambda a: minimum(a[1]), 0),
    "array_int_maximum": Predicate("iI", lambda a: maximum(a[1]), 0),
    "array_int_element": _lookup("iKi"),
    "array_var_int_element": _lookup("iIi"),
    "array_bool_element": _lookup("iBb"),
    "array_var_bool_element": _lookup("iBb"),
    "set_in": Predicate("is", lambda a: within(a[0], a[1])),
    "bool2int": Predicate("bi", lambda a: a[0], 1),
    "bool_eq": Predicate("bb", lambda a: a[0], 1),
    "bool_not": Predicate("bb", lambda a: negate(a[0]), 1),
    "bool_ne": Predicate("bb", lambda a: negate(a[0]), 1),
    "bool_le": Predicate("bb", lambda a: implies(a[0], a[1])),
    "bool_lt": Predicate("bb", lambda a: all_of([negate(a[0]), a[1]])),
    "bool_clause": Predicate("BB", _clause),
    "bool_lin_eq": Predicate("KBi", _sum, 2),
    "bool_lin_ne": Predicate("KBi", lambda a: match(_sum(a), a[2], False)),
    "bool_lin_le": Predicate("KBi", lambda a: at_most(_sum(a), a[2])),
}
