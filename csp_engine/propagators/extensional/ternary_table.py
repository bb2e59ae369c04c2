"""Any relation between three small variables."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import below, highest, lowest, single, zeros
from csp_engine.kernel.literals import FALSE, Lit
from csp_engine.kernel.propagator import ANY_CHANGE, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CONSTANT, Store


def three_variables(columns: list[list[Lit]]) -> vec[i64]:
    """Their variables, if there are three columns and each lists the values of its own."""
    xs: list[int] = []
    for column in columns if len(columns) == 3 else []:
        x: i64 = CONSTANT
        for literal in column:
            if literal is not FALSE:
                if literal.cell == CONSTANT or not single(literal.mask):
                    return zeros(0)
                if x != CONSTANT and x != literal.cell:
                    return zeros(0)
                x = literal.cell
        if x == CONSTANT or x in xs:
            return zeros(0)
        xs.append(x)
    return vec[i64](xs)


@final
class TernaryTable(Propagator):
    """Prunes as its table does, by a mask of z for each pair of x and y. The table gives reasons.

    The longest column is z, so that the pairs are fewest.
    """

    def __init__(
        self, table: Propagator, xs: vec[i64], columns: list[list[Lit]], rows: vec[i64]
    ) -> None:
        super().__init__(STEADY)
        self.table = table
        self.first: i64 = 0  # the column of x; y and z follow in a ring
        for column in range(3):
            if len(columns[column]) > len(columns[(self.first + 2) % 3]):
                self.first = (column + 1) % 3
        one, two, three = self.first, (self.first + 1) % 3, (self.first + 2) % 3
        self.x, self.y, self.z = xs[one], xs[two], xs[three]
        self.stride = _places(columns[two])
        self.partners = zeros(_places(columns[one]))
        self.thirds = zeros(len(self.partners) * self.stride)
        for at in range(0, len(rows), 3):
            left, right = columns[one][rows[at + one]], columns[two][rows[at + two]]
            third = columns[three][rows[at + three]]
            if left is not FALSE and right is not FALSE and third is not FALSE:
                place = lowest(left.mask)
                self.partners[place] |= right.mask
                self.thirds[place * self.stride + lowest(right.mask)] |= third.mask
        self.refutes = True
        self.idempotent = True
        for x in xs:
            self.watch(x, ANY_CHANGE)
        self.effort = table.effort

    def propagate(self, store: Store) -> bool:
        state, thirds = store.state, self.thirds
        rest, ys, zs = state[self.x], state[self.y], state[self.z]
        kept_x: i64 = 0
        kept_y: i64 = 0
        kept_z: i64 = 0
        rest &= below(len(self.partners))
        while rest:
            place = lowest(rest)
            row = place * self.stride
            untried = ys & self.partners[place]
            while untried:
                found = thirds[row + lowest(untried)] & zs
                value = untried & -untried
                untried ^= value
                if found:
                    kept_x |= rest & -rest
                    kept_y |= value
                    kept_z |= found
                    if kept_z == zs:
                        untried &= ~kept_y
            rest &= rest - 1
        if not kept_x:
            return self.refute(store, -1)
        if self.is_active(store):
            store.narrow(self.x, kept_x, 0)
            store.narrow(self.y, kept_y, 1)
            store.narrow(self.z, kept_z, 2)
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self.table.explain(why, cell, needed, (self.first + note) % 3)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self.table.explain_refutation(why, note)

    def ways(self, store: Store) -> i64:
        return self.table.ways(store)

    def first_way(self, store: Store) -> tuple[i64, i64]:
        return self.table.first_way(store)


def _places(column: list[Lit]) -> i64:
    """Enough for every value of the column."""
    union: i64 = 0
    for literal in column:
        if literal is not FALSE:
            union |= literal.mask
    return highest(union) + 1
