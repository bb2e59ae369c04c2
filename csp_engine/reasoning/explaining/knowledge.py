"""What has been deduced so far, and how."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.bits import single
from csp_engine.kernel.store import BOUND_SHIFT, CONSTANT
from csp_engine.solving.solver import Solver

# The rungs.
ALONE: Final = 1
TOGETHER: Final = 2
SUPPOSING: Final = 3
CASES: Final = 4

# Bounds can creep for ever, so after this many moves only case analysis may move one again.
_MAX_MOVES: Final = 24
# So many settled unknowns are as easy to keep in mind as one that is open.
_SETTLED_PER_OPEN: Final = 4

Facts = dict[int, int]  # for each cell, the values that it has lost or the bound that it reached


@final
class Link:
    """A fact that follows from a supposition, and the piece that gave it, or -1."""

    def __init__(self, cell: int, payload: int, piece: int) -> None:
        self.cell = cell
        self.payload = payload
        self.piece = piece
        self.settled = 0  # if it leaves a small unknown one value, all the others


@final
class Deduction:
    """A contradiction is the fact that the cell `CONSTANT` has lost its one value."""

    def __init__(self, cell: int, payload: int, pieces: list[int], premises: Facts) -> None:
        self.cell = cell
        self.payload = payload
        self.pieces = pieces
        self.premises = premises
        self.rung = ALONE
        self.size = 0  # on the first rung, how many unknowns or values must be seen at once
        self.chain: list[Link] = []  # from supposing the opposite to a contradiction
        self.denied = payload  # the part of the fact whose opposite was supposed


@final
class Knowledge:
    def __init__(self, solver: Solver) -> None:
        store = solver.store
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

    def add(self, deduction: Deduction) -> None:
        self.history[deduction.cell].append(len(self.deductions))
        self.deductions.append(deduction)
        if deduction.cell == CONSTANT:
            self.is_contradicted = True
        else:
            include(self.facts, deduction.cell, deduction.payload)

    def cells(self, cell: int) -> list[int]:
        """All the cells of a cell's unknown."""
        return [cell] if self.start[cell] >= 0 else [cell & ~1, cell | 1]

    def state(self, cell: int, facts: Facts) -> int:
        start = self.start[cell]
        return start & ~facts.get(cell, 0) if start >= 0 else facts.get(cell, start)

    def is_fixed(self, cell: int, facts: Facts) -> bool:
        state = self.state(cell, facts)
        if state >= 0:
            return single(state)
        return state + BOUND_SHIFT == -(self.state(cell ^ 1, facts) + BOUND_SHIFT)

    def is_restless(self, cell: int) -> bool:
        return self.start[cell] < 0 and len(self.history[cell]) >= _MAX_MOVES

    def about(self, cells: list[int]) -> Facts:
        return {cell: self.facts[cell] for cell in cells if cell in self.facts}

    def size_of(self, premises: Facts) -> int:
        """The fewer of the unknowns and the values that premises mention: 2 for any pair."""
        settled = 0
        unknowns: set[int] = set()
        values: set[int] = set()
        has_few_values = False
        for cell, payload in premises.items():
            if payload < 0 or len(bits_of(self.start[cell])) <= 2:
                has_few_values = True
            elif len(premises) > 1:
                values.update([self.value_of(cell, bit) for bit in bits_of(payload)])
            if not self.is_fixed(cell, self.facts):
                unknowns.add(self.numbers[cell])
            elif payload > 0 or cell & 1 == 0 or cell ^ 1 not in premises:
                settled += 1
        size = len(unknowns) + (settled + _SETTLED_PER_OPEN - 1) // _SETTLED_PER_OPEN
        return size if has_few_values or not values else min(size, len(values))

    def value_of(self, cell: int, bit: int) -> int:
        """The kernel's value for one bit of a small cell."""
        return self.bases[cell] + bit.bit_length() - 1


def include(facts: Facts, cell: int, payload: int) -> None:
    known = facts.get(cell, payload)
    facts[cell] = known | payload if payload > 0 else max(known, payload)


def beyond(facts: Facts, cell: int, payload: int) -> int:
    """The part of a fact that these do not state, or 0."""
    if cell not in facts:
        return payload
    if payload > 0:
        return payload & ~facts[cell]
    return payload if payload > facts[cell] else 0


def bits_of(mask: int) -> list[int]:
    bits: list[int] = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits
