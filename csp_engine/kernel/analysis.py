"""Conflict analysis: from a failure to its 1UIP nogood, which is kept as a clause."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, enlarged, zeros
from csp_engine.kernel.clauses import USED
from csp_engine.kernel.network import Network
from csp_engine.kernel.propagator import SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import (
    ASSUMED,
    CAUSE,
    CELL,
    CLAUSE,
    CONSTANT,
    ENTRY,
    LEVEL,
    NOTE,
    OLD,
    PREVIOUS,
    is_false_in,
)
from csp_engine.kernel.vsids import Vsids

_MAX_DEPTH: Final = 30
_LONG_REASON: Final = 500
_UNLISTED: Final = -1
# Reasons from a huge sum can make one analysis last for seconds. It pauses when it has overdrawn
# its fuel by this much, and spends no more than this on shortening its clause.
_LONG_WORK: Final = 1_000_000
_FINAL_WORK: Final = 10_000_000


@final
class ConflictAnalysis:
    """Keeps a set of facts that cannot all hold, one a cell, and trades them for their reasons."""

    def __init__(self, network: Network, activity: Vsids) -> None:
        self.network = network
        self.store = network.store
        self.activity = activity
        self.why = Reason(self.store)
        cells = len(self.store.state)
        self.need: vec[i64] = zeros(cells)  # the fact on each cell, or 0
        self.depth = vec[i64]([_UNLISTED] * cells)  # the level that completed it
        self.listed: vec[i64] = zeros(cells)
        self.length: i64 = 0
        self.level: i64 = 0  # the deepest level in the set
        self.open: i64 = 0  # how many facts are on that level
        self.conflicts: i64 = 0
        self.entry: i64 = 0  # the last that was looked at
        self.least_fuel: i64 = 0
        # The run of a propagator that is being passed, and the last of its reasons that was cited.
        self.run: i64 = ASSUMED
        self.cited_key: i64 = -1
        # Stamped with the number of the conflict; an entry's is negated if it is not implied.
        self.level_stamp: vec[i64] = zeros(0)
        self.entry_stamp: vec[i64] = zeros(0)
        # The result: the asserting literal first, then the deepest of the rest.
        self.clause: vec[i64] = zeros(2 * cells + 4)
        self.clause_length: i64 = 0
        self.lbd: i64 = 0
        self.jump: i64 = 0

    def begin(self) -> i64:
        """Take in the failure on top of the trail; return the deepest level that it rests on."""
        store, why = self.store, self.why
        for at in range(self.length):
            self.need[self.listed[at]] = 0
            self.depth[self.listed[at]] = _UNLISTED
        self.length = 0
        self.level = 0
        self.open = 0
        self.conflicts += 1
        self.run = ASSUMED
        entry = self.entry = store.top - ENTRY
        self._trade(entry, _cite_failure(why, entry))
        return self.level

    def conclude(self) -> bool:
        """Trade facts of the deepest level until one is left, and make the clause.

        False if the fuel ran out; it can then be resumed.
        """
        trail = self.store.trail
        entry = self.entry
        while True:
            entry -= ENTRY
            cell, old = trail[entry + CELL], trail[entry + OLD]
            need = self.need[cell]
            if trail[entry + CAUSE] != self.run:
                self.run, self.cited_key = trail[entry + CAUSE], i64(-1)
            if need == 0 or is_false_in(old, need):
                continue
            if self.open == 1:
                break
            rest = need & ~old if need > 0 else i64(0)
            self.need[cell] = rest
            self.depth[cell] = self._level_of(cell, rest) if rest else i64(0)
            if self.depth[cell] < self.level:
                self.open -= 1
            needed = need & old if need > 0 else need
            if not self._is_cited(entry, needed):
                self._trade(entry, needed)
            if self.network.fuel < -_LONG_WORK:
                self.entry = entry
                return False
        self.least_fuel = self.network.fuel - _LONG_WORK
        self._write_clause(cell)
        return True

    def _is_cited(self, entry: i64, needed: i64) -> bool:
        """A long sum may narrow all its terms at once, and for the same reason."""
        cause = self.run
        if cause < 0 or cause & 1 or self.network.self_waking[cause >> 1]:
            return False
        self.why.moment = entry
        note, last = self.store.trail[entry + NOTE], self.cited_key
        self.cited_key = self.network.propagators[cause >> 1].reason_key(self.why, needed, note)
        return 0 <= last == self.cited_key

    def _trade(self, entry: i64, needed: i64) -> None:
        trail, why = self.store.trail, self.why
        if trail[entry + CAUSE] == CLAUSE:
            self.network.clauses.arena[trail[entry + NOTE] + USED] = self.conflicts
        self.network.explain(why, entry, needed)
        for at in range(0, why.top, 2):
            self._include(why.facts[at], why.facts[at + 1])
        why.top = 0

    def _include(self, cell: i64, payload: i64) -> None:
        need = self.need[cell]
        merged = _joined(need, payload)
        if merged == need:
            return
        self.need[cell] = merged
        if self.depth[cell] == _UNLISTED:
            self.listed[self.length] = cell
            self.length += 1
            self.activity.bump(cell, payload)
        level = self._level_of(cell, payload)
        if level > self.depth[cell]:
            self.depth[cell] = level
            if level > self.level:
                self.level = level
                self.open = 0
            if level == self.level:
                self.open += 1

    def _level_of(self, cell: i64, payload: i64) -> i64:
        return self.store.trail[self.store.entry_of(cell, payload) + LEVEL]

    def _write_clause(self, asserted: i64) -> None:
        store, clause = self.store, self.clause
        if len(self.level_stamp) <= store.level:
            self.level_stamp = enlarged(self.level_stamp, store.level + 1)
        if len(self.entry_stamp) * ENTRY <= store.top:
            self.entry_stamp = enlarged(self.entry_stamp, store.top // ENTRY + 1)
        for at in range(self.length):
            self.level_stamp[self.depth[self.listed[at]]] = self.conflicts
        clause[0], clause[1] = asserted, self.need[asserted]
        clause[2], clause[3] = CONSTANT, 0
        end: i64 = 2
        for at in range(self.length):
            cell = self.listed[at]
            if cell != asserted and self.need[cell]:
                payload = self._essential(cell, self.need[cell])
                if payload:
                    clause[end], clause[end + 1] = cell, payload
                    end += 2
        self.clause_length = end
        self._rank_levels()

    def _rank_levels(self) -> None:
        """Work out the LBD, and bring the deepest literal after the first forward."""
        clause = self.clause
        self.lbd = 1
        self.jump = 0
        for at in range(2, self.clause_length, 2):
            cell, payload = clause[at], clause[at + 1]
            level = self._level_of(cell, payload)
            if self.level_stamp[level] != -self.conflicts:
                self.level_stamp[level] = -self.conflicts
                self.lbd += 1
            if level > self.jump:
                self.jump = level
                clause[at], clause[at + 1] = clause[2], clause[3]
                clause[2], clause[3] = cell, payload

    def _essential(self, cell: i64, payload: i64) -> i64:
        """Clause minimisation: the fact, or 0 if the others imply it.

        A bound stays, as it stands for weaker ones too.
        """
        if payload < 0 or not self._follows(cell, payload, 0):
            return payload
        return 0

    def _follows(self, cell: i64, payload: i64, depth: i64) -> bool:
        """Whether every entry behind a fact is implied by the earlier facts of the set."""
        store = self.store
        after = store.state[cell]
        entry = store.last[cell]
        while entry >= 0:
            old = store.trail[entry + OLD]
            if payload < 0:
                if old < payload:
                    return self._is_implied(entry, after, depth)
            elif old & ~after & payload and not self._is_implied(entry, old & ~after, depth):
                return False
            after = old
            entry = store.trail[entry + PREVIOUS]
        return True

    def _is_costly(self, propagator: Propagator) -> bool:
        return propagator.priority == SLOW or propagator.effort > _LONG_REASON

    def _is_implied(self, entry: i64, change: i64, depth: i64) -> bool:
        stamp = self.entry_stamp[entry // ENTRY]
        if abs(stamp) == self.conflicts:
            return stamp > 0
        trail, why = self.store.trail, self.why
        cause = trail[entry + CAUSE]
        if cause == ASSUMED or depth > _MAX_DEPTH or self.network.fuel < self.least_fuel:
            return False
        if self.level_stamp[trail[entry + LEVEL]] != self.conflicts:
            return False
        if cause >= 0 and self._is_costly(self.network.propagators[cause >> 1]):
            return False
        start = why.top
        self.network.explain(why, entry, change)
        implied = True
        for at in range(start, why.top, 2):
            cell, payload = why.facts[at], why.facts[at + 1]
            need = self.need[cell]
            if payload > 0:
                payload &= EVERY & ~need
            elif need and need >= payload:
                payload = 0
            if payload and not self._follows(cell, payload, depth + 1):
                implied = False
                break
        why.top = start
        self.entry_stamp[entry // ENTRY] = self.conflicts if implied else -self.conflicts
        return implied


def _cite_failure(why: Reason, entry: i64) -> i64:
    """Cite what the failing entry clashed with. Gives the part of that entry which is needed."""
    store = why.store
    cell, old = store.trail[entry + CELL], store.trail[entry + OLD]
    why.top = 0
    if old >= 0:
        why.within(cell, old)
        return old
    why.cite(cell ^ 1, store.state[cell ^ 1])
    return store.state[cell]


def analyze_final(network: Network) -> list[int] | None:
    """The unsatisfiable core: the notes of the assumptions behind the failure on top of the trail.

    As in MiniSat, facts are traded for their reasons until only assumptions are left. It cannot
    pause, so it gives None where that takes long.
    """
    store = network.store
    why, trail, need = Reason(store), store.trail, zeros(len(store.state))
    core: list[int] = []
    least_fuel = network.fuel - _FINAL_WORK
    for entry in range(store.top - ENTRY, -1, -ENTRY):
        if network.fuel < least_fuel:
            return None
        cell, old = trail[entry + CELL], trail[entry + OLD]
        needed = need[cell]
        if entry == store.top - ENTRY:
            needed = _cite_failure(why, entry)
        elif needed == 0 or is_false_in(old, needed):
            continue
        need[cell] = need[cell] & ~old if old >= 0 else i64(0)
        if trail[entry + CAUSE] != ASSUMED:
            network.explain(why, entry, needed & old if old >= 0 else needed)
        elif trail[entry + NOTE]:  # else it is a learned unit, which holds everywhere
            core.append(trail[entry + NOTE])
        for at in range(0, why.top, 2):
            need[why.facts[at]] = _joined(need[why.facts[at]], why.facts[at + 1])
        why.top = 0
    return core[::-1]


def _joined(need: i64, payload: i64) -> i64:
    """One fact that says as much as two on the same cell. The first may be 0, for none."""
    return need | payload if payload > 0 else max(need, payload) if need else payload
