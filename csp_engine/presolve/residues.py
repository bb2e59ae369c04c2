"""Products that cannot be met modulo some small number, as a square is never 2 more than 4k."""

from __future__ import annotations

from itertools import product
from math import prod
from typing import Final

from csp_engine.presolve.elimination import Elimination
from csp_engine.presolve.reading import Products
from csp_engine.presolve.rows import NO_PREMISES, Affine, Column, Effort, Finding

_MODULI: Final = (2, 3, 4, 5, 8, 7, 9, 16)
_MOST_PRODUCTS: Final = 40


def refute_by_residues(
    products: list[Products], elimination: Elimination, effort: Effort
) -> list[Finding]:
    if not 0 < len(products) <= _MOST_PRODUCTS:
        return []
    reduce = elimination.reduced
    reduced = [
        Products(reduce(each.result), [list(map(reduce, option)) for option in each.options])
        for each in products
    ]
    for modulus in _MODULI:
        if not _Residues(reduced, modulus, effort).may_meet(0):
            forms = [form for each in reduced for form in _forms_of(each)]
            return [Finding(NO_PREMISES.union(*[form.premises for form in forms]))]
    return []


def _forms_of(products: Products) -> list[Affine]:
    return [products.result, *[factor for option in products.options for factor in option]]


class _Residues:
    """Tries every residue of the free columns, a product at a time."""

    def __init__(self, products: list[Products], modulus: int, effort: Effort) -> None:
        self._modulus = modulus
        self._effort = effort
        self._values: dict[Column, int] = {}
        self._steps: list[tuple[Products, list[Column]]] = []
        waiting = list(products)
        while waiting:
            first = min(waiting, key=lambda each: len(self._new_columns(each)))
            waiting.remove(first)
            self._steps.append((first, self._new_columns(first)))
            self._values |= dict.fromkeys(self._steps[-1][1], 0)

    def _new_columns(self, products: Products) -> list[Column]:
        terms = [term for form in _forms_of(products) for term in form.terms.items()]
        return sorted(
            {each for each, weight in terms if weight % self._modulus} - set(self._values)
        )

    def may_meet(self, step: int) -> bool:
        if step == len(self._steps):
            return True
        products, columns = self._steps[step]
        for values in product(range(self._modulus), repeat=len(columns)):
            if not self._effort.spend(4):
                return True
            self._values.update(zip(columns, values, strict=True))
            result = self._value(products.result)
            gaps = [prod(map(self._value, option)) - result for option in products.options]
            if not all(gap % self._modulus for gap in gaps) and self.may_meet(step + 1):
                return True
        return False

    def _value(self, form: Affine) -> int:
        return form.constant + sum(w * self._values.get(each, 0) for each, w in form.terms.items())
