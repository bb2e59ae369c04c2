"""From comparisons and memberships to literals and propagators."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast, final

from csp_engine.kernel.literals import TRUE, Lit
from csp_engine.lowering.numbers import Numbers
from csp_engine.lowering.ratios import Ratio
from csp_engine.lowering.tabulating import Tabulation, is_worth_trying
from csp_engine.lowering.terms import ONE, LinearTerm, combine, of_literal
from csp_engine.model import expressions as ops
from csp_engine.model.expressions import Expr


def is_comparison(expr: Expr) -> bool:
    return ops.EQUAL <= expr.op <= ops.NOT_MEMBER


@final
class Claim:
    """Where `defined` holds: that a term is inside a range or a set, or that it is outside."""

    def __init__(self, term: LinearTerm, low: int, high: int, inside: bool, defined: Lit) -> None:
        self.term = term
        self.low = low
        self.high = high
        self.values: set[int] | None = None
        self.inside = inside
        self.defined = defined


@final
class Comparisons:
    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.ratios = numbers.ratios
        self.sums = numbers.sums
        self.gates = numbers.gates

    def literal(self, expr: Expr) -> Lit:
        table = self._tabulated(expr)
        if table is not None:
            result = self.gates.new_literal()
            table.post(True, result)
            table.post(False, result.negated())
            return result
        claim = self._claim(expr)
        result = self._inside(claim) if claim.inside else self._inside(claim).negated()
        return result if claim.defined is TRUE else self.gates.all_of([result, claim.defined])

    def _inside(self, claim: Claim) -> Lit:
        if claim.values is None:
            return self.sums.literal(claim.term, claim.low, claim.high)
        return self.sums.among(claim.term, claim.values)

    def require(self, expr: Expr, truth: bool, unless: list[Lit]) -> None:
        if expr.op == ops.EQUAL and expr.depth > 2 and truth and not unless:
            a, b = expr.args
            if self.numbers.adopt_area(a, b) or self.numbers.adopt_area(b, a):
                return
        table = self._tabulated(expr)
        if table is not None:
            table.post(truth, self.gates.guard(unless))
            return
        claim = self._claim(expr)
        if claim.defined is not TRUE:
            if truth:
                self.gates.clause([*unless, claim.defined])
            else:
                unless = [*unless, claim.defined.negated()]
        if claim.values is None:
            if truth == claim.inside:
                self.sums.require(claim.term, claim.low, claim.high, unless)
            else:
                self.sums.forbid(claim.term, claim.low, claim.high, unless)
        elif truth == claim.inside:
            self.sums.require_among(claim.term, claim.values, unless)
        else:
            self.gates.clause([*unless, self._inside(claim).negated()])

    def require_either(self, options: list[tuple[Expr, bool]]) -> bool:
        """Post "a ends before b, or b before a" as one choice. False for any other two options."""
        excesses: list[LinearTerm] = []
        for expr, truth in options:
            if expr.op not in (ops.LESS, ops.AT_MOST) or expr.partial or is_worth_trying(expr):
                return False
            claim = self._claim(expr)
            sign, shift = (1, -claim.high) if truth else (-1, claim.high + 1)
            excesses.append(combine([claim.term], [sign], shift))
        return self.sums.require_either(excesses[0], excesses[1])

    def _tabulated(self, expr: Expr) -> Tabulation | None:
        if expr.depth <= 2 or expr.op > ops.AT_MOST or not is_worth_trying(expr):
            return None
        table = Tabulation(self.numbers)
        return table if table.attempt(expr) else None

    def _claim(self, expr: Expr) -> Claim:
        op, left, other = expr.op, self.numbers.ratio(expr.args[0]), expr.args[1]
        if op >= ops.MEMBER:
            return self._membership(left, other, op == ops.MEMBER)
        if isinstance(other, int) and left.bottom is ONE:
            term, bound, defined = left.top, other + 0, left.defined
        else:
            right = self.numbers.ratio(other)
            term, bound = self.ratios.gap(left, right), 0
            defined = self.ratios.all_defined([left, right])
        if op <= ops.NOT_EQUAL:
            return Claim(term, bound, bound, op == ops.EQUAL, defined)
        return Claim(term, term.low, bound - 1 if op == ops.LESS else bound, True, defined)

    def _membership(self, ratio: Ratio, options: object, inside: bool) -> Claim:
        if isinstance(options, range) and ratio.is_integer():
            return Claim(ratio.top, options.start, options.stop - 1, inside, ratio.defined)
        if isinstance(options, range):
            whole = self.ratios.as_integer(ratio)
            within = self.sums.literal(whole.top, options.start, options.stop - 1)
            return self._about(self.gates.all_of([within, whole.defined]), inside, ratio.defined)
        constants = [self.numbers.ratio(option) for option in cast(Iterable[object], options)]
        if ratio.bottom.parts:
            gaps = [self.ratios.gap(ratio, constant) for constant in constants]
            matches = [self.sums.literal(gap, 0, 0) for gap in gaps]
            return self._about(self.gates.any_of(matches), inside, ratio.defined)
        claim = Claim(ratio.top, 0, 0, inside, ratio.defined)
        claim.values = set()
        for constant in constants:
            value, rest = divmod(constant.top.constant * ratio.bottom.constant, constant.bottom.low)
            if not rest:
                claim.values.add(value)
        return claim

    def _about(self, literal: Lit, inside: bool, defined: Lit) -> Claim:
        return Claim(of_literal(literal), 1, 1, inside, defined)
