"""Integer terms: sums of simple functions of variables, in Python's unbounded integers."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import bit, highest, places_of
from csp_engine.kernel.literals import TRUE, Lit
from csp_engine.kernel.store import CONSTANT, Store

MANY: Final = -1


@final
class Part:
    """A weight times: 1 or 0 if there is a mask, else a table's entry if there is one, else x."""

    def __init__(self, x: int, weight: int, mask: i64, table: list[int] | None) -> None:
        self.x = x
        self.weight = weight
        self.mask = mask
        self.table = table  # by the place of x's value in its mask

    def is_plain(self) -> bool:
        return self.mask == 0 and self.table is None

    def times(self, factor: int) -> Part:
        return self if factor == 1 else Part(self.x, self.weight * factor, self.mask, self.table)

    def at(self, store: Store, place: int) -> int:
        if self.mask:
            return self.weight if self.mask & bit(place) else 0
        if self.table is not None:
            return self.weight * self.table[place]
        return self.weight * (int(store.base[self.x]) + place)


@final
class LinearTerm:
    """A constant plus parts, known to lie between `low` and `high`."""

    def __init__(self, parts: list[Part], constant: int, low: int, high: int) -> None:
        self.parts = parts
        self.constant = constant
        self.low = low
        self.high = high

    def only_variable(self) -> int:
        """The one variable that it depends on; `CONSTANT` if there is none; else `MANY`."""
        x = self.parts[0].x if self.parts else CONSTANT
        for part in self.parts:
            if part.x != x:
                return MANY
        return x

    def only_small(self, store: Store) -> int:
        """As `only_variable`, where a wide one counts as many."""
        x = self.only_variable()
        return MANY if x != MANY and store.is_wide(x) else x

    def values(self, store: Store, x: int) -> list[int]:
        """By place, the constant plus the parts on a small variable. Lost places hold junk."""
        values = [self.constant] * (int(highest(store.state[x])) + 1)
        for part in self.parts:
            if part.x == x:
                for place in range(len(values)):
                    values[place] += part.at(store, place)
        return values


def constant(value: int) -> LinearTerm:
    return LinearTerm([], value, value, value)


ZERO: Final = constant(0)
ONE: Final = constant(1)


def of_variable(store: Store, x: int, offset: int = 0) -> LinearTerm:
    low, high = int(store.lo(x)) + offset, int(store.hi(x)) + offset
    return constant(low) if low == high else LinearTerm([Part(x, 1, 0, None)], offset, low, high)


def of_literal(literal: Lit) -> LinearTerm:
    if literal.cell == CONSTANT:
        return ONE if literal is TRUE else ZERO
    return LinearTerm([Part(literal.cell, 1, literal.mask, None)], 0, 0, 1)


def of_count(literals: list[Lit], offset: int) -> LinearTerm:
    parts: list[Part] = []
    for literal in literals:
        if literal.cell != CONSTANT:
            parts.append(Part(literal.cell, 1, literal.mask, None))
        elif literal is TRUE:
            offset += 1
    return LinearTerm(parts, offset, offset, offset + len(parts))


def of_table(store: Store, x: int, table: list[int]) -> LinearTerm:
    """The term with these values by place, in the simplest form that it has."""
    places = places_of(store.state[x])
    values = [table[place] for place in places]
    low, high = min(values), max(values)
    if low == high:
        return constant(low)
    step = (values[1] - values[0]) // (places[1] - places[0])
    if all(table[place] == values[0] + step * (place - places[0]) for place in places):
        start = values[0] - step * (int(store.base[x]) + places[0])
        return LinearTerm([Part(x, step, 0, None)], start, low, high)
    if all(value in (low, high) for value in values):
        mask = sum([int(bit(place)) for place in places if table[place] == high])
        return LinearTerm([Part(x, high - low, mask, None)], low, low, high)
    return LinearTerm([Part(x, 1, 0, table)], 0, low, high)


def combine(terms: list[LinearTerm], weights: list[int], offset: int) -> LinearTerm:
    """The weighted sum, with like parts gathered."""
    parts: list[Part] = []
    low = high = offset
    for at, term in enumerate(terms):
        weight = weights[at]
        if weight:
            offset += weight * term.constant
            low += weight * (term.low if weight > 0 else term.high)
            high += weight * (term.high if weight > 0 else term.low)
            for part in term.parts:
                parts.append(part.times(weight))
    if _may_repeat(parts):
        parts = _gathered(parts)
    return LinearTerm(parts, offset, low, high) if parts else constant(offset)


def _may_repeat(parts: list[Part]) -> bool:
    if len(parts) == 2:
        return parts[0].x == parts[1].x
    previous = CONSTANT
    for part in parts:
        if part.x <= previous:
            return True
        previous = part.x
    return False


def _gathered(parts: list[Part]) -> list[Part]:
    places: dict[object, int] = {}
    gathered: list[Part] = []
    for part in parts:
        key: object = part.x if part.is_plain() else (part.x, int(part.mask), id(part.table))
        place = places.setdefault(key, len(gathered))
        if place == len(gathered):
            gathered.append(part)
        else:
            weight = gathered[place].weight + part.weight
            gathered[place] = Part(part.x, weight, part.mask, part.table)
    return [part for part in gathered if part.weight]


def scaled(term: LinearTerm, factor: int) -> LinearTerm:
    return term if factor == 1 else combine([term], [factor], 0)


def plus(a: LinearTerm, b: LinearTerm) -> LinearTerm:
    return combine([a, b], [1, 1], 0)


def minus(a: LinearTerm, b: LinearTerm) -> LinearTerm:
    return combine([a, b], [1, -1], 0)
