"""What a constraint gives the kernel."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, enlarged
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CONSTANT, Store

# What wakes a propagator: the loss of any value in a mask, or one of these events.
FIXED: Final = 1 << 60
LOW_RAISED: Final = 1 << 61
HIGH_LOWERED: Final = -1 << 62  # negative, as mypyc would box 2**62
BOUNDS: Final = LOW_RAISED | HIGH_LOWERED
ANY_CHANGE: Final = EVERY

# Queues. A costlier one waits until the cheaper ones are empty.
QUICK: Final = 0
STEADY: Final = 1
SLOW: Final = 2

UNTAGGED: Final = -1

# Remainders that are not a summary.
ENTAILED: Final = 1 << 61 | 1  # every choice of the values that are left meets it
UNSUMMARISED: Final = ENTAILED + 1  # it depends on the value of each fixed variable


class Propagator:
    """Enforces "if the guard holds, so does the constraint". The guard is a mask literal.

    With every variable fixed, `propagate` must fail exactly when the constraint is broken.
    """

    def __init__(self, priority: i64) -> None:
        self.priority = priority
        self.guard_cell: i64 = CONSTANT
        self.guard_mask: i64 = 1
        self.watched = vec[i64](capacity=30)  # triples: variable, events, tag
        # Runs while its guard is open too, to `refute` it, and prunes only if `is_active`.
        self.refutes = False
        # One run reaches its own fixpoint. Ignored where a variable is watched twice.
        self.idempotent = False
        self.is_unfinished = False  # set by a run that stops short of that, to be run again
        self.effort: i64 = 1  # the fuel that one run burns
        # The tags of the watches that fired since the last run. Incomplete while `stale`.
        self.inbox = vec[i64]()
        self.unread: i64 = 0
        self.stale = True
        self.is_implied = False  # by the others, so that it only saves time

    def watch(self, x: i64, events: i64, tag: i64 = UNTAGGED) -> None:
        self.watched = append(append(append(self.watched, x), events), tag)
        self.effort += 1

    def watch_each_once(self, cells: vec[i64]) -> None:
        """Watch for any change, passing over a cell that directly follows itself."""
        previous: i64 = CONSTANT
        for cell in cells:
            if cell != previous and cell != CONSTANT:
                self.watch(cell, ANY_CHANGE)
                previous = cell

    def propagate(self, store: Store) -> bool:
        """Narrow what can be narrowed; False as soon as a narrowing fails."""
        raise NotImplementedError

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        """Cite facts that imply the fact (cell, needed), part of a narrowing made with `note`."""
        self.explain_refutation(why, note)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        """Cite facts that break the constraint. The default is all that happened in its scope."""
        for at in range(0, len(self.watched), 3):
            why.domain(self.watched[at])

    def reason_key(self, why: Reason, needed: i64, note: i64) -> i64:
        """Narrowings of one run that have one key have one reason, unless the key is negative."""
        return -1

    def remainder(self, store: Store) -> i64:
        """At a fixpoint, a number that with the open domains tells what is left to meet."""
        return UNSUMMARISED

    def ways(self, store: Store) -> i64:
        """In how many ways it can still be met; 0 if it is settled, or cannot say."""
        return 0

    def is_choice(self) -> bool:
        """Whether it says that exactly one of its literals is true."""
        return False

    def first_way(self, store: Store) -> tuple[i64, i64]:
        """An open literal that leads to the first of those ways."""
        raise NotImplementedError

    def add_pressure(self, store: Store, pressure: vec[i64]) -> None:
        """Add, for each variable, about how many values of the others its own clash with."""
        for at in range(0, len(self.watched), 3):
            pressure[self.watched[at]] += len(self.watched) // 3 - 1

    def reset(self) -> None:
        """Forget whatever an earlier search taught it."""

    def is_active(self, store: Store) -> bool:
        return store.state[self.guard_cell] & ~self.guard_mask == 0

    def refute(self, store: Store, note: i64) -> bool:
        """The constraint cannot be met, so its guard is false. Return what this returns."""
        store.cause |= 1
        return store.narrow(self.guard_cell, ~self.guard_mask, note)

    def deliver(self, tag: i64) -> None:
        if self.unread == len(self.inbox):
            self.inbox = enlarged(self.inbox, 16)
        self.inbox[self.unread] = tag
        self.unread += 1
