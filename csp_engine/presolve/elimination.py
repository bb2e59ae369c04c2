"""Equations solved in the integers, which leaves each column as a form in free ones."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd
from typing import Final

from csp_engine.kernel.bits import EVERY
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.merging import Merger
from csp_engine.presolve.rows import AT_MOST, EQUAL, Affine, Column, Effort, Finding, LinearRow
from csp_engine.propagators.lemmas.modular import Congruence

_FACTS_A_STEP: Final = 50


class Elimination:
    """Euclid's algorithm on the weights makes a unit one, as in Pugh's Omega test (1991)."""

    def __init__(self, rows: list[LinearRow], domains: Domains, effort: Effort) -> None:
        self._rows = rows
        self._domains = domains
        self._effort = effort
        self._solved: dict[Column, Affine] = {}
        self._users: dict[Column, set[Column]] = {}  # the solved ones whose forms may have it

    def findings(self) -> list[Finding]:
        equations = [row.form for row in self._rows if row.relation == EQUAL and row.guard is None]
        for form in sorted(equations, key=lambda form: len(form.terms)):
            if self._effort.left > 0 and (clash := self._solve(self.reduced(form))):
                return [clash]
        if not self._solved:
            return []
        return Merger(self._reduced_rows()).findings + list(self._congruences())

    def reduced(self, form: Affine) -> Affine:
        result = Affine({}, form.constant, form.premises)
        for column, weight in form.terms.items():
            known = self._solved.get(column) or Affine({column: 1})
            self._effort.spend(len(known.terms) + 1 + len(result.premises) // _FACTS_A_STEP)
            result.add(known, weight)
        return result

    def _solve(self, zero: Affine) -> Finding | None:
        divisor = gcd(*zero.terms.values())
        if zero.constant % divisor if divisor else zero.constant:
            return Finding(zero.premises)
        if not divisor:
            return None
        terms = {column: weight // divisor for column, weight in zero.terms.items()}
        zero = Affine(terms, zero.constant // divisor, zero.premises)
        while self._effort.spend(len(terms)):
            pivot = min(terms, key=lambda each: (abs(terms[each]), len(self._users.get(each, ()))))
            weight = terms.pop(pivot)
            if abs(weight) == 1:
                self._define(pivot, Affine().add(zero, -weight))
                break
            nearest = {each: (2 * own + weight) // (2 * weight) for each, own in terms.items()}
            change = self._domains.new_integer().add(Affine(nearest), -1)
            zero.add(change, weight)
            self._define(pivot, change)
        return None

    def _define(self, column: Column, form: Affine) -> None:
        users = [each for each in self._users.pop(column, ()) if column in self._solved[each].terms]
        for user in users:
            self._solved[user].add(form, self._solved[user].terms.pop(column))
            self._effort.spend(len(form.terms) + 1 + len(form.premises) // _FACTS_A_STEP)
        self._solved[column] = form
        for free in form.terms:
            self._users.setdefault(free, set()).update(users, [column])

    def _reduced_rows(self) -> Iterator[LinearRow]:
        """With those for the columns' bounds."""
        domains = self._domains
        bounds = []
        for column in [*self._solved, *self._users]:
            for way, bound in zip(
                (1, -1), domains.bounds(column) if column[0] > 0 else (), strict=False
            ):
                form = Affine({column: -way}, way * bound)
                if not column[1]:
                    form.premises = domains.side(column[0], way)
                bounds.append(LinearRow(form, AT_MOST))
        self._effort.left += max(0, -self._effort.left) + len(self._rows) + len(bounds)
        for row in self._rows + bounds:
            if self._effort.left > 0 and (row.relation != EQUAL or row.guard is not None):
                yield LinearRow(self.reduced(row.form), row.relation, row.guard)

    def _congruences(self) -> Iterator[Finding]:
        domains = self._domains
        for (x, mask), form in self._solved.items():
            modulus = gcd(*form.terms.values())
            if x < 0 or modulus == 1:
                continue
            low, high = domains.root_bounds((x, mask))
            first = low + (form.constant - low) % modulus if modulus else form.constant
            if not low <= first <= high:
                yield Finding(form.premises)
            elif mask:
                yield Finding(form.premises | {(x, mask if first else EVERY & ~mask)})
            else:
                modulus = min(modulus or high - low + 1, high - low + 1)
                if domains.store.is_wide(x) or any(
                    (v - first) % modulus for v in domains.values(x)
                ):
                    yield Finding(form.premises, Congruence(x, first, modulus), (x, first, modulus))
