"""Literals and views: how lowering and propagators speak of variables."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, bit, places_of
from csp_engine.kernel.store import CONSTANT, Store


@final
class Lit:
    """True when a small variable takes one of the values in the mask."""

    def __init__(self, cell: i64, mask: i64) -> None:
        self.cell = cell
        self.mask = mask

    def negated(self) -> Lit:
        if self.cell == CONSTANT:
            return FALSE if self is TRUE else TRUE
        return Lit(self.cell, EVERY & ~self.mask)


TRUE: Final = Lit(CONSTANT, 1)
FALSE: Final = Lit(CONSTANT, EVERY - 1)


@final
class View:
    """A variable plus a constant. A constant is a view of the variable `CONSTANT`."""

    def __init__(self, x: i64, offset: i64) -> None:
        self.x = x
        self.offset = offset


def cells_of(literals: list[Lit]) -> vec[i64]:
    return vec[i64]([literal.cell for literal in literals])


def masks_of(literals: list[Lit]) -> vec[i64]:
    return vec[i64]([literal.mask for literal in literals])


def value_literals(store: Store, x: int) -> list[Lit]:
    """A literal for each value that a small variable has left."""
    return [Lit(x, bit(place)) for place in places_of(store.state[x])]
