"""A table of allowed rows, held as bit sets as in Compact-Table (Demeulenaere et al., 2016)."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, below, size, zeros
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store
from csp_engine.propagators.extensional.row_sets import RowSets
from csp_engine.propagators.extensional.ternary_table import TernaryTable, three_variables

_WORDS_CHARGED: Final = 2  # for each literal in every run; any more only while they are live


def table_of(columns: list[list[Lit]], rows: vec[i64]) -> Propagator:
    """The quickest propagator for these rows. See `Table` for their form."""
    return shared_table(columns, RowSets([len(column) for column in columns], rows))


def shared_table(columns: list[list[Lit]], sets: RowSets) -> Propagator:
    table, xs = Table(columns, sets), three_variables(columns)
    return TernaryTable(table, xs, columns, sets.rows) if len(xs) else table


@final
class Table(Propagator):
    """Each column is some literals of which at most one is true; a row names one from each.

    The rows that name a literal are a bit set, so the live rows are those of no false literal.
    Only the `active` words of that set can be other than 0.
    """

    def __init__(self, columns: list[list[Lit]], sets: RowSets) -> None:
        super().__init__(STEADY)
        literals = [literal for column in columns for literal in column]
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.sets = sets
        self.starts = sets.starts
        self.words = sets.words
        self.supports = sets.supports
        self.live, self.active, self.union = zeros(sets.words), zeros(sets.words), zeros(sets.words)
        self.length: i64 = 0  # of `active`
        self.residues = zeros(len(literals))  # the word in which each last met a live row
        self.refutes = True
        self.idempotent = True
        for members in columns:
            self.watch_each_once(cells_of(members))
        self.effort += len(literals) * min(sets.words, _WORDS_CHARGED)

    def _revive(self, rows: i64) -> None:
        for word in range(self.words):
            self.live[word], self.active[word] = rows, word
        self.live[self.words - 1] &= below(self.sets.count % WIDTH)
        self.length = self.words

    def _keep_possible(self, states: vec[i64]) -> bool:
        """Strike the rows of false literals; False if none is left. Decided columns go first."""
        cells, masks = self.cells, self.masks
        for is_decided in range(1, -1, -1):
            for column in range(len(self.starts) - 1):
                start, end = self.starts[column], self.starts[column + 1]
                left: i64 = 0
                for at in range(start, end):
                    left += i64(states[cells[at]] & masks[at] != 0)
                if i64(2 * left < end - start) != is_decided:
                    continue
                if is_decided:
                    self._keep_union(states, start, end)
                elif left < end - start:
                    for at in range(start, end):
                        if not states[cells[at]] & masks[at]:
                            self._strike(at)
                self._drop_empty_words()
        return self.length > 0

    def _keep_union(self, states: vec[i64], start: i64, end: i64) -> None:
        active, union, supports = self.active, self.union, self.supports
        for place in range(self.length):
            union[place] = 0
        for at in range(start, end):
            if states[self.cells[at]] & self.masks[at]:
                for place in range(self.length):
                    union[place] |= supports[at * self.words + active[place]]
        for place in range(self.length):
            self.live[active[place]] &= union[place]

    def _strike(self, at: i64) -> None:
        supports, live, active, start = self.supports, self.live, self.active, at * self.words
        for place in range(self.length):
            live[active[place]] &= ~supports[start + active[place]]

    def _drop_empty_words(self) -> None:
        active = self.active
        kept: i64 = 0
        for place in range(self.length):
            active[kept] = active[place]
            kept += i64(self.live[active[place]] != 0)
        self.length = kept

    def _find_live(self, store: Store) -> bool:
        self._revive(-1)
        is_left = self._keep_possible(store.state)
        store.overtime += len(self.cells) * max(0, self.length - _WORDS_CHARGED) >> 3
        return is_left

    def _meets_live(self, at: i64) -> bool:
        supports, live, start = self.supports, self.live, at * self.words
        if supports[start + self.residues[at]] & live[self.residues[at]]:
            return True
        for place in range(self.length):
            word = self.active[place]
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
        self._revive(0)
        for at in range(self.starts[note], self.starts[note + 1]):
            if self.cells[at] == cell and self.masks[at] & needed:
                for word in range(self.words):
                    self.live[word] |= self.supports[at * self.words + word]
        self._drop_empty_words()
        self._cite_what_killed_live(why)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._revive(-1)
        self._cite_what_killed_live(why)

    def _cite_what_killed_live(self, why: Reason) -> None:
        self._keep_possible(why.store.root)
        for at in range(len(self.cells)):
            if self._meets_live(at) and why.state(self.cells[at]) & self.masks[at] == 0:
                why.lost(self.cells[at], self.masks[at])
                self._strike(at)
                self._drop_empty_words()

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
