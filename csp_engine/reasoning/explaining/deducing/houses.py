"""What solvers of sudoku see in one house: values to cross off, singles, pairs and triples."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.expressions import NOT_EQUAL, Call, Expr
from csp_engine.reasoning.explaining.deducing.deductions import (
    CROSSING,
    HIDDEN_SET,
    LAST_PLACE,
    NAKED_SET,
    Deduction,
    Facts,
    bits_of,
    include,
)
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge

LARGEST_SET: Final = 4
_MAX_TRIALS: Final = 20_000


@final
class House:
    """A view of it is one mask for each cell, with a bit for each of the house's `values`."""

    def __init__(self, knowledge: Knowledge, piece: int, cells: list[int]) -> None:
        self.knowledge = knowledge
        self.piece = piece
        self.cells = cells
        own = [knowledge.bits(cell) for cell in cells]
        self.values = list({value: None for bits in own for value in bits})
        self.bits = [[bits.get(value, 0) for value in self.values] for bits in own]
        self.is_aligned = all(
            bit == 1 << place for bits in self.bits for place, bit in enumerate(bits)
        )

    def view(self, facts: Facts) -> list[int]:
        states = [self.knowledge.state(cell, facts) for cell in self.cells]
        if self.is_aligned:
            return states
        return [
            sum([1 << place for place, bit in enumerate(self.bits[at]) if states[at] & bit])
            for at in range(len(states))
        ]

    def lose(self, facts: Facts, at: int, values: int) -> None:
        """Adds the fact that one of its cells has none of some values."""
        bits = self.bits[at]
        mask = sum([bit for place, bit in enumerate(bits) if values >> place & 1])
        if mask:
            include(facts, self.cells[at], mask)

    def filled(self, view: list[int]) -> Facts | None:
        """If it has no value to spare, the facts which show that."""
        present = _union(view)
        if present.bit_count() != len(view):
            return None
        facts: Facts = {}
        for at in range(len(view) if len(view) < len(self.values) else 0):
            self.lose(facts, at, ~present)
        return facts

    def crossings(self) -> list[Deduction]:
        view, found = self.view(self.knowledge.facts), []
        for at, mask in enumerate(view):
            if mask & mask - 1 == 0:
                facts: Facts = {}
                for other, theirs in enumerate(view):
                    if theirs & mask and other != at:
                        self.lose(facts, other, mask)
                if facts:
                    taken = self.knowledge.about([self.cells[at]])
                    found.append(Deduction(facts, [self.piece], taken, CROSSING))
        return found

    def last_place(self) -> Deduction | None:
        view = self.view(self.knowledge.facts)
        once = twice = 0
        for mask in view:
            once, twice = once | mask, twice | once & mask
        if once.bit_count() != len(view):
            return None
        for at, mask in enumerate(view):
            alone = mask & ~twice
            if alone and mask & mask - 1:
                deduction = self._hidden(view, alone & -alone, 1 << at)
                deduction.pattern = LAST_PLACE
                return deduction
        return None

    def smallest_set(self) -> Deduction | None:
        view = self.view(self.knowledge.facts)
        count = len(self.values)
        open_view = [mask if mask & mask - 1 else 0 for mask in view]
        places = [
            sum([1 << at for at, mask in enumerate(open_view) if mask >> value & 1])
            for value in range(count if self.filled(view) is not None else 0)
        ]
        for size in range(2, LARGEST_SET + 1):
            for cells, values in tight_sets(open_view, size):
                if any(mask & values and not cells >> at & 1 for at, mask in enumerate(view)):
                    return self._naked(view, values, cells)
            for values, cells in tight_sets(places, size):
                if any(mask & ~values and cells >> at & 1 for at, mask in enumerate(view)):
                    return self._hidden(view, values, cells)
        return None

    def _naked(self, view: list[int], values: int, cells: int) -> Deduction:
        deduction = self._about(values, cells, NAKED_SET)
        for at, mask in enumerate(view):
            if cells >> at & 1:
                self.lose(deduction.premises, at, ~values)
            else:
                self.lose(deduction.facts, at, mask & values)
        return deduction

    def _hidden(self, view: list[int], values: int, cells: int) -> Deduction:
        deduction = self._about(values, cells, HIDDEN_SET)
        deduction.premises = self.filled(view) or {}
        for at in range(len(view)):
            if cells >> at & 1:
                self.lose(deduction.facts, at, ~values)
            else:
                self.lose(deduction.premises, at, values)
        return deduction

    def _about(self, values: int, cells: int, pattern: int) -> Deduction:
        deduction = Deduction({}, [self.piece], {}, pattern)
        deduction.values = [self.values[bit.bit_length() - 1] for bit in bits_of(values)]
        deduction.cells = [self.cells[bit.bit_length() - 1] for bit in bits_of(cells)]
        deduction.size = len(deduction.cells)
        return deduction


def house_of(knowledge: Knowledge, piece: int, condition: object) -> House | None:
    if not isinstance(condition, Expr):
        return None
    is_distinct = isinstance(condition, Call) and condition.relation.name in (
        "distinct",
        "all_different",
    )
    if not is_distinct and condition.op != NOT_EQUAL:
        return None
    cells = knowledge.small_cells(condition.args)
    return House(knowledge, piece, cells) if len(cells) > 1 else None


def tight_sets(masks: list[int], size: int) -> list[tuple[int, int]]:
    """Each choice of so many masks that have only so many bits among them, and those bits."""
    found = [(0, 0)]
    few = [at for at, mask in enumerate(masks) if 0 < mask.bit_count() <= size]
    for _ in range(size):
        found = [
            (chosen | 1 << at, union | masks[at])
            for chosen, union in found[: _MAX_TRIALS // (len(few) + 1)]
            for at in few
            if chosen < 1 << at and (union | masks[at]).bit_count() <= size
        ]
    return [(chosen, union) for chosen, union in found if union.bit_count() == size]


def _union(masks: list[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union
