"""Counting arguments: a weighted sum of rows that cannot be met, or that bounds the objective.

Any weights give a true row, so long as an inequality's is not negative. Floats only choose them.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import isfinite, lcm
from typing import Final

from csp_engine.kernel.bits import EVERY, highest, places_of
from csp_engine.kernel.store import MAX_MAGNITUDE
from csp_engine.model.deadline import Deadline
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.multipliers import Relaxed
from csp_engine.presolve.rows import AT_MOST, EQUAL, UNEQUAL, Affine, Finding, Goal, LinearRow
from csp_engine.propagators.lemmas.separable import SeparableSum

_LARGEST_SLACK: Final = 1_000_000  # that a guard may give its row
_NOISE: Final = 1e-9
_LARGEST_DENOMINATOR: Final = 10_000
_SCALES: Final = (1 << 20, 1 << 40)
_LEAST_GAIN: Final = 10  # a bound must close one part in so many of the gap, to repay its upkeep


def argue_by_counting(
    rows: list[LinearRow], goal: Goal | None, domains: Domains, fuel: int, deadline: Deadline
) -> list[Finding]:
    rows = [each for row in rows for each in _unguarded(row, domains)]
    if not rows:
        return []
    multipliers = Relaxed(rows, goal, domains).multipliers(fuel, deadline)
    bounds: list[Finding] = []
    for weights in _whole_weights(multipliers):
        deadline.check()
        form = Affine().add_all(
            (rows[at].form, weight)
            for at, weight in weights.items()
            if weight > 0 or (weight and rows[at].relation == EQUAL)
        )
        total = _Total(form, domains)
        if total.least > 0:
            return [total.refutation()]
        if goal is not None and not bounds and total.tightens(*goal):
            bounds.append(total.finding())
    return bounds


def _unguarded(row: LinearRow, domains: Domains) -> Iterator[LinearRow]:
    """Where its guard is false, a row gets all the slack that it could need."""
    if row.relation == UNEQUAL or any(x < 0 for x, _ in row.form.terms):
        return
    if row.guard is None:
        yield row
        return
    for way in (1, -1) if row.relation == EQUAL else (1,):
        form = Affine().add(row.form, way)
        slack = form.constant
        for column, weight in form.terms.items():
            slack += weight * domains.root_bounds(column)[weight > 0]
        if 0 < slack <= _LARGEST_SLACK:
            yield LinearRow(form.add(domains.literal(*row.guard), -slack), AT_MOST)


def _whole_weights(multipliers: list[float]) -> Iterator[dict[int, int]]:
    """First in exact ratios, in case a vast variable must cancel, and then rounded."""
    largest = max(map(abs, multipliers), default=0.0)
    if not largest or not all(map(isfinite, multipliers)):
        return
    shares = {
        at: each / largest for at, each in enumerate(multipliers) if abs(each) > _NOISE * largest
    }
    ratios = {
        each: Fraction(each).limit_denominator(_LARGEST_DENOMINATOR) for each in shares.values()
    }
    common = lcm(*{ratio.denominator for ratio in ratios.values()})
    if common < _SCALES[-1]:
        yield {at: int(ratios[each] * common) for at, each in shares.items()}
    for scale in _SCALES:
        yield {at: round(each * scale) for at, each in shares.items()}


class _Total:
    """A form that is at most 0, as a function of each variable."""

    def __init__(self, form: Affine, domains: Domains) -> None:
        self._form = form
        self._domains = domains
        store = domains.store
        self._tables = {x: [0] * (highest(store.root[x]) + 1) for x, mask in form.terms if mask}
        self._weights: dict[int, int] = {}
        for (x, mask), weight in form.terms.items():
            if x not in self._tables:
                self._weights[x] = weight
                continue
            for place in range(len(self._tables[x])):
                self._tables[x][place] += weight * (
                    mask >> place & 1 if mask else store.base[x] + place
                )
        self._cheapest = {
            x: min(table[place] for place in places_of(domains.past.state(x)))
            for x, table in self._tables.items()
        }
        self.least = form.constant + sum(self._cheapest.values())
        for x, weight in self._weights.items():
            self.least += weight * domains.bounds((x, 0))[weight < 0]

    def refutation(self) -> Finding:
        domains = self._domains
        sides = [domains.side(x, weight) for x, weight in self._weights.items()]
        for x, table in self._tables.items():
            cheaper = sum(
                1 << place for place, cost in enumerate(table) if cost < self._cheapest[x]
            )
            sides.append(domains.resting_on((x, cheaper & EVERY)))
        return Finding(self._form.premises.union(*sides))

    def tightens(self, x: int, way: int) -> bool:
        """Whether it gives a much better bound, and fits in machine words."""
        weight, domains = way * self._weights.get(x, 0), self._domains
        reach = abs(self._form.constant) + sum(
            max(map(abs, each)) for each in self._tables.values()
        )
        for other, own in self._weights.items():
            reach += abs(own) * (1 + max(map(abs, domains.root_bounds((other, 0)))))
        if weight >= 0 or 2 * reach >= MAX_MAGNITUDE:
            return False
        low, high = domains.bounds((x, 0))
        gain = high - self.least // weight - low
        return gain > 0 and _LEAST_GAIN * gain >= high - low

    def finding(self) -> Finding:
        claim = SeparableSum(self._weights, self._tables, -self._form.constant)
        return Finding(self._form.premises, claim, (self._form.constant, *self._form.terms.items()))
