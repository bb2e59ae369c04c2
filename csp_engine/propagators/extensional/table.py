"""A table of allowed rows, held as bit sets as in Compact-Table (Demeulenaere et al., 2016)."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, below, bit, size, zeros
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.extensional.ternary_table import TernaryTable, three_variables


def table_of(columns: list[list[Lit]], rows: vec[i64]) -> Propagator:
    """The quickest propagator for these rows. See `Table` for their form."""
    table, xs = Table(columns, rows), three_variables(columns)
    return TernaryTable(table, xs, columns, rows) if len(xs) else table


@final
class Table(Propagator):
    """Each column is some literals of which at most one is true; a row names one from each.

    The rows that name a literal are a bit set, so the live rows are those of no false literal.
    """

    def __init__(self, columns: list[list[Lit]], rows: vec[i64]) -> None:
        super().__init__(STEADY)
        literals = [literal for column in columns for literal in column]
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        starts = zeros(len(columns) + 1)
        for column, members in enumerate(columns):
            starts[column + 1] = starts[column] + len(members)
        self.starts = starts
        width: i64 = len(columns)
        words = len(rows) // width // WIDTH + 1
        self.words = words
        self.live = zeros(words)
        self.every_row = zeros(words)
        for word in range(words):
            self.every_row[word] = below(len(rows) // width - word * WIDTH)
        self.residues = zeros(len(literals))  # the word in which each last met a live row
        self.supports = zeros(len(literals) * words)
        for at in range(len(rows)):
            row = at // width
            self.supports[(starts[at % width] + rows[at]) * words + row // WIDTH] |= bit(
                row % WIDTH
            )
        self.refutes = True
        self.idempotent = True
        for members in columns:
            self.watch_each_once(cells_of(members))
        self.effort += len(self.supports)

    def _find_live(self, store: Store) -> bool:
        cells, masks, state, live = self.cells, self.masks, store.state, self.live
        for word in range(self.words):
            live[word] = self.every_row[word]
        for at in range(len(cells)):
            if not state[cells[at]] & masks[at]:
                self._strike(at)
        some: i64 = 0
        for rows in live:
            some |= rows
        return some != 0

    def _meets_live(self, at: i64) -> bool:
        supports, live, start = self.supports, self.live, at * self.words
        if supports[start + self.residues[at]] & live[self.residues[at]]:
            return True
        for word in range(self.words):
            if supports[start + word] & live[word]:
                self.residues[at] = word
                return True
        return False

    def propagate(self, store: Store) -> bool:
        if not self._find_live(store):
            return self.refute(store, -1)
        if not self.is_active(store):
            return True
        cells, masks = self.cells, self.masks
        for column in range(len(self.starts) - 1):
            end = self.starts[column + 1]
            doomed: i64 = 0
            for at in range(self.starts[column], end):
                if store.state[cells[at]] & masks[at] and not self._meets_live(at):
                    doomed |= masks[at]
                if doomed and (at + 1 == end or cells[at + 1] != cells[at]):
                    if not store.narrow(cells[at], ~doomed, column):
                        return False
                    doomed = 0
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        for word in range(self.words):
            self.live[word] = 0
        for at in range(self.starts[note], self.starts[note + 1]):
            if self.cells[at] == cell and self.masks[at] & needed:
                for word in range(self.words):
                    self.live[word] |= self.supports[at * self.words + word]
        self._cite_what_killed_live(why)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        for word in range(self.words):
            self.live[word] = -1
        self._cite_what_killed_live(why)

    def _cite_what_killed_live(self, why: Reason) -> None:
        for at in range(len(self.cells)):
            if why.store.root[self.cells[at]] & self.masks[at] == 0:
                self._strike(at)
        for at in range(len(self.cells)):
            if self._meets_live(at) and why.state(self.cells[at]) & self.masks[at] == 0:
                why.lost(self.cells[at], self.masks[at])
                self._strike(at)

    def _strike(self, at: i64) -> None:
        supports, live, start = self.supports, self.live, at * self.words
        for word in range(len(live)):
            live[word] &= ~supports[start + word]

    def _first_open(self, store: Store) -> i64:
        for at in range(len(self.cells)):
            values = store.state[self.cells[at]]
            if values & self.masks[at] and values & ~self.masks[at]:
                return at
        return -1

    def ways(self, store: Store) -> i64:
        count: i64 = 0
        if self._first_open(store) >= 0 and self._find_live(store):
            for rows in self.live:
                count += size(rows)
        return count

    def first_way(self, store: Store) -> tuple[i64, i64]:
        at = self._first_open(store)
        return self.cells[at], self.masks[at]
