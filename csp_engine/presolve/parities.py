"""Gaussian elimination on the equations modulo 2."""

from __future__ import annotations

from typing import Final

from csp_engine.kernel.literals import Lit
from csp_engine.presolve.domains import Domains
from csp_engine.presolve.rows import EQUAL, Column, Effort, Finding, LinearRow, Premises
from csp_engine.propagators.lemmas.modular import Parity

_SHORT: Final = 2
_BITS_A_STEP: Final = 2000


class Parities:
    """An equation is an integer: bit 0 is its constant, and the two-valued columns come next.

    Where most of the equations are about parity, `phases` has a solution of them.
    """

    def __init__(self, rows: list[LinearRow], domains: Domains, effort: Effort) -> None:
        self.phases: dict[int, int] = {}
        self._domains = domains
        self._effort = effort
        self._forms = [row.form for row in rows if row.relation == EQUAL and row.guard is None]
        odd = {each for form in self._forms for each, weight in form.terms.items() if weight & 1}
        self._literals: list[Column] = sorted(each for each in odd if domains.truth(each))
        order = self._literals + sorted(odd.difference(self._literals))
        self._bits = {column: 2 << place for place, column in enumerate(order)}
        self._pivots: dict[int, tuple[int, Premises]] = {}  # by their highest bit

    def findings(self) -> list[Finding]:
        for form in self._forms:
            equation, premises = form.constant & 1, form.premises
            for column, weight in form.terms.items():
                if weight & 1:
                    _, least = self._domains.truth(column) or (0, 0)
                    equation ^= self._bits[column] | least & 1
            while equation.bit_length() in self._pivots:
                other, more = self._pivots[equation.bit_length()]
                equation, premises = equation ^ other, premises | more
                if not self._effort.spend(
                    1 + len(self._bits) // _BITS_A_STEP + len(premises) // 20
                ):
                    return []
            if equation == 1:
                return [Finding(premises)]
            if equation:
                self._pivots[equation.bit_length()] = equation, premises
        return self._solved()

    def _solved(self) -> list[Finding]:
        """Each pivot in terms of the free literals."""
        solved: dict[int, tuple[int, Premises]] = {}
        settled = 0
        for top in sorted(top for top in self._pivots if top <= len(self._literals) + 1):
            equation, premises = self._pivots[top]
            while equation & settled:
                other, more = solved[(equation & settled).bit_length()]
                equation, premises = equation ^ other, premises | more
                if not self._effort.spend(1 + len(self._bits) // _BITS_A_STEP):
                    return []
            solved[top] = equation, premises
            settled |= 1 << top - 1
        halving = sum(
            any(weight % 2 == 0 for weight in form.terms.values()) for form in self._forms
        )
        is_about_parity = 3 * halving >= len(solved) > 0
        if is_about_parity:
            for top, column in enumerate(self._literals, 2):
                if not column[1]:
                    is_set = top in solved and solved[top][0] & 1
                    self.phases[column[0]] = self._domains.root_bounds(column)[is_set]
        is_tight = is_about_parity and 2 * len(solved) >= len(self._literals)
        return [
            self._finding(equation, premises)
            for equation, premises in solved.values()
            if is_tight or (equation >> 1).bit_count() <= _SHORT
        ]

    def _finding(self, equation: int, premises: Premises) -> Finding:
        literals, rest = [], equation >> 1
        while rest:
            column = self._literals[rest.bit_length() - 1]
            mask, _ = self._domains.truth(column) or (0, 0)
            literals.append((column[0], mask))
            rest ^= 1 << rest.bit_length() - 1
        is_odd = equation & 1 == 1
        claim = Parity([Lit(*literal) for literal in literals], is_odd)
        return Finding(premises, claim, (is_odd, *literals))
