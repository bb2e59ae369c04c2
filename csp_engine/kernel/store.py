"""The domains, and the trail that can undo or explain every change to them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, below, enlarged, highest, lowest, single, zeros

# No value, and no sum that a propagator forms, may be larger: i64 wraps silently when compiled.
MAX_MAGNITUDE: Final = 1 << 61
# A bound is stored less this, so that its sign tells it from a mask. mypyc would box 2**62.
BOUND_SHIFT: Final = (1 << 62) - 1
# Cell 0 always holds the one value 0. To empty it is to fail.
CONSTANT: Final = 0

# The words of a trail entry.
CELL: Final = 0
OLD: Final = 1
PREVIOUS: Final = 2  # the same cell's entry before this one, or -1
CAUSE: Final = 3
NOTE: Final = 4  # whatever the cause wants back when it is asked to explain
LEVEL: Final = 5
ENTRY: Final = 6

# Causes. Propagator p is 2p, or 2p + 1 when it refutes its own guard.
ASSUMED: Final = -1
CLAUSE: Final = -2


@final
class Store:
    """A narrowing that empties a domain is trailed like any other, and returns False."""

    def __init__(self) -> None:
        self.state = vec[i64]([1])
        self.root = vec[i64]([1])
        self.base = vec[i64]([0])
        self.last = vec[i64]([-1])
        self.trail = zeros(64 * ENTRY)
        self.top: i64 = 0
        self.starts = zeros(16)  # where on the trail each level starts
        self.level: i64 = 0
        self.stamps = zeros(16)  # tell each level from earlier ones of the same number
        self.stamp: i64 = 0  # the present level's
        self.opened: i64 = 0
        self.cause: i64 = ASSUMED
        self.walked: i64 = 0  # entries passed on the way to past domains, and not yet paid for
        self.overtime: i64 = 0  # fuel that a propagator's run has burnt beyond its usual effort
        self.is_learning = False  # the search is hard, so costlier pruning may pay too

    def new_small(self, base: i64, mask: i64) -> i64:
        self.state = append(self.state, mask)
        self.root = append(self.root, mask)
        self.base = append(self.base, base)
        self.last = append(self.last, -1)
        return len(self.state) - 1

    def new_wide(self, low: i64, high: i64) -> i64:
        if len(self.state) & 1:
            self.new_small(0, 1)
        x = self.new_small(0, low - BOUND_SHIFT)
        self.new_small(0, -high - BOUND_SHIFT)
        return x

    def is_wide(self, x: i64) -> bool:
        return self.state[x] < 0

    def lo(self, x: i64) -> i64:
        state = self.state[x]
        return state + BOUND_SHIFT if state < 0 else self.base[x] + lowest(state)

    def hi(self, x: i64) -> i64:
        state = self.state[x]
        return -(self.state[x ^ 1] + BOUND_SHIFT) if state < 0 else self.base[x] + highest(state)

    def bounds(self, x: i64) -> tuple[i64, i64]:
        state = self.state[x]
        if state < 0:
            return state + BOUND_SHIFT, -(self.state[x ^ 1] + BOUND_SHIFT)
        base = self.base[x]
        if self.root[x] < 4:  # a Boolean, the commonest term of a long sum
            return base + (~state & 1), base + (state >> 1)
        return base + lowest(state), base + highest(state)

    def is_fixed(self, x: i64) -> bool:
        state = self.state[x]
        if state >= 0:
            return single(state)
        return state + BOUND_SHIFT == -(self.state[x ^ 1] + BOUND_SHIFT)

    def is_true(self, cell: i64, payload: i64) -> bool:
        if payload >= 0:
            return self.state[cell] & ~payload == 0
        return self.state[cell ^ 1] >= opposite(payload)

    def is_false(self, cell: i64, payload: i64) -> bool:
        return is_false_in(self.state[cell], payload)

    def narrow(self, x: i64, mask: i64, note: i64) -> bool:
        """Keep only these values of a small variable."""
        old = self.state[x]
        new = old & mask
        if new != old:
            self._record(x, old, new, note)
        return new != 0

    def raise_lo(self, x: i64, low: i64, note: i64) -> bool:
        if self.state[x] >= 0:
            return self.narrow(x, ~below(low - self.base[x]), note)
        return self._tighten(x, low, note)

    def lower_hi(self, x: i64, high: i64, note: i64) -> bool:
        if self.state[x] >= 0:
            return self.narrow(x, below(high - self.base[x] + 1), note)
        return self._tighten(x ^ 1, -high, note)

    def impose(self, cell: i64, payload: i64, note: i64) -> bool:
        """Make a literal true."""
        if payload >= 0:
            return self.narrow(cell, payload, note)
        return self._tighten(cell ^ 1, opposite(payload) + BOUND_SHIFT, note)

    def _tighten(self, cell: i64, low: i64, note: i64) -> bool:
        old = self.state[cell]
        if low <= old + BOUND_SHIFT:
            return True
        high = -(self.state[cell ^ 1] + BOUND_SHIFT)
        self._record(cell, old, min(low, high + 1) - BOUND_SHIFT, note)
        return low <= high

    def _record(self, cell: i64, old: i64, new: i64, note: i64) -> None:
        at = self.top
        if at == len(self.trail):
            self.trail = enlarged(self.trail, 0)
        trail = self.trail
        trail[at + CELL] = cell
        trail[at + OLD] = old
        trail[at + PREVIOUS] = self.last[cell]
        trail[at + CAUSE] = self.cause
        trail[at + NOTE] = note
        trail[at + LEVEL] = self.level
        self.last[cell] = at
        self.state[cell] = new
        self.top = at + ENTRY

    def open_level(self) -> None:
        self.level += 1
        if self.level == len(self.starts):
            self.starts = enlarged(self.starts, 0)
            self.stamps = enlarged(self.stamps, 0)
        self.starts[self.level] = self.top
        self.opened += 1
        self.stamp = self.opened
        self.stamps[self.level] = self.stamp

    def still_stands(self, level: i64, stamp: i64) -> bool:
        """Whether a level has not been undone, so that what was worked out on it still holds."""
        return level <= self.level and self.stamps[level] == stamp

    def undo_to(self, level: i64) -> None:
        """Undo every level above this one."""
        if level >= self.level:
            return
        trail, state, last = self.trail, self.state, self.last
        start = self.starts[level + 1]
        at = self.top - ENTRY
        while at >= start:
            cell = trail[at + CELL]
            state[cell] = trail[at + OLD]
            last[cell] = trail[at + PREVIOUS]
            at -= ENTRY
        self.top = start
        self.level = level
        self.stamp = self.stamps[level]

    def commit_root(self) -> None:
        """Forget how the root got here: what holds there needs no reason."""
        at: i64 = 0
        while at < self.top:
            cell = self.trail[at + CELL]
            self.root[cell] = self.state[cell]
            self.last[cell] = -1
            at += ENTRY
        self.top = 0

    def restore(self, states: vec[i64]) -> None:
        """Start again from these states, with an empty trail."""
        state, root, last = self.state, self.root, self.last
        for cell in range(len(states)):
            state[cell] = states[cell]
            root[cell] = states[cell]
            last[cell] = -1
        self.top = 0
        self.level = 0
        self.stamp = 0

    def entry_of(self, cell: i64, payload: i64) -> i64:
        """The entry that completed a fact, or -1 if it holds at the root."""
        at = self.last[cell]
        while at >= 0 and is_false_in(self.trail[at + OLD], payload):
            at = self.trail[at + PREVIOUS]
            self.walked += 1
        return at


def is_false_in(state: i64, payload: i64) -> bool:
    """Whether a cell in this state falsifies a literal; that is, whether the fact holds."""
    return state & payload == 0 if payload >= 0 else state >= payload


def opposite(payload: i64) -> i64:
    """The payload of a literal's negation, whose cell is `opposite_cell`."""
    if payload >= 0:
        return EVERY & ~payload
    return 1 - (payload + BOUND_SHIFT) - BOUND_SHIFT


def opposite_cell(cell: i64, payload: i64) -> i64:
    return cell if payload >= 0 else cell ^ 1


def at_most(high: i64) -> i64:
    """The payload of the literal that a wide variable's cell is no greater than this."""
    return high + 1 - BOUND_SHIFT


def value_in(states: vec[i64], base: vec[i64], x: i64) -> i64:
    """The value of a variable that is fixed in a copy of the states."""
    state = states[x]
    return state + BOUND_SHIFT if state < 0 else base[x] + lowest(state)
