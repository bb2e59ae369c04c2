"""Pointing, claiming and fish: what some rows, columns or regions need fills as many others."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.expressions import AT_MOST, BOOLEAN, EQUAL, Expr, Sum
from csp_engine.reasoning.explaining.deducing.deductions import (
    LOCKED,
    TOGETHER,
    Deduction,
    Facts,
    bits_of,
    include,
    include_all,
)
from csp_engine.reasoning.explaining.deducing.houses import LARGEST_SET, House, tight_sets
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge
from csp_engine.reasoning.explaining.deducing.pieces import Pieces

ROW: Final = 0
COLUMN: Final = 1
REGION: Final = 2
_CROSSED: Final = (
    *((ROW, COLUMN), (COLUMN, ROW)),
    *((REGION, ROW), (REGION, COLUMN), (ROW, REGION), (COLUMN, REGION)),
)


@final
class Demand:
    """From `least` to `most` of some cells have one value. Each cell maps to that value's bit."""

    def __init__(self, piece: int, places: dict[int, int], least: int, most: int) -> None:
        self.piece = piece
        self.places = places
        self.least = least
        self.most = most
        self.shape = REGION
        # As things stand.
        self.footing: Facts = {}  # for `least`
        self.open: set[int] = set()
        self.taken: list[int] = []


@final
class Locking:
    def __init__(self, knowledge: Knowledge, pieces: Pieces, houses: dict[int, House]) -> None:
        self.knowledge = knowledge
        self.by_value: dict[object, list[Demand]] = {}
        self.by_house: list[tuple[House, list[Demand]]] = []
        for house in houses.values():
            demands: list[Demand] = []
            for place, value in enumerate(house.values):
                bits = {cell: house.bits[at][place] for at, cell in enumerate(house.cells)}
                demands.append(Demand(house.piece, {c: b for c, b in bits.items() if b}, 0, 1))
                self._keep(demands[-1], value, house.cells)
            self.by_house.append((house, demands))
        for piece, constraint in enumerate(pieces.constraints):
            self._read_count(piece, constraint.condition)

    def _keep(self, demand: Demand, value: object, cells: list[int]) -> None:
        demand.shape = shape_of(self.knowledge, cells)
        self.by_value.setdefault((type(value), value), []).append(demand)

    def _read_count(self, piece: int, condition: object) -> None:
        if not isinstance(condition, Expr) or condition.op not in (EQUAL, AT_MOST):
            return
        total, most = condition.args
        if not isinstance(total, Sum) or not isinstance(most, int) or total.constant:
            return
        places: dict[int, int] = {}
        values: set[object] = set()
        for at, term in enumerate(total.args):
            is_counted = isinstance(term, Expr) and term.kind == BOOLEAN and total.weights[at] == 1
            literal = self.knowledge.literal(term) if is_counted else None
            if literal is None or literal[0] in places or literal[1].bit_count() != 1:
                return
            places[literal[0]] = literal[1]
            values.update(self.knowledge.values(literal[0], literal[1]))
        if len(values) == 1:
            demand = Demand(piece, places, most if condition.op == EQUAL else 0, most)
            self._keep(demand, values.pop(), list(places))

    def find(self, size: int) -> Deduction | None:
        """One with so many bases. Call it for 1 first, which looks at how things stand."""
        if size == 1:
            self._refresh()
        for demands in self.by_value.values() if size <= LARGEST_SET else []:
            live = [demand for demand in demands if len(demand.open) > 1]
            bases = [demand for demand in live if demand.least > len(demand.taken)]
            found = self._point(bases, live) if size == 1 else self._fish(bases, live, size)
            if found is not None:
                return found
        return None

    def _refresh(self) -> None:
        knowledge = self.knowledge
        for house, demands in self.by_house:
            footing = house.filled(house.view(knowledge.facts))
            for demand in demands:
                demand.least, demand.footing = (0, {}) if footing is None else (1, footing)
        for demands in self.by_value.values():
            for demand in demands:
                demand.open, demand.taken = set(), []
                for cell, bit in demand.places.items():
                    left = knowledge.left(cell)
                    if left == bit:
                        demand.taken.append(cell)
                    elif left & bit:
                        demand.open.add(cell)

    def _point(self, bases: list[Demand], live: list[Demand]) -> Deduction | None:
        holding: dict[int, list[Demand]] = {}
        for cover in live:
            for cell in cover.open:
                holding.setdefault(cell, []).append(cover)
        for base in bases:
            need = base.least - len(base.taken)
            for cover in holding[min(base.open)]:
                if cover.most - len(cover.taken) == need and base.open < cover.open:
                    return self._locked([base], [cover])
        return None

    def _fish(self, bases: list[Demand], live: list[Demand], size: int) -> Deduction | None:
        for base_shape, cover_shape in _CROSSED:
            covers = [q for q in live if q.shape == cover_shape and q.most - len(q.taken) == 1]
            covers.sort(key=_breadth)
            cover_of = {cell: 1 << at for at, cover in enumerate(covers) for cell in cover.open}
            own = [q for q in bases if q.shape == base_shape and q.open <= cover_of.keys()]
            masks = [sum({cover_of[cell] for cell in base.open}) for base in own]
            for chosen, union in tight_sets(masks, size):
                some = [own[bit.bit_length() - 1] for bit in bits_of(chosen)]
                cells = [cell for base in some for cell in base.open]
                if len(set(cells)) == len(cells):
                    found = self._locked(some, [covers[b.bit_length() - 1] for b in bits_of(union)])
                    if found.facts:
                        return found
        return None

    def _locked(self, bases: list[Demand], covers: list[Demand]) -> Deduction:
        knowledge = self.knowledge
        found = Deduction({}, [demand.piece for demand in bases + covers], {}, LOCKED)
        found.rung, found.size, found.bases = TOGETHER, 2 * len(bases), len(bases)
        for base in bases:
            include_all(found.premises, base.footing)
            found.cells += sorted(base.open)
            for cell, bit in base.places.items():
                if not knowledge.left(cell) & bit:
                    include(found.premises, cell, bit)
        for cover in covers:
            include_all(found.premises, knowledge.about(cover.taken))
            for cell in sorted(cover.open.difference(found.cells)):
                found.facts[cell] = cover.places[cell]
        found.values = knowledge.values(found.cells[0], bases[0].places[found.cells[0]])
        return found


def _breadth(demand: Demand) -> int:
    return len(demand.places)


def position_of(knowledge: Knowledge, cell: int) -> tuple[int, int] | None:
    """Its row and column, if its unknown is an entry of a grid."""
    index = knowledge.unknown(cell).index
    parts = index[0] if len(index) == 1 else index
    if not isinstance(parts, tuple) or len(parts) != 2:
        return None
    row, column = parts
    return (row, column) if type(row) is int and type(column) is int else None


def shape_of(knowledge: Knowledge, cells: list[int]) -> int:
    places = [place for cell in cells if (place := position_of(knowledge, cell)) is not None]
    if len(places) < len(cells):
        return REGION
    if len({row for row, _ in places}) == 1:
        return ROW
    return COLUMN if len({column for _, column in places}) == 1 else REGION
