"""What one search of a portfolio gives the others, and takes from them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.analysis import ConflictAnalysis
from csp_engine.kernel.bits import size
from csp_engine.kernel.branching import Brancher
from csp_engine.kernel.store import ASSUMED, CONSTANT, at_most, opposite, opposite_cell

SharedClause = list[int]  # its LBD, and then its literals
Split = list[tuple[int, int]]

_SHORT: Final = 8  # literals
_TIGHT: Final = 6  # levels
_LONGEST: Final = 60


@final
class Exchange:
    """Besides trading clauses, each member starts on its own side of a few literals, the *split*.

    They are only its first decisions. Once it has refuted its side, all hear of that in a clause.
    The members' networks must be the same, word for word.
    """

    def __init__(self, brancher: Brancher) -> None:
        self.brancher = brancher
        self.network = brancher.network
        self.store = brancher.store
        self.outbox: list[SharedClause] = []
        self.inbox: list[SharedClause] = []
        self.side = vec[i64]()

    def layout(self) -> int:
        """Equal for two networks whose cells mean the same."""
        network = self.network
        layout = hash((tuple(network.initial), tuple(network.clauses.given)))
        for index in range(network.given):
            each = network.propagators[index]
            layout = hash((layout, each.guard_cell, each.guard_mask, tuple(each.watched)))
        return layout

    def offer(self, analysis: ConflictAnalysis) -> None:
        length = analysis.clause_length
        if length <= 2 * _SHORT or (analysis.lbd <= _TIGHT and length <= 2 * _LONGEST):
            clause: SharedClause = [analysis.lbd]
            for at in range(length):
                clause.append(analysis.clause[at])
            self.outbox.append(clause)

    def take_in(self, conflicts: i64) -> bool:
        """At the root. False if a clause is broken there."""
        clauses, self.inbox = self.inbox, []
        self.store.cause = ASSUMED
        for clause in clauses:
            words = vec[i64](clause)
            # One level more, so that it is kept for good only if it has a single level.
            lbd = words[0] + 1
            if not self.network.clauses.add_at_root(
                self.store, words, 1, len(words), lbd, conflicts
            ):
                return False
        return True

    def take_side(self, split: Split, member: int) -> None:
        words: list[int] = []
        for place, (cell, payload) in enumerate(split):
            if member >> place & 1:
                cell, payload = opposite_cell(cell, payload), opposite(payload)
            words += [cell, payload]
        self.side = vec[i64](words)

    def decision(self) -> tuple[i64, i64]:
        """The first open literal of its side, or the cell `CONSTANT`."""
        store, side = self.store, self.side
        for at in range(0, len(side), 2):
            if not (
                store.is_true(side[at], side[at + 1]) or store.is_false(side[at], side[at + 1])
            ):
                return side[at], side[at + 1]
        return CONSTANT, 0

    def renewed(self, split: Split, length: int) -> Split:
        """With halves of the most active variables in place of what the root has settled."""
        store = self.store
        now, store.state = store.state, store.root
        kept = [each for each in split if not (store.is_true(*each) or store.is_false(*each))]
        while len(kept) < length and (x := self._most_active(kept)) != CONSTANT:
            kept.append(self._half_of(x))
        store.state = now
        return kept

    def _most_active(self, split: Split) -> i64:
        variables, scores = self.brancher.variables, self.brancher.activity.score
        taken = {cell for cell, _ in split} | set(variables.costs)
        best: i64 = CONSTANT
        for xs in (variables.shown, variables.others):
            for x in xs:
                if (
                    len(scores)
                    and scores[x] > scores[best]
                    and not self.store.is_fixed(x)
                    and x not in taken
                ):
                    best = x
        return best

    def _half_of(self, x: i64) -> tuple[int, int]:
        values = self.store.state[x]
        if values < 0:
            low, high = self.store.bounds(x)
            return x, at_most(low + ((high - low) >> 1))
        for _ in range(size(values) >> 1):
            values &= values - 1
        return x, values
