"""Literals on wide variables. Only the pages that some literal needs are made."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import below, bit
from csp_engine.kernel.literals import FALSE, TRUE, Lit
from csp_engine.kernel.store import at_most
from csp_engine.kernel.variables import ELSEWHERE, PAGE_SIZE
from csp_engine.lowering.gates import Gates
from csp_engine.propagators.arithmetic.channelling import PageChannel

MAX_FULLY_PAGED: Final = 5000  # values


@final
class WideLiterals:
    def __init__(self, gates: Gates) -> None:
        self.gates = gates
        self.store = gates.store
        self.pages: dict[tuple[int, int], int] = {}
        self.paged: set[int] = set()  # the variables that have any
        self.inhabited: dict[int, set[int]] = {}  # for a sparse variable, its pages' numbers
        self.bounds: dict[tuple[int, int], Lit] = {}

    def _page(self, x: int, number: int) -> int:
        page = self.pages.get((x, number))
        if page is None:
            store, first = self.store, number * PAGE_SIZE
            values = below(store.hi(x) - first + 1) & ~below(store.lo(x) - first)
            if x in self.inhabited and number not in self.inhabited[x]:
                values = 0
            page = self.pages[x, number] = store.new_small(first, values | ELSEWHERE)
            self.paged.add(x)
            self.gates.add(PageChannel(x, page, first), TRUE)
        return page

    def all_pages(self, x: int) -> vec[i64]:
        known = self.gates.variables.pages
        if x not in known:
            low, high = int(self.store.lo(x)), int(self.store.hi(x))
            if high - low > MAX_FULLY_PAGED:
                return vec[i64]()
            numbers = range(low // PAGE_SIZE, high // PAGE_SIZE + 1)
            known[x] = vec[i64]([self._page(x, number) for number in numbers])
        return known[x]

    def at_most(self, x: int, high: int) -> Lit:
        if high >= self.store.hi(x):
            return TRUE
        if high < self.store.lo(x):
            return FALSE
        literal = self.bounds.get((x, high))
        if literal is None:
            literal = self.bounds[x, high] = self.gates.new_literal()
            self.gates.clause_with_bounds([literal.negated()], [(x, at_most(high))])
            self.gates.clause_with_bounds([literal], [(x ^ 1, at_most(-high - 1))])
        return literal

    def between(self, x: int, low: int, high: int) -> Lit:
        if low == high:
            return self.among(x, [low])
        return self.gates.all_of([self.at_most(x, high), self.at_most(x, low - 1).negated()])

    def require_between(self, x: int, low: int, high: int, unless: list[Lit]) -> None:
        low, high = max(low, self.store.lo(x)), min(high, self.store.hi(x))
        if low > high:
            self.gates.clause(unless)
        else:
            self.gates.clause_with_bounds(unless, [(x, at_most(high))])
            self.gates.clause_with_bounds(unless, [(x ^ 1, at_most(-low))])

    def _masks(self, x: int, values: list[int]) -> dict[int, int]:
        """For each page number, the mask of these values on it."""
        low, high = int(self.store.lo(x)), int(self.store.hi(x))
        masks: dict[int, int] = {}
        for value in values:
            if low <= value <= high:
                number = value // PAGE_SIZE
                masks[number] = masks.get(number, 0) | int(bit(value % PAGE_SIZE))
        return masks

    def equals(self, x: int, value: int) -> Lit:
        low, high = self.store.bounds(x)
        if not int(low) <= value <= int(high):
            return FALSE
        if low == high:
            return TRUE
        return self.gates.literal(self._page(x, value // PAGE_SIZE), bit(value % PAGE_SIZE))

    def among(self, x: int, values: list[int]) -> Lit:
        masks = self._masks(x, values)
        return self.gates.any_of([Lit(self._page(x, n), mask) for n, mask in masks.items()])

    def require_among(self, x: int, values: list[int], unless: list[Lit]) -> None:
        masks = self._masks(x, values)
        if not masks:
            self.gates.clause(unless)
            return
        self.require_between(x, min(values), max(values), unless)
        numbers = sorted(masks)
        if not unless:
            self.inhabited[x] = set(numbers)
        self.require_between(x, numbers[0] * PAGE_SIZE, (numbers[-1] + 1) * PAGE_SIZE - 1, unless)
        for at, number in enumerate(numbers):
            self.gates.clause([*unless, Lit(self._page(x, number), masks[number] | ELSEWHERE)])
            if at and numbers[at - 1] < number - 1:
                under = at_most((numbers[at - 1] + 1) * PAGE_SIZE - 1)
                over = at_most(-number * PAGE_SIZE)
                self.gates.clause_with_bounds(unless, [(x, under), (x ^ 1, over)])
