"""Overload checking and edge finding: no window of time takes more work than it has room for."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import enlarged, zeros
from csp_engine.kernel.literals import View
from csp_engine.kernel.propagator import BOUNDS, SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import MAX_MAGNITUDE, Store
from csp_engine.propagators.backoff import Backoff

_FEWEST_TASKS: Final = 3
_MOST_TASKS: Final = 1000
_BACKOFF_A_TASK: Final = 20
_PAIRS_A_STEP: Final = 100
_STEPS_A_TASK: Final = 8

# A note is the place of a record, which has these words.
_ENTRY: Final = 0
_OPENS: Final = 1
_CLOSES: Final = 2
_TASK: Final = 3  # twice the task, plus 1 if it was moved earlier; negative for an overload
_RECORD: Final = 4


def edge_finder(store: Store, operands: list[View]) -> EdgeFinder | None:
    """For starts, lengths, needs and a capacity, unless they are too few, many or large."""
    count = len(operands) // 3
    if not _FEWEST_TASKS <= count <= _MOST_TASKS:
        return None
    sizes = [
        max(abs(int(store.lo(view.x) + view.offset)), abs(int(store.hi(view.x) + view.offset))) + 1
        for view in operands
    ]
    if 16 * max(sizes[: 2 * count]) * sum(sizes[2 * count :]) > MAX_MAGNITUDE:
        return None
    return EdgeFinder(operands)


@final
class EdgeFinder(Propagator):
    """Windows run from an earliest start to a latest end, and each run tries them all.

    A task that cannot start before a window puts into it what it must do before the window closes.
    One that does not fit in what is left must start later. Then the same is done with time
    reversed. It runs only in a hard search, and others must enforce the constraint.
    """

    def __init__(self, operands: list[View]) -> None:
        super().__init__(SLOW)
        count = len(operands) // 3
        self.count: i64 = count
        self.xs = vec[i64]([view.x for view in operands])
        self.offsets = vec[i64]([view.offset for view in operands])
        self.earliest, self.latest = zeros(count), zeros(count)  # starts
        self.lengths, self.needs = zeros(count), zeros(count)
        self.by_start = vec[i64](
            [at % count for at in range(2 * count)]
        )  # forward, and then reversed
        self.rooms = zeros(count)  # in the window that opens at each of those
        self.records = zeros(4 * _RECORD)
        self.noted: i64 = 0
        self.backoff = Backoff(_BACKOFF_A_TASK * count, 1 + count * count // _PAIRS_A_STEP)
        self.is_implied = True
        for view in operands[:count]:
            self.watch(view.x, BOUNDS)
        self.effort = 2

    def reset(self) -> None:
        self.backoff.reset()

    def add_pressure(self, store: Store, pressure: vec[i64]) -> None:
        """It adds no constraint."""

    def propagate(self, store: Store) -> bool:
        if not store.is_learning or not self.backoff.is_over():
            return True
        before = store.top
        while self.noted and self.records[self.noted - _RECORD + _ENTRY] >= before:
            self.noted -= _RECORD
        alive = self._sweep(store, 0) and self._sweep(store, 1)
        self.backoff.after(store.top != before)
        return alive

    def _read(self, store: Store, backward: i64) -> None:
        xs, offsets, count, earliest = self.xs, self.offsets, self.count, self.earliest
        for task in range(count):
            low, high = store.bounds(xs[task])
            length = max(0, store.lo(xs[count + task]) + offsets[count + task])
            self.lengths[task] = length
            self.needs[task] = max(0, store.lo(xs[2 * count + task]) + offsets[2 * count + task])
            earliest[task] = -high - offsets[task] - length if backward else low + offsets[task]
            self.latest[task] = earliest[task] + high - low
        order, first = self.by_start, backward * count
        for at in range(first + 1, first + count):  # by insertion: the last order is nearly right
            task, to = order[at], at
            while to > first and earliest[order[to - 1]] > earliest[task]:
                order[to] = order[to - 1]
                to -= 1
            order[to] = task

    def _sweep(self, store: Store, backward: i64) -> bool:
        self._read(store, backward)
        count, order, first = self.count, self.by_start, backward * self.count
        earliest, latest, lengths, needs = self.earliest, self.latest, self.lengths, self.needs
        capacity = store.hi(self.xs[3 * count]) + self.offsets[3 * count]
        largest: i64 = 0
        for task in range(count):
            if earliest[task] < latest[task]:
                largest = max(largest, lengths[task] * needs[task])
        for last in range(count if largest else i64(0)):
            if earliest[last] == latest[last]:
                continue
            store.overtime += count
            closes = latest[last] + lengths[last]
            work: i64 = 0
            tightest: i64 = MAX_MAGNITUDE
            end: i64 = 0
            for at in range(count - 1, -1, -1):
                task = order[first + at]
                if earliest[task] < closes:
                    end = max(end, at + 1)
                    work += needs[task] * max(0, min(lengths[task], closes - latest[task]))
                    room = capacity * (closes - earliest[task]) - work
                    if room < 0:
                        return self.refute(store, self._note(store, at, closes, -1, backward))
                    self.rooms[at] = room
                    tightest = min(tightest, room)
            if tightest < largest and not self._push(store, closes, end, backward):
                return False
        return True

    def _push(self, store: Store, closes: i64, end: i64, backward: i64) -> bool:
        """Move the tasks that the tightest window round their earliest start cannot take."""
        rooms, first = self.rooms, backward * self.count
        window: i64 = 0
        for at in range(end):
            if rooms[at] <= rooms[window]:
                window = at
            task = self.by_start[first + at]
            length, need = self.lengths[task], self.needs[task]
            own = max(0, min(length, closes - self.latest[task]))
            if need * (min(length, closes - self.earliest[task]) - own) <= rooms[window]:
                continue
            start = closes - own - rooms[window] // need
            x, offset = self.xs[task], self.offsets[task]
            if backward and -start - length - offset < store.hi(x):
                note = self._note(store, window, closes, task, backward)
                if not store.lower_hi(x, -start - length - offset, note):
                    return False
            elif not backward and start - offset > store.lo(x):
                note = self._note(store, window, closes, task, backward)
                if not store.raise_lo(x, start - offset, note):
                    return False
        return True

    def _note(self, store: Store, window: i64, closes: i64, task: i64, backward: i64) -> i64:
        at = self.noted
        if at == len(self.records):
            self.records = enlarged(self.records, 0)
        opens = self.earliest[self.by_start[backward * self.count + window]]
        self.records[at + _ENTRY] = store.top
        self.records[at + _OPENS] = -closes if backward else opens
        self.records[at + _CLOSES] = -opens if backward else closes
        self.records[at + _TASK] = 2 * task + backward
        self.noted = at + _RECORD
        return at

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        opens, closes = self.records[note + _OPENS], self.records[note + _CLOSES]
        task, backward = self.records[note + _TASK] >> 1, self.records[note + _TASK] & 1
        x, offset, length = self.xs[task], self.offsets[task], self._least(why, self.count + task)
        if backward:
            reach = why.needed_hi(x, needed) + offset + 1 + length - opens
            overlap = min(length, min(reach, closes - why.hi(x) - offset))
            why.at_most(x, closes - overlap - offset)
        else:
            overlap = min(length, closes - why.needed_lo(x, needed) - offset + 1)
            overlap = min(overlap, closes - opens)
            why.at_least(x, opens + overlap - length - offset)
        overlap = min(overlap, closes - opens)
        self._cite_work(why, opens, closes, task, overlap * self._cite_size(why, task))

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self._cite_work(why, self.records[note + _OPENS], self.records[note + _CLOSES], -1, 0)

    def _least(self, why: Reason, at: i64) -> i64:
        return why.lo(self.xs[at]) + self.offsets[at]

    def _cite_size(self, why: Reason, task: i64) -> i64:
        """Gives its need."""
        length, need = self.xs[self.count + task], self.xs[2 * self.count + task]
        why.at_least(length, why.lo(length))
        why.at_least(need, why.lo(need))
        return self._least(why, 2 * self.count + task)

    def _overlap(self, why: Reason, task: i64, opens: i64, closes: i64) -> i64:
        length = self._least(why, self.count + task)
        early = self._least(why, task) + length - opens
        late = closes - why.hi(self.xs[task]) - self.offsets[task]
        return min(min(length, closes - opens), min(early, late))

    def _cite_work(self, why: Reason, opens: i64, closes: i64, skipped: i64, work: i64) -> None:
        """Cite enough of the other tasks to overload the window, which has this work already."""
        count, overlaps = self.count, self.rooms
        capacity = self.xs[3 * count]
        why.at_most(capacity, why.hi(capacity))
        why.store.walked += _STEPS_A_TASK * count
        spare = work - (why.hi(capacity) + self.offsets[3 * count]) * (closes - opens) - 1
        for task in range(count):
            need = self._least(why, 2 * count + task)
            is_counted = task != skipped and need > 0
            overlaps[task] = (
                max(0, self._overlap(why, task, opens, closes)) if is_counted else i64(0)
            )
            spare += overlaps[task] * need
        for task in range(count):
            if overlaps[task]:
                need = self._least(why, 2 * count + task)
                dropped = min(overlaps[task], spare // need)
                spare -= dropped * need
                overlap, x, offset = overlaps[task] - dropped, self.xs[task], self.offsets[task]
                if overlap:
                    self._cite_size(why, task)
                    why.at_least(x, opens + overlap - self._least(why, count + task) - offset)
                    why.at_most(x, closes - overlap - offset)
