"""Conditions on a term, each given the cheapest propagator that fits its shape."""

from __future__ import annotations

from math import gcd
from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, below, bit, places_of
from csp_engine.kernel.literals import FALSE, TRUE, Lit, View, value_literals
from csp_engine.kernel.store import CONSTANT, MAX_MAGNITUDE
from csp_engine.lowering.gates import Gates, check_magnitude
from csp_engine.lowering.groups import Groups
from csp_engine.lowering.shapes import post_count, post_pair, post_short_count
from csp_engine.lowering.terms import MANY, LinearTerm, Part, combine, minus, of_variable
from csp_engine.lowering.wide import WideLiterals
from csp_engine.propagators.arithmetic.linear import LinearLessEqual, LinearNotEqual
from csp_engine.propagators.extensional.constant_element import ConstantElement
from csp_engine.propagators.scheduling.precedence import Precedence


@final
class Sums:
    """A condition is `low <= term <= high`. It need not hold where a literal in `unless` does."""

    def __init__(self, gates: Gates) -> None:
        self.gates = gates
        self.store = gates.store
        self.wide = WideLiterals(gates)
        self.groups = Groups(gates.network)
        self.reified: dict[object, Lit] = {}
        self.stand_ins: dict[tuple[int, int, int], tuple[Part, int]] = {}

    def literal(self, term: LinearTerm, low: int, high: int) -> Lit:
        low, high = max(low, term.low), min(high, term.high)
        if low > high or (low == term.low and high == term.high):
            return FALSE if low > high else TRUE
        x = term.only_variable()
        if x != MANY:
            if self.store.is_wide(x):
                low, high = _solve(term, low, high)
                return self.wide.between(x, low, high) if low <= high else FALSE
            return self.gates.literal(x, self._mask(term, x, low, high))
        if (low == term.low) != (high == term.high) and _is_difference(term):
            return (
                self._order(term, high) if low == term.low else self._order(term, low - 1).negated()
            )
        key = _key(term, low, high)
        result = self.reified.get(key)
        if result is None:
            result = self.gates.new_literal()
            self.require(term, low, high, [result.negated()])
            self.forbid(term, low, high, [result])
            if key is not None:
                self.reified[key] = result
        return result

    def _order(self, term: LinearTerm, high: int) -> Lit:
        """The literal that a difference of two variables is at most `high`."""
        x, y = _rising_and_falling(term)
        ahead = term.constant - high
        behind = 1 - ahead
        if min(ahead, behind) == 0 and self.groups.all_differ([x, y]):
            ahead = behind = 1
        flag = self.reified.get((y, x, behind))
        if flag is not None:
            return flag.negated()
        flag = self.reified.get((x, y, ahead))
        if flag is None:
            check_magnitude(ahead)
            flag = self.reified[x, y, ahead] = self.gates.new_literal()
            self.add_precedence(flag, x, y, ahead, behind)
        return flag

    def add_precedence(self, flag: Lit, x: i64, y: i64, ahead: i64, behind: i64) -> None:
        self.gates.add(Precedence(flag, x, y, ahead, behind), TRUE)
        variables = self.gates.variables
        variables.orders = append(append(append(variables.orders, flag.cell), x), y)

    def require_either(self, one: LinearTerm, other: LinearTerm) -> bool:
        """That one term or the other is at most 0, if they are differences that cannot both be."""
        if not _is_difference(one) or not _is_difference(other):
            return False
        x, y = _rising_and_falling(one)
        if _rising_and_falling(other) != (y, x) or one.constant + other.constant <= 0:
            return False
        if min(one.high, other.high) <= 0 or max(one.low, other.low) > 0:
            return False
        check_magnitude(abs(one.constant) + abs(other.constant))
        self.add_precedence(self.gates.new_literal(), x, y, one.constant, other.constant)
        return True

    def _mask(self, term: LinearTerm, x: int, low: int, high: int) -> i64:
        if len(term.parts) == 1 and term.parts[0].is_plain():
            low, high = _solve(term, low, high)
            base = int(self.store.base[x])
            return below(_clipped(high - base + 1)) & ~below(_clipped(low - base))
        mask: i64 = 0
        for place, value in enumerate(term.values(self.store, x)):
            if low <= value <= high:
                mask |= bit(place)
        return mask

    def among(self, term: LinearTerm, values: set[int]) -> Lit:
        x = term.only_small(self.store)
        if x == MANY:
            view = self.view(term)
            if not self.store.is_wide(view.x):
                return self.among(of_variable(self.store, view.x, view.offset), values)
            return self.wide.among(view.x, [value - int(view.offset) for value in sorted(values)])
        mask: i64 = 0
        for place, value in enumerate(term.values(self.store, x)):
            if value in values:
                mask |= bit(place)
        return self.gates.literal(x, mask)

    def require_among(self, term: LinearTerm, values: set[int], unless: list[Lit]) -> None:
        if term.only_small(self.store) == MANY:
            if post_short_count(self.gates, term, values, unless):
                return
            view = self.view(term)
            if self.store.is_wide(view.x):
                self.wide.require_among(view.x, [v - int(view.offset) for v in values], unless)
                return
            term = of_variable(self.store, view.x, view.offset)
        self.gates.clause([*unless, self.among(term, values)])

    def require(self, term: LinearTerm, low: int, high: int, unless: list[Lit]) -> None:
        low, high = max(low, term.low), min(high, term.high)
        x = term.only_variable()
        if low > high:
            self.gates.clause(unless)
        elif low == term.low and high == term.high:
            return
        elif x != MANY and self.store.is_wide(x):
            low, high = _solve(term, low, high)
            self.wide.require_between(x, low, high, unless)
        elif x != MANY:
            self.gates.clause([*unless, self.literal(term, low, high)])
        elif post_count(self.gates, term, low, high, unless):
            return
        elif low == high and not unless and (cage := self.groups.distinct_sum(term, low)):
            self.gates.add(cage, TRUE)
        elif not post_pair(self.gates, term, low, high, True, unless):
            self._linear(term, low, high, self.gates.guard(unless))

    def forbid(self, term: LinearTerm, low: int, high: int, unless: list[Lit]) -> None:
        """The opposite of `require`."""
        if low <= term.low:
            self.require(term, high + 1, term.high, unless)
        elif high >= term.high:
            self.require(term, term.low, low - 1, unless)
        elif low > high or term.only_variable() != MANY:
            self.gates.clause([*unless, self.literal(term, low, high).negated()])
        elif post_pair(self.gates, term, low, high, False, unless):
            return
        elif low == high:
            xs, weights, offset = self.flatten(term)
            differs = LinearNotEqual(self.store, xs, weights, _within_reach(low - offset))
            self.gates.add(differs, self.gates.guard(unless))
        else:
            under = self.literal(term, term.low, low - 1)
            self.require(term, high + 1, term.high, [*unless, under])

    def _linear(self, term: LinearTerm, low: int, high: int, guard: Lit) -> None:
        xs, weights, offset = self.flatten(term)
        divisor = 0
        for weight in weights:
            divisor = divisor if divisor == 1 else gcd(divisor, weight)
        divisor = divisor or 1
        most, least = (high - offset) // divisor, -((offset - low) // divisor)
        if least > most:
            self.gates.clause([guard.negated()])
            return
        most, least = _within_reach(most), _within_reach(least)
        if high < term.high:
            self.gates.add(
                LinearLessEqual(xs, vec[i64]([w // divisor for w in weights]), most), guard
            )
        if low > term.low:
            self.gates.add(
                LinearLessEqual(xs, vec[i64]([-w // divisor for w in weights]), -least), guard
            )

    def flatten(self, term: LinearTerm) -> tuple[vec[i64], vec[i64], int]:
        """Distinct variables, their weights and a constant, that add up to the term."""
        store = self.store
        if not all(part.is_plain() for part in term.parts):
            term = combine(
                [self._plain(part) for part in term.parts],
                [part.weight for part in term.parts],
                term.constant,
            )
        reach = 0
        for part in term.parts:
            reach += abs(part.weight) * max(1, max(-int(store.lo(part.x)), int(store.hi(part.x))))
        check_magnitude(reach)
        xs = vec[i64]([part.x for part in term.parts])
        return xs, vec[i64]([part.weight for part in term.parts]), term.constant

    def _plain(self, part: Part) -> LinearTerm:
        """A part without its weight, as a variable and a constant."""
        store, x = self.store, part.x
        if part.is_plain():
            return of_variable(store, x)
        if part.mask and store.state[x] == 3 and (part.mask & 3) in (1, 2):
            rising = of_variable(store, x, -int(store.base[x]))
            return rising if part.mask & 2 else combine([rising], [-1], 1)
        key = (x, int(part.mask), id(part.table))
        if key not in self.stand_ins:
            # Keeping the part keeps its table, and so the key, from being reused.
            self.stand_ins[key] = (part, self._stand_in(part))
        return of_variable(store, self.stand_ins[key][1])

    def _stand_in(self, part: Part) -> int:
        gates, table = self.gates, part.table
        if table is None:
            flag = gates.new_literal()
            gates.clause([flag, Lit(part.x, part.mask).negated()])
            gates.clause([flag.negated(), Lit(part.x, part.mask)])
            return flag.cell
        values = [table[place] for place in places_of(self.store.state[part.x])]
        result = gates.new_variable(min(values), max(values))
        gates.add(ConstantElement(value_literals(self.store, part.x), values, result), TRUE)
        return result

    def view(self, term: LinearTerm) -> View:
        parts = term.parts
        if not parts or (len(parts) == 1 and parts[0].weight == 1):
            if parts and not parts[0].is_plain():
                return self.view(combine([self._plain(parts[0])], [1], term.constant))
            check_magnitude(abs(term.constant) + max(-term.low, term.high))
            return View(parts[0].x if parts else CONSTANT, term.constant)
        x = self.gates.new_variable(term.low, term.high)
        self.require(minus(term, of_variable(self.store, x)), 0, 0, [])
        return View(x, 0)

    def variable(self, term: LinearTerm) -> int:
        """A variable that equals the term, with no offset."""
        view = self.view(term)
        if view.offset == 0:
            return view.x
        x = self.gates.new_variable(term.low, term.high)
        viewed = of_variable(self.store, view.x, view.offset)
        self.require(minus(viewed, of_variable(self.store, x)), 0, 0, [])
        return x


def _solve(term: LinearTerm, low: int, high: int) -> tuple[int, int]:
    """The bounds on the variable of a term of one plain part."""
    weight = term.parts[0].weight
    low, high = low - term.constant, high - term.constant
    if weight < 0:
        weight, low, high = -weight, -high, -low
    return -(-low // weight), high // weight


def _is_difference(term: LinearTerm) -> bool:
    if len(term.parts) != 2:
        return False
    one, other = term.parts[0], term.parts[1]
    return one.weight * other.weight == -1 and one.is_plain() and other.is_plain()


def _rising_and_falling(difference: LinearTerm) -> tuple[int, int]:
    one, other = difference.parts[0], difference.parts[1]
    return (one.x, other.x) if one.weight > 0 else (other.x, one.x)


def _within_reach(limit: int) -> int:
    """A term's bounds may predate narrowing, so a limit can lie far past what its sum reaches."""
    return max(-MAX_MAGNITUDE, min(limit, MAX_MAGNITUDE))


def _clipped(place: int) -> int:
    return max(0, min(place, WIDTH))


def _key(term: LinearTerm, low: int, high: int) -> object:
    """What tells a comparison of two variables from others; None for longer sums."""
    if len(term.parts) != 2 or not (term.parts[0].is_plain() and term.parts[1].is_plain()):
        return None
    one, other = term.parts[0], term.parts[1]
    low, high = low - term.constant, high - term.constant
    if one.x > other.x:
        one, other = other, one
    if one.weight < 0:
        return (one.x, other.x, -one.weight, -other.weight, -high, -low)
    return (one.x, other.x, one.weight, other.weight, low, high)
