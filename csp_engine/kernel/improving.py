"""Large neighbourhood search (Shaw, 1998), as runs between the restarts of the complete search.

A neighbourhood is only a list of first decisions, so all that is learned in it holds everywhere.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import enlarged, zeros
from csp_engine.kernel.branching import Brancher
from csp_engine.kernel.neighbourhoods import HOLDS, SELECTIONS, Neighbourhoods
from csp_engine.kernel.store import CONSTANT

_KINDS: Final = HOLDS * SELECTIONS
_WHOLE: Final = _KINDS  # the kind of a run of the complete search
_FIRST_SHARE: Final = 0.15
_RESIZING: Final = 1.15
_MEMORY: Final = 3.0  # a win fades by a factor of e while the fuel grows by one part in so many


@final
class Improver:
    """Each kind of run gets fuel by how often it has lately found a better solution."""

    def __init__(self, brancher: Brancher) -> None:
        self.brancher = brancher
        self.network = brancher.network
        self.store = brancher.store
        self.neighbourhoods: Neighbourhoods | None = None
        self.best = zeros(0)
        # Settings.
        self.wait: i64 = 1_000_000  # fuel, before the first neighbourhood
        self.least_weight = 0.25  # of all the neighbourhoods, where the complete search has 1
        self.most_weight = 4.0
        self.most_conflicts: i64 = 20  # inside one neighbourhood
        self.most_refusals: i64 = 3  # conflicts among the decisions that make it
        self.born = self.network.burnt()
        self.shares = vec[float]([_FIRST_SHARE] * _KINDS)  # of the variables, that each frees
        self.wins = vec[float]([0.0] * (_KINDS + 1))
        self.debts = vec[float]([0.0] * _KINDS)  # fuel that each has had, by its weight
        self.lead = 0.0  # how far all the neighbourhoods' is ahead of the complete search's
        # The present run.
        self.kind: i64 = _WHOLE
        self.began = self.born
        self.has_won = False
        self.conflicts: i64 = 0
        self.refusals: i64 = 0
        self.at: i64 = 0  # the next of the literals
        self.depth: i64 = 0  # the level of the last that was decided
        self.places = zeros(16)  # by level, the literal that opened it

    def is_nearby(self) -> bool:
        return self.kind != _WHOLE

    def is_over(self) -> bool:
        return self.conflicts >= self.most_conflicts or self.refusals >= self.most_refusals

    def adopt(self, best: vec[i64], is_own: bool) -> None:
        """At the root, with a better solution. A run that found it goes on."""
        self.best = best
        self.has_won = self.has_won or is_own
        if self.neighbourhoods is not None and self.is_nearby():
            self._hold(self.neighbourhoods)

    def note_conflict(self) -> None:
        if self.store.level <= self.depth:
            self.refusals += 1
        else:
            self.conflicts += 1

    def next_run(self) -> None:
        """At the root, after a restart."""
        now = self.network.burnt()
        self._settle(float(now - self.began), float(now - self.born + 1))
        self.began = now
        # To take long turns keeps each side's activities its own.
        turn = float(now - self.born) / (40.0 if self.is_nearby() else -40.0)
        self.kind = _WHOLE
        if not len(self.best) or now - self.born < self.wait or self.lead > turn:
            return
        neighbourhoods = self.neighbourhoods = self.neighbourhoods or Neighbourhoods(self.brancher)
        for kind in range(_KINDS):
            is_due = self.kind == _WHOLE or self.debts[kind] < self.debts[self.kind]
            if is_due and neighbourhoods.offers(kind):
                self.kind = kind
        if self.is_nearby():
            neighbourhoods.free(self.kind, self.shares[self.kind], self.best)
            self._hold(neighbourhoods)

    def _settle(self, cost: float, total: float) -> None:
        wins, kind = self.wins, self.kind
        nearby = 0.0
        for each in range(_KINDS + 1):
            wins[each] /= 1.0 + _MEMORY * cost / total
            wins[each] += 1.0 if each == kind and self.has_won else 0.0
            nearby += wins[each] if each < _KINDS else 0.0
        self.has_won = False
        if kind == _WHOLE:
            self.lead -= cost if len(self.best) else 0.0
            return
        self.lead += cost / min(self.most_weight, self.least_weight + nearby / (1.0 + wins[_WHOLE]))
        self.debts[kind] += cost / (1.0 + 8.0 * wins[kind] / (0.5 + nearby))
        if self.conflicts >= self.most_conflicts:
            self.shares[kind] = max(0.002, self.shares[kind] / _RESIZING)
        else:
            self.shares[kind] = min(0.9, self.shares[kind] * _RESIZING)

    def _hold(self, neighbourhoods: Neighbourhoods) -> None:
        neighbourhoods.hold_the_rest(self.kind, self.best)
        self.conflicts = self.refusals = self.at = self.depth = 0

    def decision(self) -> tuple[i64, i64]:
        """The next open literal of the neighbourhood, or the cell `CONSTANT`.

        One that has become false is passed over, so the solution may be repaired as it is rebuilt.
        """
        store, neighbourhoods = self.store, self.neighbourhoods
        if neighbourhoods is None or not self.is_nearby():
            return CONSTANT, 0
        if store.level + 1 >= len(self.places):
            self.places = enlarged(self.places, store.level + 2)
        if store.level < self.depth:
            self.at, self.depth = self.places[store.level + 1], store.level
        if self.at == 0:
            for level in range(store.level + 1):
                self.places[level] = 0
        literals = neighbourhoods.literals
        while self.at < neighbourhoods.length:
            cell, payload = literals[self.at], literals[self.at + 1]
            self.at += 2
            if not (store.is_true(cell, payload) or store.is_false(cell, payload)):
                self.depth = store.level + 1
                self.places[self.depth] = self.at - 2
                return cell, payload
        return CONSTANT, 0
