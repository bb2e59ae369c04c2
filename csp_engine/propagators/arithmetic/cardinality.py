"""How many of some literals are true."""

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY
from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import ENTAILED, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store

_ENOUGH_TRUE: Final = 0
_ENOUGH_FALSE: Final = 1


@final
class Cardinality(Propagator):
    """At least `low` and at most `high` are true."""

    def __init__(self, literals: list[Lit], low: i64, high: i64) -> None:
        super().__init__(QUICK if len(literals) <= 32 else STEADY)
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.max_true = high
        self.max_false: i64 = len(literals) - low
        self.refutes = True
        self.idempotent = True
        for literal in literals:
            falsifying = literal.mask if low > 0 else i64(0)
            verifying = EVERY & ~literal.mask if high < len(literals) else i64(0)
            self.watch(literal.cell, falsifying | verifying)

    def _tally(self, store: Store) -> tuple[i64, i64]:
        cells, masks, state = self.cells, self.masks, store.state
        true: i64 = 0
        false: i64 = 0
        for at in range(len(cells)):
            values, mask = state[cells[at]], masks[at]
            true += i64(values & ~mask == 0)
            false += i64(values & mask == 0)
        return true, false

    def propagate(self, store: Store) -> bool:
        true, false = self._tally(store)
        if true > self.max_true:
            return self.refute(store, _ENOUGH_TRUE)
        if false > self.max_false:
            return self.refute(store, _ENOUGH_FALSE)
        if true + false == len(self.cells) or not self.is_active(store):
            return True
        if true == self.max_true or false == self.max_false:
            for at in range(len(self.cells)):
                cell, mask = self.cells[at], self.masks[at]
                if self._is_open(store, at):
                    if true == self.max_true:
                        store.narrow(cell, ~mask, _ENOUGH_TRUE)
                    else:
                        store.narrow(cell, mask, _ENOUGH_FALSE)
        return True

    def _is_open(self, store: Store, at: i64) -> bool:
        values = store.state[self.cells[at]]
        return values & self.masks[at] != 0 and values & ~self.masks[at] != 0

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        self._cite(why, note, 0)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._cite(why, note, 1)

    def reason_key(self, why: Reason, needed: i64, note: i64) -> i64:
        return note

    def _cite(self, why: Reason, note: i64, excess: i64) -> None:
        wanted = excess + (self.max_true if note == _ENOUGH_TRUE else self.max_false)
        for at in range(len(self.cells)):
            lost = ~self.masks[at] if note == _ENOUGH_TRUE else self.masks[at]
            if wanted and why.state(self.cells[at]) & lost == 0:
                why.lost(self.cells[at], lost)
                wanted -= 1

    def remainder(self, store: Store) -> i64:
        true, false = self._tally(store)
        count = len(self.cells)
        is_met = count - false <= self.max_true and count - true <= self.max_false
        if is_met:
            return ENTAILED
        # A literal may be settled while its variable is open, so the key does not count those.
        return true * (count + 1) + false

    def is_choice(self) -> bool:
        return self.max_true == 1 and self.max_false == len(self.cells) - 1

    def ways(self, store: Store) -> i64:
        true, false = self._tally(store)
        undecided = len(self.cells) - true - false
        lacks_one = true + 1 == self.max_true and self.max_true + self.max_false == len(self.cells)
        return undecided if lacks_one else i64(0)

    def first_way(self, store: Store) -> tuple[i64, i64]:
        at: i64 = 0
        while not self._is_open(store, at):
            at += 1
        return self.cells[at], self.masks[at]
