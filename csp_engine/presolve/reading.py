"""What each kind of propagator says in linear terms. One that is not known here says nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import gcd
from typing import Final

from csp_engine.kernel.bits import EVERY, lowest, places_of, shifted, size
from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import CONSTANT, opposite, opposite_cell
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.exclusions import Exclusions
from csp_engine.presolve.lattices import lattice_of
from csp_engine.presolve.rows import (
    AT_MOST,
    EQUAL,
    NO_PREMISES,
    UNEQUAL,
    Affine,
    Effort,
    Fact,
    LinearRow,
    Premises,
)
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.arithmetic.division import Division
from csp_engine.propagators.arithmetic.equality import Equal, NotEqual
from csp_engine.propagators.arithmetic.extremum import Maximum
from csp_engine.propagators.arithmetic.linear import LinearLessEqual, LinearNotEqual
from csp_engine.propagators.arithmetic.linear_equal import LinearEqual
from csp_engine.propagators.arithmetic.long_sums import LongCount, LongSum
from csp_engine.propagators.arithmetic.product import Product, Square
from csp_engine.propagators.extensional.binary_table import BinaryTable
from csp_engine.propagators.extensional.constant_element import ConstantElement
from csp_engine.propagators.extensional.element import Element
from csp_engine.propagators.extensional.table import Table
from csp_engine.propagators.extensional.ternary_table import TernaryTable
from csp_engine.propagators.permutation.all_different import AllDifferent
from csp_engine.propagators.permutation.all_different_sum import AllDifferentSum
from csp_engine.propagators.permutation.wide_all_different import WideAllDifferent
from csp_engine.propagators.scheduling.precedence import Precedence

_WIDEST_GATE: Final = 4  # clauses on the same few literals are read together, as a table
_LONGEST_CHOICE: Final = 8
_MOST_CLASHES: Final = 5  # of one value with those of another variable


@dataclass
class Products:
    """The result equals the product of the factors of some option."""

    result: Affine
    options: list[list[Affine]]


class LinearView:
    """The rows of a network, and its products, so far as the effort reaches."""

    def __init__(self, network: Network, domains: Domains, effort: Effort) -> None:
        self.rows: list[LinearRow] = []
        self.products: list[Products] = []
        self._domains = domains
        self._effort = effort
        self._exclusions = Exclusions()
        self._gates: dict[tuple[tuple[int, int], ...], list[tuple[tuple[int, ...], Premises]]] = {}
        propagators = [each for each in network.propagators if not each.is_implied]
        for each in propagators:
            if isinstance(each, Equal) and domains.holds(guard := _guard_of(each)):
                domains.equate(each.x, each.y, each.shift, domains.resting_on(guard))
        for each in propagators:
            if not domains.holds((each.guard_cell, each.guard_mask)) and effort.spend(1):
                self._read(each, _guard_of(each))
        given, start = list(network.clauses.given), 0
        while start < len(given) and effort.spend(given[start]):
            words = given[start + 1 : start + 1 + given[start]]
            self._read_clause(list(zip(words[::2], words[1::2], strict=True)))
            start += 1 + len(words)
        self._read_gates()
        self._read_strides()
        for clique, premises in self._exclusions.cliques(effort):
            self._add(self._count(clique, -1).add(Affine({}, 0, premises), 1), AT_MOST)

    def _add(self, form: Affine, relation: str, guard: Fact = (CONSTANT, EVERY - 1)) -> None:
        self._effort.spend(len(form.terms) + len(form.premises))
        if self._domains.holds(guard):
            form.premises |= self._domains.resting_on(guard)
            self.rows.append(LinearRow(form, relation))
        elif not self._domains.holds((opposite_cell(*guard), opposite(guard[1]))):
            self.rows.append(LinearRow(form, relation, guard))

    def _sum(self, xs: Iterable[int], weights: Iterable[int], constant: int) -> Affine:
        return Affine({}, constant).add_all(
            zip(map(self._domains.variable, xs), weights, strict=True)
        )

    def _count(self, literals: Iterable[tuple[int, int]], constant: int, weight: int = 1) -> Affine:
        return Affine({}, constant).add_all(
            (self._domains.literal(*each), weight) for each in literals
        )

    def _read(self, found: Propagator, guard: Fact) -> None:
        base = self._domains.store.base
        if isinstance(found, LinearLessEqual):
            self._add(self._sum(found.xs, found.weights, -found.limit), AT_MOST, guard)
        elif isinstance(found, (LongSum, LongCount)):
            self._read(found.whole, guard)
        elif isinstance(found, LinearEqual):
            self._read(found.upper, guard)
            self._read(found.lower, guard)
        elif isinstance(found, LinearNotEqual):
            self._add(self._sum(found.xs, found.weights, -found.barred), UNEQUAL, guard)
        elif isinstance(found, Cardinality):
            literals = list(zip(found.cells, found.masks, strict=True))
            if found.max_true < len(literals):
                self._add(self._count(literals, -found.max_true), AT_MOST, guard)
            if found.max_false < len(literals):
                self._add(
                    self._count(literals, len(literals) - found.max_false, -1), AT_MOST, guard
                )
        elif isinstance(found, (Equal, NotEqual)):
            gap = self._sum(
                [found.x, found.y], [1, -1], base[found.y] - base[found.x] - found.shift
            )
            self._add(gap, EQUAL if isinstance(found, Equal) else UNEQUAL, guard)
        elif isinstance(found, Precedence):
            pair = [found.x, found.y]
            self._add(self._sum(pair, [1, -1], found.ahead), AT_MOST, (found.flag, 1))
            self._add(self._sum(pair, [-1, 1], found.behind), AT_MOST, (found.flag, 2))
        elif found.guard_cell == CONSTANT:
            self._read_function(found)
        if self._domains.holds(guard):
            self._read_permutation(found, guard)
            self._read_table(found, guard)

    def _read_function(self, found: Propagator) -> None:
        variable = self._domains.variable
        if isinstance(found, Maximum):
            *operands, result = [
                Affine().add(variable(x, offset), sign)
                for x, offset, sign in zip(found.xs, found.offsets, found.signs, strict=True)
            ]
            for operand in operands:
                self._add(Affine().add(operand, 1).add(result, -1), AT_MOST)
            if len(operands) == 2:
                self.products.append(Products(result, [[each] for each in operands]))
        elif isinstance(found, ConstantElement):
            picks = map(self._domains.literal, found.cells, found.masks)
            entry = Affine().add_all(zip(picks, found.values, strict=True))
            self._add(entry.add(variable(found.result), -1), EQUAL)
        elif isinstance(found, Element):
            for at, x in enumerate(found.xs):
                pick = found.cells[at], EVERY & ~found.masks[at]
                if len(found.xs) <= _LONGEST_CHOICE or self._domains.holds(pick):
                    self._add(self._sum([x, found.result], [1, -1], found.offsets[at]), EQUAL, pick)
        elif isinstance(found, Division):
            multiple = self._sum([found.a, found.r], [1, -1], 0)
            self._read_product(multiple, variable(found.b), variable(found.q))
        elif isinstance(found, Product):
            self._read_product(variable(found.z), variable(found.x), variable(found.y))
        elif isinstance(found, Square):
            self._read_product(variable(found.z), variable(found.x), variable(found.x))

    def _read_product(self, result: Affine, one: Affine, other: Affine) -> None:
        if one.terms and other.terms:
            self.products.append(Products(result, [[one, other]]))
        else:
            known, rest = (other, one) if one.terms else (one, other)
            self._add(result.add(rest, -known.constant).add(known, 0), EQUAL)

    def _read_permutation(self, found: Propagator, guard: Fact) -> None:
        domains = self._domains
        if isinstance(found, (NotEqual, BinaryTable)):
            self._read_clashes(found, domains.resting_on(guard))
        elif isinstance(found, AllDifferent):
            takers: dict[int, list[tuple[int, int]]] = {}
            for x, shift in zip(found.xs, found.shifts, strict=True):
                for place in places_of(domains.past.state(x)):
                    takers.setdefault(place + shift, []).append((x, 1 << place))
            for literals in takers.values():
                if len(literals) > 1:
                    self._add(self._count(literals, -1), AT_MOST, guard)
            if len(takers) == len(found.xs):
                offsets = [
                    s - domains.store.base[x] for x, s in zip(found.xs, found.shifts, strict=True)
                ]
                total = self._sum(found.xs, [1] * len(takers), sum(offsets) - sum(takers))
                total.premises = total.premises.union(*[domains.side(x, 1) for x in found.xs])
                self._add(total, EQUAL, guard)
        elif isinstance(found, AllDifferentSum) and len(found.sets):
            total_value = (
                sum(places_of(found.sets[0])) + len(found.xs) * domains.store.base[found.xs[0]]
            )
            self._add(self._sum(found.xs, [1] * len(found.xs), -total_value), EQUAL, guard)
        elif isinstance(found, WideAllDifferent):
            for way in (1, -1):
                self._read_extreme_sum(found, way, guard)

    def _read_clashes(self, found: NotEqual | BinaryTable, premises: Premises) -> None:
        state = self._domains.past.state
        for place in places_of(state(found.x)):
            if isinstance(found, NotEqual):
                barred = state(found.y) & shifted(1 << place, -found.shift)
            else:
                barred = state(found.y) & ~found.partners[place]
            for other in places_of(barred) if size(barred) <= _MOST_CLASHES else []:
                self._exclusions.add((found.x, 1 << place), (found.y, 1 << other), premises)
                self._effort.spend(1)

    def _read_strides(self) -> None:
        """A variable whose values are evenly spaced, as odd ones are, is a multiple and a rest."""
        domains = self._domains
        for x in sorted(
            {x for row in self.rows for x, mask in row.form.terms if x > 0 and not mask}
        ):
            values = [] if domains.store.is_wide(x) else domains.values(x)
            stride = gcd(*[value - values[0] for value in values])
            if stride > 1:
                form = Affine({(x, 0): 1}, -values[0], domains.side(x, 1))
                self._add(form.add(domains.new_integer(), -stride), EQUAL)

    def _read_extreme_sum(self, found: WideAllDifferent, way: int, guard: Fact) -> None:
        """Different values add up to no less than when each is as low as it can be, in turn."""
        members = list(zip(found.xs, found.offsets, strict=True))
        ends = [way * (self._domains.root_bounds((x, 0))[way < 0] + k) for x, k in members]
        ends.sort()
        for at in range(1, len(ends)):
            ends[at] = max(ends[at], ends[at - 1] + 1)
        least = sum(ends) - way * sum(found.offsets)
        self._add(self._sum(found.xs, [-way] * len(members), least), AT_MOST, guard)

    def _read_table(self, found: Propagator, guard: Fact) -> None:
        base = self._domains.store.base
        if isinstance(found, TernaryTable):
            self._read_table(found.table, guard)
        elif isinstance(found, BinaryTable):
            points = (
                (base[found.x] + place, base[found.y] + other)
                for place, partners in enumerate(found.partners)
                for other in places_of(partners)
            )
            self._add_lattice([found.x, found.y], points, guard)
        elif isinstance(found, Table):
            starts = list(found.starts)
            columns = [range(start, end) for start, end in pairwise(starts)]
            xs = [{found.cells[at] for at in column} for column in columns]
            is_plain = all(size(mask) == 1 for mask in found.masks)
            if is_plain and all(len(cells) == 1 for cells in xs):
                self._add_lattice([min(cells) for cells in xs], self._points(found, columns), guard)

    def _points(self, table: Table, columns: list[range]) -> Iterator[list[int]]:
        base, rows = self._domains.store.base, table.sets.rows
        for start in range(0, len(rows), len(columns)):
            literals = [column[rows[start + at]] for at, column in enumerate(columns)]
            yield [base[table.cells[at]] + lowest(table.masks[at]) for at in literals]

    def _add_lattice(self, xs: list[int], points: Iterable[Sequence[int]], guard: Fact) -> None:
        operands = [self._domains.variable(x) for x in xs]
        for form in lattice_of(operands, points, self._domains, self._effort):
            self._add(form, EQUAL, guard)

    def _read_clause(self, literals: list[tuple[int, int]]) -> None:
        domains = self._domains
        masks: dict[int, int] = {}
        bounds: list[tuple[int, int]] = []
        premises = NO_PREMISES
        for cell, payload in literals:
            if domains.holds((opposite_cell(cell, payload), opposite(payload))):
                return
            if domains.holds((cell, payload)):
                premises |= domains.resting_on((cell, payload))
            elif payload < 0:
                bounds.append((cell, payload))
            else:
                cell, payload, more = domains.resolved(cell, payload)
                masks[cell], premises = masks.get(cell, 0) | payload, premises | more
        resting = Affine({}, 0, premises)
        if bounds:
            if len(bounds) == len(masks) == 1:
                self._add(domains.excess(*bounds[0]).add(resting, 1), AT_MOST, masks.popitem())
            return
        root = domains.store.root
        if len(masks) == 2:
            one, other = [(cell, root[cell] & ~mask) for cell, mask in masks.items()]
            self._exclusions.add(one, other, premises)
        else:
            self._add(self._count(masks.items(), 1, -1).add(resting, 1), AT_MOST)
        if 2 <= len(masks) <= _WIDEST_GATE:
            sides = sorted((x, root[x] & mask, root[x] & ~mask) for x, mask in masks.items())
            scope = tuple((x, min(true, false)) for x, true, false in sides)
            barred = tuple(int(false < true) for _, true, false in sides)
            self._gates.setdefault(scope, []).append((barred, premises))

    def _read_gates(self) -> None:
        for scope, clauses in self._gates.items():
            barred = {point for point, _ in clauses}
            if 2 * len(barred) >= 2 ** len(scope):
                points = [each for each in product((0, 1), repeat=len(scope)) if each not in barred]
                operands = [self._domains.literal(*literal) for literal in scope]
                resting = Affine({}, 0, NO_PREMISES.union(*[premises for _, premises in clauses]))
                for form in lattice_of(operands, points, self._domains, self._effort):
                    self._add(form.add(resting, 1), EQUAL)


def _guard_of(propagator: Propagator) -> Fact:
    """The fact that makes it active."""
    return propagator.guard_cell, EVERY & ~propagator.guard_mask
