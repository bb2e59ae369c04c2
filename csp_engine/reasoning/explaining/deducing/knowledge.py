"""What has been deduced so far, and how."""

from __future__ import annotations

from collections.abc import Collection
from typing import Final, final

from csp_engine.kernel.bits import single
from csp_engine.kernel.store import BOUND_SHIFT, CONSTANT
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.walking import scope_of
from csp_engine.reasoning.explaining.deducing.deductions import (
    CROSSING,
    HIDDEN_SET,
    LAST_VALUE,
    LOCKED,
    NAKED_SET,
    Deduction,
    Facts,
    beyond,
    bits_of,
    contradiction,
    include,
    include_all,
)
from csp_engine.solving.solver import Solver

PENCILLED: Final = 16  # the most values that anyone notes for one unknown
# Bounds can creep for ever, so after this many moves only case analysis may move one again.
_MAX_MOVES: Final = 24
# So many settled unknowns are as easy to keep in mind as one that is open.
_SETTLED_PER_OPEN: Final = 4
# These only rule values out. If one value is left, that is a deduction of its own.
_ELIMINATIONS: Final = (CROSSING, NAKED_SET, HIDDEN_SET, LOCKED)


@final
class Knowledge:
    """A cell's last deduction, if it settles the cell, states the whole value."""

    def __init__(self, solver: Solver) -> None:
        store = solver.store
        self.decoder = solver.decoder
        self.xs = solver.decoder.xs
        self.numbers: dict[int, int] = {}  # each cell's unknown
        self.start: dict[int, int] = {CONSTANT: 1}  # each cell's state before any deduction
        self.bases: dict[int, int] = {}
        for number, x in enumerate(self.xs):
            for cell in [x, x ^ 1] if store.is_wide(x) else [x]:
                self.numbers[cell] = number
                self.start[cell] = store.root[cell]
                self.bases[cell] = store.base[cell]
        self.facts: Facts = {}
        self.deductions: list[Deduction] = []
        self.history: dict[int, list[int]] = {cell: [] for cell in self.start}
        self.is_contradicted = False
        self.scratch: list[object] = [None] * len(self.xs)

    def add(self, deduction: Deduction) -> list[int]:
        """Keeps what is new in it, and gives the cells that this changes."""
        known = self.facts
        news = {c: rest for c, p in deduction.facts.items() if (rest := beyond(known, c, p))}
        if not news or self.is_contradicted:
            return []
        earlier = self.about([own for cell in news if cell != CONSTANT for own in self.cells(cell)])
        after = earlier.copy()
        include_all(after, news)
        if any(self.state(cell, after) == 0 or self._is_crossed(cell, after) for cell in news):
            if not deduction.is_contradiction:
                include_all(earlier, deduction.premises)
                rung, deduction = deduction.rung, contradiction(deduction.pieces, earlier)
                deduction.rung = rung
            self.is_contradicted = True
            self._record(deduction)
            return []
        known.update(after)
        stated, deduction.facts = deduction.facts, news
        singles: list[Deduction] = []
        for cell in [cell for cell in news if self.is_fixed(cell, known)]:
            value = self.about(self.cells(cell))
            if self.is_fixed(cell, stated):
                news.update(value)
            elif deduction.pattern in _ELIMINATIONS:
                singles.append(Deduction(value, [], value.copy(), LAST_VALUE))
            else:
                others = {own: earlier[own] for own in value if beyond(stated, own, value[own])}
                deduction.premises = deduction.premises.copy()
                include_all(deduction.premises, others)
                news.update(value)
        for each in [deduction, *singles]:
            self._record(each)
        return list(news)

    def _record(self, deduction: Deduction) -> None:
        for cell in deduction.facts:
            self.history[cell].append(len(self.deductions))
        self.deductions.append(deduction)

    def _is_crossed(self, cell: int, facts: Facts) -> bool:
        low = self.state(cell, facts)
        return low < 0 and low + BOUND_SHIFT > -(self.state(cell ^ 1, facts) + BOUND_SHIFT)

    def cells(self, cell: int) -> list[int]:
        """All the cells of a cell's unknown."""
        return [cell] if self.start[cell] >= 0 else [cell & ~1, cell | 1]

    def unknown(self, cell: int) -> Unknown:
        return self.decoder.unknowns[self.numbers[cell]]

    def is_hidden(self, cell: int) -> bool:
        return cell != CONSTANT and self.unknown(cell).hidden

    def state(self, cell: int, facts: Facts) -> int:
        start = self.start[cell]
        return start & ~facts.get(cell, 0) if start >= 0 else facts.get(cell, start)

    def left(self, cell: int) -> int:
        return self.state(cell, self.facts)

    def is_fixed(self, cell: int, facts: Facts) -> bool:
        state = self.state(cell, facts)
        if state >= 0:
            return single(state)
        return state + BOUND_SHIFT == -(self.state(cell ^ 1, facts) + BOUND_SHIFT)

    def is_restless(self, cell: int) -> bool:
        return self.start[cell] < 0 and len(self.history[cell]) >= _MAX_MOVES

    def about(self, cells: list[int]) -> Facts:
        return {cell: self.facts[cell] for cell in cells if cell in self.facts}

    def before(self, cells: list[int], now: int) -> Facts:
        """What was known of them before one deduction."""
        facts: Facts = {}
        for cell in cells:
            for at in self.history[cell]:
                if at < now:
                    include(facts, cell, self.deductions[at].facts[cell])
        return facts

    def size_of(self, premises: Facts) -> int:
        """The fewer of the unknowns and the values that premises mention: 2 for any pair."""
        settled = stated = 0
        unknowns: set[int] = set()
        values: set[int] = set()
        has_few_values = False
        for cell, payload in premises.items():
            if payload < 0 or len(bits_of(self.start[cell])) <= 2:
                has_few_values = True
            elif self.is_fixed(cell, premises):
                stated += 1
            elif len(premises) > 1:
                values.update([self.bases[cell] + bit.bit_length() for bit in bits_of(payload)])
            if not self.is_fixed(cell, self.facts):
                unknowns.add(self.numbers[cell])
            elif payload > 0 or cell & 1 == 0 or cell ^ 1 not in premises:
                settled += 1
        size = len(unknowns) + (settled + _SETTLED_PER_OPEN - 1) // _SETTLED_PER_OPEN
        return size if has_few_values or not values else min(size, len(values) + stated // 2)

    def values(self, cell: int, state: int) -> list[object]:
        """The values in a mask, or the one at a bound."""
        if state < 0:
            held = [-(state + BOUND_SHIFT) if cell & 1 else state + BOUND_SHIFT]
        else:
            held = [self.bases[cell] + bit.bit_length() - 1 for bit in bits_of(state)]
        return [self.decoder.decoded(self.numbers[cell], each) for each in held]

    def candidates(self, cell: int, facts: Facts) -> Collection[object]:
        """The values that its unknown has left."""
        if self.start[cell] > 0:
            return self.values(cell, self.state(cell, facts))
        x, number, domain = cell & ~1, self.numbers[cell], self.unknown(cell).domain
        least, most = self.state(x, facts) + BOUND_SHIFT, -(self.state(x ^ 1, facts) + BOUND_SHIFT)
        if isinstance(domain, range):
            return range(
                least + self.decoder.offsets[number], most + self.decoder.offsets[number] + 1
            )
        return [each for each in domain if least <= self.decoder.encoded(number, each) <= most]

    def bits(self, cell: int) -> dict[object, int]:
        """The bit of each value of a small cell."""
        start = self.start[cell]
        return dict(zip(self.values(cell, start), bits_of(start), strict=True))

    def bit(self, cell: int, value: object) -> int:
        return 1 << self.decoder.encoded(self.numbers[cell], value) - self.bases[cell]

    def confining(self, cell: int, values: set[object]) -> Facts:
        """The facts that hold if its unknown has one of these values."""
        if self.start[cell] > 0:
            lost = self.start[cell] & ~sum([self.bit(cell, value) for value in values])
            return {cell: lost} if lost else {}
        held, x = [self.decoder.encoded(self.numbers[cell], value) for value in values], cell & ~1
        bounds = {x: min(held) - BOUND_SHIFT, x ^ 1: -max(held) - BOUND_SHIFT}
        return {own: bound for own, bound in bounds.items() if bound > self.start[own]}

    def small_cells(self, operands: list[object]) -> list[int]:
        """Empty unless the operands are small unknowns, each once."""
        cells = [self.xs[each.number] for each in operands if isinstance(each, Unknown)]
        is_plain = len(set(cells)) == len(operands) and all(self.start[x] > 0 for x in cells)
        return cells if is_plain else []

    def literal(self, condition: object) -> tuple[int, int] | None:
        """A cell and the values for which a condition holds, if it reads only that small one."""
        if not isinstance(condition, Expr):
            return CONSTANT, 1 if condition else 0
        scope = scope_of(condition)
        if len(scope) != 1 or self.start[self.xs[scope[0]]] < 0:
            return None
        cell, mask = self.xs[scope[0]], 0
        for value, bit in self.bits(cell).items():
            self.scratch[scope[0]] = value
            mask |= bit if Evaluator(self.scratch).value(condition) is True else 0
        return cell, mask
