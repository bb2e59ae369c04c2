"""Functions of integer terms. A function of one small variable is a table, not a new variable."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, bit, highest, places_of
from csp_engine.kernel.literals import FALSE, TRUE, Lit, value_literals
from csp_engine.kernel.store import CONSTANT, MAX_MAGNITUDE
from csp_engine.lowering.gates import check_magnitude
from csp_engine.lowering.sums import Sums
from csp_engine.lowering.terms import (
    MANY,
    ZERO,
    LinearTerm,
    combine,
    minus,
    of_literal,
    of_table,
    of_variable,
    plus,
    scaled,
)
from csp_engine.propagators.arithmetic.division import Division
from csp_engine.propagators.arithmetic.extremum import Maximum
from csp_engine.propagators.arithmetic.product import Product, Square
from csp_engine.propagators.extensional.constant_element import ConstantElement
from csp_engine.propagators.extensional.element import Element
from csp_engine.propagators.extensional.table import table_of


@final
class Integers:
    def __init__(self, sums: Sums) -> None:
        self.sums = sums
        self.gates = sums.gates
        self.store = sums.store

    def _shared(self, terms: list[LinearTerm]) -> int:
        """The one small variable that all these terms depend on, else `MANY`."""
        shared = CONSTANT
        for term in terms:
            x = term.only_small(self.store)
            if x != CONSTANT:
                if x == MANY or shared not in (CONSTANT, x):
                    return MANY
                shared = x
        return shared

    def _fresh(self, low: int, high: int) -> tuple[int, LinearTerm]:
        x = self.gates.new_variable(low, high)
        return x, of_variable(self.store, x)

    def product(self, a: LinearTerm, b: LinearTerm) -> LinearTerm:
        if not a.parts or not b.parts:
            return scaled(a, b.constant) if a.parts else scaled(b, a.constant)
        store = self.store
        x = self._shared([a, b])
        if x != MANY:
            rights = b.values(store, x)
            return of_table(store, x, [v * rights[k] for k, v in enumerate(a.values(store, x))])
        for flag, other in ((a, b), (b, a)):
            if flag.low == 0 and flag.high == 1:
                is_set = self.sums.literal(flag, 1, 1)
                return self.choose([is_set, is_set.negated()], [other, ZERO])
        parabola = self._parabola(a, b)
        if parabola is not None:
            return parabola
        left, right = self.sums.variable(a), self.sums.variable(b)
        corners = [p * q for p in self._bounds(left) for q in self._bounds(right)]
        z, result = self._fresh(min(corners), max(corners))
        self.gates.add(Product(left, right, z), TRUE)
        return result

    def _parabola(self, a: LinearTerm, b: LinearTerm) -> LinearTerm | None:
        """Where a - b or a + b is constant, from one square: 4ab = (a + b)**2 - (a - b)**2."""
        gap, total, sign = minus(a, b), plus(a, b), 1
        if gap.parts:
            gap, total, sign = total, gap, -1
        if gap.parts:
            return None
        if not gap.constant:
            return scaled(self._square(self.absolute(a)), sign)
        if 8 * (max(-total.low, total.high) + abs(gap.constant)) ** 2 > MAX_MAGNITUDE:
            return None
        fourfold = combine([self._square(self.absolute(total))], [sign], -sign * gap.constant**2)
        _, result = self._fresh(fourfold.low // 4, fourfold.high // 4)
        self.sums.require(combine([fourfold, result], [1, -4], 0), 0, 0, [])
        return result

    def _bounds(self, x: int) -> list[int]:
        return [self.store.lo(x), self.store.hi(x)]

    def _square(self, term: LinearTerm) -> LinearTerm:
        x = self.sums.variable(term)
        self.sums.require(of_variable(self.store, x), 0, term.high, [])
        low, high = self._bounds(x)
        z, result = self._fresh(max(low, 0) ** 2, high**2)
        if low >= 0:
            self.gates.add(Square(x, z), TRUE)
        return result

    def divide(self, a: LinearTerm, b: LinearTerm) -> tuple[LinearTerm, LinearTerm]:
        """The floor and the remainder of a / b, where b is positive."""
        store = self.store
        x = self._shared([a, b])
        if x != MANY:
            bottoms = b.values(store, x)
            pairs = [divmod(top, max(1, bottoms[k])) for k, top in enumerate(a.values(store, x))]
            floors, remainders = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
            return of_table(store, x, floors), of_table(store, x, remainders)
        top, bottom = self.sums.variable(a), self.sums.variable(b)
        self.sums.require(of_variable(store, bottom), 1, b.high, [])
        corners = [p // max(1, q) for p in self._bounds(top) for q in self._bounds(bottom)]
        largest = max(1, int(store.hi(bottom)))
        check_magnitude((max(-min(corners), max(corners)) + 1) * largest)
        q, quotient = self._fresh(min(corners), max(corners))
        r, remainder = self._fresh(0, largest - 1)
        if store.lo(bottom) > 0:
            self.gates.add(Division(top, bottom, q, r), TRUE)
        return quotient, remainder

    def absolute(self, term: LinearTerm) -> LinearTerm:
        if term.low >= 0 or term.high <= 0:
            return term if term.low >= 0 else scaled(term, -1)
        x = term.only_small(self.store)
        if x != MANY:
            return of_table(self.store, x, [abs(value) for value in term.values(self.store, x)])
        view = self.sums.view(term)
        z, result = self._fresh(0, max(-term.low, term.high))
        self.gates.add(Maximum([view, view], [1, -1], z, 1), TRUE)
        return result

    def extremum(self, terms: list[LinearTerm], sign: int) -> LinearTerm:
        """The greatest, or with sign -1 the least."""
        x = self._shared(terms)
        if x != MANY:
            columns = [term.values(self.store, x) for term in terms]
            places = range(len(columns[0]))
            table = [sign * max([sign * column[at] for column in columns]) for at in places]
            return of_table(self.store, x, table)
        low = sign * max([sign * term.low for term in terms])
        high = sign * max([sign * term.high for term in terms])
        z, result = self._fresh(low, high)
        views = [self.sums.view(term) for term in terms]
        self.gates.add(Maximum(views, [sign] * len(views), z, sign), TRUE)
        return result

    def grid_entry(self, index: LinearTerm, entries: list[int]) -> LinearTerm | None:
        """The constant at an index from 1, if two small variables pick it as a row and a column do.

        The three are then kept in step value by value, where the index would pass on only bounds.
        """
        store = self.store
        xs = sorted({part.x for part in index.parts})
        if len(xs) != 2 or store.is_wide(xs[0]) or store.is_wide(xs[1]):
            return None
        downs, acrosses = places_of(store.state[xs[0]]), places_of(store.state[xs[1]])
        if not 0 < len(downs) * len(acrosses) <= len(entries):
            return None
        starts, steps = index.values(store, xs[0]), index.values(store, xs[1])
        spots = [starts[a] + steps[b] - index.constant for a in downs for b in acrosses]
        if min(spots) < 1 or max(spots) > len(entries):
            return None
        values = sorted({entries[spot - 1] for spot in spots})
        if len(values) > WIDTH:
            return None
        low = values[0]
        check_magnitude(max(-low, values[-1]))
        if values[-1] - low < WIDTH:
            z = self.gates.new_small(low, sum([1 << (value - low) for value in values]))
            result = of_variable(store, z)
        else:
            z = self.gates.new_variable(0, len(values) - 1)
            result = of_table(store, z, values)
        ranks = {value: rank for rank, value in enumerate(values)}
        rows: list[int] = []
        for at, spot in enumerate(spots):
            rows += [at // len(acrosses), at % len(acrosses), ranks[entries[spot - 1]]]
        columns = [value_literals(store, x) for x in (xs[0], xs[1], z)]
        self.gates.add(table_of(columns, vec[i64](rows)), TRUE)
        return result

    def choose(self, picks: list[Lit], entries: list[LinearTerm]) -> LinearTerm:
        """The entry whose pick is true. Exactly one pick must be."""
        if TRUE in picks:
            return entries[picks.index(TRUE)]
        entries = [entry for at, entry in enumerate(entries) if picks[at] is not FALSE]
        picks = [pick for pick in picks if pick is not FALSE]
        if len(picks) <= 1:
            return entries[0] if picks else ZERO
        x = self._shared(entries + [of_literal(pick) for pick in picks])
        if x != MANY:
            table = [0] * (int(highest(self.store.state[x])) + 1)
            for at, pick in enumerate(picks):
                values = entries[at].values(self.store, x)
                for place in places_of(self.store.state[x]):
                    if pick.mask & bit(place):
                        table[place] = values[place]
            return of_table(self.store, x, table)
        if len(picks) == 2 and not entries[0].parts and not entries[1].parts:
            otherwise = entries[1].constant
            return combine([of_literal(picks[0])], [entries[0].constant - otherwise], otherwise)
        views = [self.sums.view(entry) for entry in entries]
        z, result = self._fresh(min([e.low for e in entries]), max([e.high for e in entries]))
        if any(entry.parts for entry in entries):
            self.gates.add(Element(picks, views, self.sums.view(result)), TRUE)
        else:
            self.gates.add(ConstantElement(picks, [entry.constant for entry in entries], z), TRUE)
        return result
