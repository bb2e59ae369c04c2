"""Sums of different numbers, as in kakuro and killer sudoku: their combinations, and innies."""

from __future__ import annotations

from typing import Final, cast, final

from csp_engine.model.expressions import EQUAL, NUMBER, Expr, Sum
from csp_engine.reasoning.explaining.deducing.deductions import (
    CAGE,
    INNIES,
    OUTIES,
    TOGETHER,
    Deduction,
    Facts,
    bits_of,
)
from csp_engine.reasoning.explaining.deducing.houses import House
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge
from csp_engine.reasoning.explaining.deducing.pieces import Pieces

_MAX_VALUES: Final = 16
_MAX_CELLS: Final = 9
_MAX_LEFT_OVER: Final = 3  # open cells


@final
class Cage:
    """The pieces imply that the cells differ and make the total. Outies need not differ."""

    def __init__(self, cells: list[int], total: int, pieces: list[int], pattern: int) -> None:
        self.cells = cells
        self.total = total
        self.pieces = pieces
        self.pattern = pattern
        self.bits: list[dict[object, int]] = []
        self.ways: list[list[int]] = []

    def prepare(self, knowledge: Knowledge) -> bool:
        """False if it is too large for a person to go through."""
        self.bits = [knowledge.bits(cell) for cell in self.cells]
        values = sorted({cast(int, value) for bits in self.bits for value in bits})
        if len(values) > _MAX_VALUES or len(self.cells) > _MAX_CELLS:
            return False
        ways: list[list[int]] = [[]]
        for _ in self.cells:
            ways = [[*way, value] for way in ways for value in values if not way or way[-1] < value]
        self.ways = [way for way in ways if sum(way) == self.total]
        return True

    def deduce(self, knowledge: Knowledge, known: Facts) -> Deduction:
        """What it implies with these facts. That may be nothing, or that a cell has no value."""
        states = [knowledge.state(cell, known) for cell in self.cells]
        premises = {cell: known[cell] for cell in self.cells if cell in known}
        found = Deduction({}, self.pieces, premises, self.pattern)
        found.cells, found.values = self.cells, [self.total]
        lost = states.copy()
        if self.pattern == OUTIES:
            self._subtract(knowledge, states, lost)
        else:
            found.ways = [way for way in self.ways if self._fits(way, states, lost)]
        found.facts = {cell: lost[at] for at, cell in enumerate(self.cells) if lost[at]}
        found.size = min(len(found.ways), 4)
        if self.pattern != CAGE:
            found.rung, found.size = TOGETHER, found.size + 2
        return found

    def _subtract(self, knowledge: Knowledge, states: list[int], lost: list[int]) -> None:
        unsettled = [at for at, state in enumerate(states) if state & state - 1]
        rest = self.total
        for at, state in enumerate(states):
            if unsettled != [at]:
                lost[at] = 0
                rest -= cast(int, knowledge.values(self.cells[at], state)[0])
        if len(unsettled) == 1:
            lost[unsettled[0]] &= ~self.bits[unsettled[0]].get(rest, 0)

    def _fits(self, way: list[int], states: list[int], lost: list[int]) -> bool:
        """Whether its numbers can be laid out. Takes from `lost` the values that this uses."""
        options = [
            sum([1 << place for place, value in enumerate(way) if bits.get(value, 0) & states[at]])
            for at, bits in enumerate(self.bits)
        ]
        layers = [{0}]  # the sets of numbers that the first cells can take
        for mask in options:
            layers.append({used | bit for used in layers[-1] for bit in bits_of(mask & ~used)})
        alive = layers[-1]
        for at in range(len(options) - 1, -1, -1):
            earlier: set[int] = set()
            for used in alive:
                for bit in bits_of(used & options[at]):
                    if used ^ bit in layers[at]:
                        earlier.add(used ^ bit)
                        lost[at] &= ~self.bits[at][way[bit.bit_length() - 1]]
            alive = earlier
        return bool(layers[-1])


@final
class Cages:
    def __init__(self, knowledge: Knowledge, pieces: Pieces, houses: dict[int, House]) -> None:
        self.knowledge = knowledge
        self.stated: dict[int, Cage] = {}  # by the piece that gives the total
        self.left_over: list[Cage] = []
        sums = [
            cage
            for piece, constraint in enumerate(pieces.constraints)
            if (cage := _sum_of(knowledge, piece, constraint.condition)) is not None
        ]
        holding: dict[int, list[House]] = {}
        for house in sorted(houses.values(), key=_breadth) if sums else []:
            for cell in house.cells:
                holding.setdefault(cell, []).append(house)
        for cage in sums:
            pieces.limits.check()
            around = [h for h in holding.get(cage.cells[0], []) if set(cage.cells) <= set(h.cells)]
            if around and cage.prepare(knowledge):
                cage.pieces = [cage.pieces[0], around[0].piece]
                self.stated[cage.pieces[0]] = cage
        for house in houses.values() if sums else []:
            pieces.limits.check()
            if len(house.values) == len(house.cells):
                self._subtract(house, sums)

    def _subtract(self, house: House, sums: list[Cage]) -> None:
        """The rule of 45: a house that has each value once has a known total."""
        own = set(house.cells)
        covered: set[int] = set()
        inside: list[Cage] = []
        across: list[Cage] = []
        for is_inside in (True, False):
            for cage in sums:
                meets = own.issuperset(cage.cells) if is_inside else not own.isdisjoint(cage.cells)
                if meets and covered.isdisjoint(cage.cells):
                    covered.update(cage.cells)
                    (inside if is_inside else across).append(cage)
        if not inside:
            return
        rest = sum([cast(int, value) for value in house.values]) - sum([c.total for c in inside])
        pieces = [house.piece] + [cage.pieces[0] for cage in inside]
        innies = sorted(own.difference([cell for cage in inside for cell in cage.cells]))
        found = [Cage(innies, rest, pieces, INNIES)]
        if own < covered:
            total = sum([cage.total for cage in across]) - rest
            more = [cage.pieces[0] for cage in across]
            found.append(Cage(sorted(covered - own), total, pieces + more, OUTIES))
        self.left_over += [cage for cage in found if cage.cells and cage.prepare(self.knowledge)]

    def best_left_over(self) -> Deduction | None:
        knowledge, best = self.knowledge, None
        for cage in self.left_over:
            unsettled = [c for c in cage.cells if not knowledge.is_fixed(c, knowledge.facts)]
            if 0 < len(unsettled) <= _MAX_LEFT_OVER:
                found = cage.deduce(knowledge, knowledge.facts)
                if found.facts and (best is None or found.size < best.size):
                    best = found
        return best

    def behind(self, deduction: Deduction) -> Cage:
        cages = [*self.stated.values(), *self.left_over]
        return next(cage for cage in cages if cage.cells is deduction.cells)


def _breadth(house: House) -> int:
    return len(house.cells)


def _sum_of(knowledge: Knowledge, piece: int, condition: object) -> Cage | None:
    if not isinstance(condition, Expr) or condition.op != EQUAL:
        return None
    left, total = condition.args
    if not isinstance(left, Sum) or not isinstance(total, int) or left.constant:
        return None
    cells = knowledge.small_cells(left.args)
    if not cells or set(left.weights) != {1}:
        return None
    is_numeric = all(knowledge.unknown(cell).kind == NUMBER for cell in cells)
    return Cage(cells, total, [piece], CAGE) if is_numeric else None
