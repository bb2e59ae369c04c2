"""Exact fractions that may be undefined, as pairs of integer terms."""

from __future__ import annotations

from math import lcm
from typing import Final, final

from csp_engine.kernel.literals import FALSE, TRUE, Lit
from csp_engine.lowering.integers import Integers
from csp_engine.lowering.terms import (
    ONE,
    LinearTerm,
    combine,
    constant,
    minus,
    of_literal,
    of_variable,
    plus,
    scaled,
)
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Number

MAX_EXPONENT: Final = 1000


@final
class Ratio:
    """top / bottom, where `defined` holds. Elsewhere it has some value, and bottom is positive."""

    def __init__(self, top: LinearTerm, bottom: LinearTerm, defined: Lit) -> None:
        self.top = top
        self.bottom = bottom
        self.defined = defined

    def is_integer(self) -> bool:
        return self.bottom is ONE or (not self.bottom.parts and self.bottom.constant == 1)


def of_term(term: LinearTerm) -> Ratio:
    return Ratio(term, ONE, TRUE)


def of_number(value: Number) -> Ratio:
    if isinstance(value, int):
        return of_term(constant(value + 0))
    return Ratio(constant(value.numerator), constant(value.denominator), TRUE)


def common_scale(ratios: list[Ratio]) -> tuple[list[LinearTerm], int]:
    """Numerators over one constant denominator, which is 0 if there is no such thing."""
    scale = 1
    for ratio in ratios:
        if ratio.bottom.parts:
            return [], 0
        if ratio.bottom.constant != 1:
            scale = lcm(scale, ratio.bottom.constant)
    return [scaled(ratio.top, scale // ratio.bottom.constant) for ratio in ratios], scale


@final
class Ratios:
    def __init__(self, integers: Integers) -> None:
        self.integers = integers
        self.sums = integers.sums
        self.gates = integers.gates

    def all_defined(self, ratios: list[Ratio]) -> Lit:
        for ratio in ratios:
            if ratio.defined is not TRUE:
                return self.gates.all_of([each.defined for each in ratios])
        return TRUE

    def _needing(self, ratio: Ratio, condition: Lit) -> Ratio:
        return Ratio(ratio.top, ratio.bottom, self.gates.all_of([ratio.defined, condition]))

    def weighted_sum(self, ratios: list[Ratio], weights: list[Number], offset: Number) -> Ratio:
        integral = [weight for weight in weights if isinstance(weight, int)]
        if len(integral) < len(weights):
            ratios = [self.product(ratio, of_number(weights[k])) for k, ratio in enumerate(ratios)]
            integral = [1] * len(ratios)
        if offset:
            ratios, integral = [*ratios, of_number(offset)], [*integral, 1]
        defined = self.all_defined(ratios)
        tops, scale = common_scale(ratios)
        if scale:
            return Ratio(
                combine(tops, integral, 0), ONE if scale == 1 else constant(scale), defined
            )
        times = self.integers.product
        top, bottom = constant(0), ONE
        for at, ratio in enumerate(ratios):
            top = plus(times(top, ratio.bottom), times(scaled(ratio.top, integral[at]), bottom))
            bottom = times(bottom, ratio.bottom)
        return Ratio(top, bottom, defined)

    def gap(self, a: Ratio, b: Ratio) -> LinearTerm:
        """A term with the sign of a - b."""
        if a.bottom is b.bottom:
            return minus(a.top, b.top)
        return minus(self.integers.product(a.top, b.bottom), self.integers.product(b.top, a.bottom))

    def product(self, a: Ratio, b: Ratio) -> Ratio:
        top = self.integers.product(a.top, b.top)
        return Ratio(top, self.integers.product(a.bottom, b.bottom), self.all_defined([a, b]))

    def quotient(self, a: Ratio, b: Ratio) -> Ratio:
        integers = self.integers
        is_zero = self.sums.literal(b.top, 0, 0)
        size = plus(integers.absolute(b.top), of_literal(is_zero))
        size = LinearTerm(size.parts, size.constant, max(1, size.low), max(1, size.high))
        top = self._signed_like(integers.product(a.top, b.bottom), b.top)
        defined = self.gates.all_of([a.defined, b.defined, is_zero.negated()])
        return Ratio(top, integers.product(a.bottom, size), defined)

    def _signed_like(self, term: LinearTerm, other: LinearTerm) -> LinearTerm:
        is_negative = self.sums.literal(other, other.low, -1)
        return self.integers.choose([is_negative, is_negative.negated()], [scaled(term, -1), term])

    def floor_quotient(self, a: Ratio, b: Ratio) -> Ratio:
        exact = self.quotient(a, b)
        return Ratio(self.integers.divide(exact.top, exact.bottom)[0], ONE, exact.defined)

    def remainder(self, a: Ratio, b: Ratio) -> Ratio:
        exact = self.quotient(a, b)
        top = self._signed_like(self.integers.divide(exact.top, exact.bottom)[1], b.top)
        return Ratio(top, self.integers.product(a.bottom, b.bottom), exact.defined)

    def as_integer(self, ratio: Ratio) -> Ratio:
        """The same number, undefined unless it is whole."""
        if ratio.is_integer():
            return ratio
        floor, rest = self.integers.divide(ratio.top, ratio.bottom)
        return self._needing(Ratio(floor, ONE, ratio.defined), self.sums.literal(rest, 0, 0))

    def absolute(self, ratio: Ratio) -> Ratio:
        return Ratio(self.integers.absolute(ratio.top), ratio.bottom, ratio.defined)

    def extremum(self, ratios: list[Ratio], sign: int) -> Ratio:
        tops, scale = common_scale(ratios)
        defined = self.all_defined(ratios)
        if scale:
            return Ratio(self.integers.extremum(tops, sign), constant(scale), defined)
        best = ratios[0]
        for ratio in ratios[1:]:
            lead = scaled(self.gap(ratio, best), sign)
            is_better = self.sums.literal(lead, 1, lead.high)
            best = self.choose([is_better, is_better.negated()], [ratio, best])
        return Ratio(best.top, best.bottom, defined)

    def choose(self, picks: list[Lit], entries: list[Ratio]) -> Ratio:
        """The entry whose pick is true. Exactly one pick must be."""
        defined = TRUE
        if any(entry.defined is not TRUE for entry in entries):
            defined = self.gates.pick(picks, [entry.defined for entry in entries])
        tops, scale = common_scale(entries)
        if scale:
            return Ratio(self.integers.choose(picks, tops), constant(scale), defined)
        top = self.integers.choose(picks, [entry.top for entry in entries])
        bottom = self.integers.choose(picks, [entry.bottom for entry in entries])
        return Ratio(top, bottom if bottom.high > 0 else ONE, defined)

    def picks(self, index: Ratio, first: int, count: int) -> list[Lit]:
        """A literal for each of `count` values from `first`, and one for any other outcome."""
        index = self.as_integer(index)
        term = index.top
        if len(term.parts) > 1:
            view = self.sums.view(term)
            term = of_variable(self.sums.store, view.x, view.offset)
        picks = [self.sums.literal(term, value, value) for value in range(first, first + count)]
        inside = self.sums.literal(term, first, first + count - 1)
        if index.defined is not TRUE:
            picks = [self.gates.all_of([pick, index.defined]) for pick in picks]
        return [*picks, self.gates.all_of([inside, index.defined]).negated()]

    def choose_or_undefined(self, picks: list[Lit], entries: list[Ratio]) -> Ratio:
        """As `choose`, with one more pick than entries: the last is for "none of them"."""
        possible = [entry for at, entry in enumerate(entries) if picks[at] is not FALSE]
        if not possible:
            return Ratio(ONE, ONE, FALSE)
        filler = Ratio(constant(possible[0].top.low), constant(possible[0].bottom.high), TRUE)
        return self._needing(self.choose(picks, [*entries, filler]), picks[-1].negated())

    def power(self, base: Ratio, exponent: Ratio) -> Ratio:
        exponent = self.as_integer(exponent)
        low, high = exponent.top.low, exponent.top.high
        if max(-low, high) > MAX_EXPONENT:
            raise PuzzleError(f"this exponent can pass the limit of {MAX_EXPONENT:,}")
        powers = [self._constant_power(base, each) for each in range(low, high + 1)]
        return self.choose_or_undefined(self.picks(exponent, low, len(powers)), powers)

    def _constant_power(self, base: Ratio, exponent: int) -> Ratio:
        if exponent < 0:
            return self.quotient(of_term(ONE), self._constant_power(base, -exponent))
        if exponent <= 1:
            return base if exponent else Ratio(ONE, ONE, base.defined)
        root = self._constant_power(base, exponent // 2)
        square = self.product(root, root)
        return self.product(square, base) if exponent % 2 else square
