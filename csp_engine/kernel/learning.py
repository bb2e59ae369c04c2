"""The learned nogoods: Luby restarts, and clause deletion by LBD (Audemard and Simon, 2009)."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.analysis import ConflictAnalysis
from csp_engine.kernel.clauses import END, FIRST, LBD, USED
from csp_engine.kernel.network import Network
from csp_engine.kernel.store import ASSUMED, CAUSE, CLAUSE, ENTRY, opposite, opposite_cell
from csp_engine.kernel.vsids import Vsids

_FIRST_REDUCTION: Final = 2000
_REDUCTION_GROWTH: Final = 100
_CORE_LBD: Final = 2
_TIER2_LBD: Final = 5
_MAX_WORDS: Final = 8_000_000  # of learned clauses: past this, lbd saves none


@final
class Learner:
    def __init__(self, network: Network, activity: Vsids, restart_unit: i64) -> None:
        self.network = network
        self.activity = activity
        self.analysis = ConflictAnalysis(network, activity)
        self.units = vec[i64]()  # one-literal clauses that were learned above the root
        self.restarts: i64 = 0
        self.restart_unit = restart_unit
        self.restart_at = restart_unit
        self.reduction_gap: i64 = _FIRST_REDUCTION
        self.reduced_at: i64 = 0
        self.levels_skipped: i64 = 0  # by all the backjumps, beyond what backtracking would undo

    def assert_clause(self) -> None:
        """Keep the analysed clause, and make its first literal true after the backjump."""
        analysis, store = self.analysis, self.network.store
        literals = analysis.clause
        self.activity.decay()
        if analysis.clause_length == 2:
            store.cause = ASSUMED
            if store.level == 0:
                store.impose(literals[0], literals[1], 0)
                return
            self.units = append(append(self.units, literals[0]), literals[1])
        length = max(analysis.clause_length, 4)  # a unit is padded with a false literal
        clause = self.network.clauses.learn(literals, length, analysis.lbd, analysis.conflicts)
        store.cause = CLAUSE
        store.impose(literals[0], literals[1], clause)

    def keep_flips(self, branch: list[tuple[i64, i64, bool]]) -> bool:
        """At the root, keep for good that each flipped decision follows from the open ones before.

        A decision is a cell, a payload and whether it is open. False if the root fails.
        """
        denied: dict[int, int] = {}
        for cell, payload, is_open in branch:
            if is_open:
                _add_literal(denied, opposite_cell(cell, payload), opposite(payload))
                continue
            clause = denied.copy()
            _add_literal(clause, cell, payload)
            literals = vec[i64]([word for pair in reversed(clause.items()) for word in pair])
            if len(clause) == 1:
                self.units = append(append(self.units, literals[0]), literals[1])
            else:
                self.network.clauses.learn(literals, len(literals), 0, 0)
        return self.reassert_units()

    def reassert_units(self) -> bool:
        """Units hold everywhere, but are undone with the level that they were asserted on."""
        store = self.network.store
        store.cause = ASSUMED
        for at in range(0, len(self.units), 2):
            if not store.impose(self.units[at], self.units[at + 1], 0):
                return False
        return True

    def wants_restart(self) -> bool:
        return self.analysis.conflicts >= self.restart_at

    def wants_reduction(self) -> bool:
        return self.analysis.conflicts >= self.reduced_at + self.reduction_gap

    def restarted(self, is_counted: bool) -> None:
        """Call on the floor, where no reason will be needed again."""
        self.restarts += i64(is_counted)
        conflicts = self.analysis.conflicts
        self.restart_at = conflicts + self.restart_unit * _luby(self.restarts)
        if self.wants_reduction():
            self.reduce_db(False)
            self.reduced_at = conflicts
            self.reduction_gap += _REDUCTION_GROWTH

    def reduce_db(self, everything: bool) -> None:
        """Drop the clauses that have been idle for longer than their lbd earns them, or all."""
        clauses, store = self.network.clauses, self.network.store
        arena = clauses.arena
        crowded = clauses.top - clauses.first_learned > _MAX_WORDS
        clause = clauses.first_learned
        while clause < clauses.top:
            end, lbd = arena[clause + END], arena[clause + LBD]
            idle = self.analysis.conflicts - arena[clause + USED]
            earned = self.reduction_gap // 2
            if not crowded and lbd <= _TIER2_LBD:
                earned = idle if lbd <= _CORE_LBD else 4 * self.reduction_gap
            if (lbd > 0 and (everything or idle > earned)) or self._is_met_at_root(clause):
                arena[clause + LBD] = -1
            clause = end
        clauses.collect_garbage()
        for entry in range(0, store.top, ENTRY):
            if store.trail[entry + CAUSE] == CLAUSE:
                store.trail[entry + CAUSE] = ASSUMED

    def _is_met_at_root(self, clause: i64) -> bool:
        arena, root = self.network.clauses.arena, self.network.store.root
        for at in range(clause + FIRST, arena[clause + END], 2):
            if arena[at + 1] > 0 and root[arena[at]] & ~arena[at + 1] == 0:
                return True
        return False


def _add_literal(clause: dict[int, int], cell: i64, payload: i64) -> None:
    known: i64 = clause.get(cell, payload)
    clause[cell] = known | payload if payload >= 0 else max(known, payload)


def _luby(index: i64) -> i64:
    """1, 1, 2, 1, 1, 2, 4, 1, ... from index 0."""
    span: i64 = 1
    while span <= index:
        span = 2 * span + 1
    while span - 1 != index:
        span >>= 1
        index %= span
    return (span + 1) >> 1
