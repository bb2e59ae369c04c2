"""Keeps tasks away from the times that other tasks are sure to fill."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.literals import View
from csp_engine.kernel.propagator import BOUNDS, HIGH_LOWERED, LOW_RAISED, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store

# A note is one of these, plus four times the task, plus `_MOMENT` times the time concerned.
_LOAD: Final = 0  # the capacity is at least the load
_LATER: Final = 1
_EARLIER: Final = 2
_LESS: Final = 3  # the task needs no more than is left
_MOMENT: Final = 1 << 16
MAX_TIMETABLED: Final = 1 << 44  # times and needs: so a note, or a load, fits in a word


@final
class Timetable(Propagator):
    """The operands are the starts, lengths, needs and capacity. Others keep the last three >= 0.

    A task is sure to run from its latest start to its earliest end. Those parts add up to a
    profile: `loads[k]` from `times[k]` until `times[k + 1]`.
    """

    def __init__(self, operands: list[View]) -> None:
        super().__init__(STEADY)
        count = len(operands) // 3
        self.count: i64 = count
        self.xs = vec[i64]([view.x for view in operands])
        self.offsets = vec[i64]([view.offset for view in operands])
        # Event 2t is the latest start of task t, and event 2t + 1 its earliest end.
        self.order = vec[i64](list(range(2 * count)))
        self.when = zeros(2 * count)
        self.sure_need = zeros(count)  # 0 if the task has no sure part
        self.times = zeros(2 * count + 1)
        self.loads = zeros(2 * count + 1)
        self.steps: i64 = 0
        for at, view in enumerate(operands[:-1]):
            self.watch(view.x, BOUNDS if at < count else LOW_RAISED)
        self.watch(operands[-1].x, HIGH_LOWERED)
        self.effort += count * min(count, 64) // 4

    def _lo(self, store: Store, at: i64) -> i64:
        return store.lo(self.xs[at]) + self.offsets[at]

    def _hi(self, store: Store, at: i64) -> i64:
        return store.hi(self.xs[at]) + self.offsets[at]

    def propagate(self, store: Store) -> bool:
        count = self.count
        peak = self._build_profile(store)
        if peak < 0:
            return True
        load, last = self.loads[peak], 3 * count
        note = self.times[peak] * _MOMENT + _LOAD
        if not store.raise_lo(self.xs[last], load - self.offsets[last], note):
            return False
        capacity = self._hi(store, last)
        for task in range(count):
            most = self._hi(store, 2 * count + task)
            if load + most <= capacity or self._lo(store, count + task) <= 0:
                continue
            if not store.is_fixed(self.xs[task]) and not self._move(store, task, capacity):
                return False
            if most > self.sure_need[task] and not self._limit_need(store, task, capacity):
                return False
        return True

    def _build_profile(self, store: Store) -> i64:
        """Returns the step with the highest load, or -1 if there is no load."""
        count, when, order, sure_need = self.count, self.when, self.order, self.sure_need
        for task in range(count):
            start = self._hi(store, task)
            end = self._lo(store, task) + self._lo(store, count + task)
            when[2 * task], when[2 * task + 1] = start, end
            sure_need[task] = max(0, self._lo(store, 2 * count + task)) if start < end else i64(0)
        for at in range(1, 2 * count):  # by insertion, as the last order is nearly right
            event, to = order[at], at
            while to and when[order[to - 1]] > when[event]:
                order[to] = order[to - 1]
                to -= 1
            order[to] = event
        times, loads = self.times, self.loads
        step: i64 = -1
        load: i64 = 0
        for event in order:
            need = sure_need[event >> 1]
            if need:
                if step < 0 or times[step] != when[event]:
                    step += 1
                    times[step] = when[event]
                load += -need if event & 1 else need
                loads[step] = load
        self.steps = max(step, 0)
        peak: i64 = -1
        for step in range(self.steps):
            if peak < 0 or loads[step] > loads[peak]:
                peak = step
        return peak

    def _is_own(self, task: i64, step: i64) -> bool:
        start, end = self.when[2 * task], self.when[2 * task + 1]
        return self.sure_need[task] > 0 and start <= self.times[step] < end

    def _step_at(self, time: i64) -> i64:
        """The last step that starts by then, or else the first."""
        low: i64 = 0
        high = self.steps
        while high - low > 1:
            middle = (low + high) >> 1
            if self.times[middle] <= time:
                low = middle
            else:
                high = middle
        return low

    def _move(self, store: Store, task: i64, capacity: i64) -> bool:
        times, loads, x, offset = self.times, self.loads, self.xs[task], self.offsets[task]
        length = self._lo(store, self.count + task)
        room = capacity - self._lo(store, 2 * self.count + task)
        start = self._lo(store, task)
        step = self._step_at(start)
        while step < self.steps and times[step] < start + length:
            if loads[step] > room and times[step + 1] > start and not self._is_own(task, step):
                note = (times[step + 1] - 1) * _MOMENT + 4 * task + _LATER
                if not store.raise_lo(x, times[step + 1] - offset, note):
                    return False
                start = self._lo(store, task)
            step += 1
        start = self._hi(store, task)
        step = min(self._step_at(start + length), self.steps - 1)
        while step >= 0 and times[step + 1] > start:
            if loads[step] > room and times[step] < start + length and not self._is_own(task, step):
                note = times[step] * _MOMENT + 4 * task + _EARLIER
                if not store.lower_hi(x, times[step] - length - offset, note):
                    return False
                start = self._hi(store, task)
            step -= 1
        return True

    def _limit_need(self, store: Store, task: i64, capacity: i64) -> bool:
        start, end, at = self.when[2 * task], self.when[2 * task + 1], 2 * self.count + task
        if start >= end:
            return True
        for step in range(self.steps):
            if self.times[step] < end and self.times[step + 1] > start:
                left = capacity - self.loads[step] + self.sure_need[task]
                note = max(start, self.times[step]) * _MOMENT + 4 * task + _LESS
                if not store.lower_hi(self.xs[at], left - self.offsets[at], note):
                    return False
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        xs, offsets, count = self.xs, self.offsets, self.count
        kind, task, time, last = note & 3, note % _MOMENT >> 2, note // _MOMENT, 3 * count
        if kind == _LOAD:
            self._cite_load(why, -1, time, time, why.needed_lo(xs[last], needed) + offsets[last])
            return
        x, need_at = xs[task], 2 * count + task
        length = why.lo(xs[count + task]) + offsets[count + task]
        need = why.lo(xs[need_at]) + offsets[need_at]
        first, final_time = time, time
        if kind == _LESS:
            need = why.needed_hi(xs[need_at], needed) + offsets[need_at] + 1
        else:
            why.at_least(xs[need_at], need - offsets[need_at])
        if kind == _LATER:
            first = min(time, why.lo(x) + offsets[task] + length - 1)
            final_time = max(first, why.needed_lo(x, needed) + offsets[task] - 1)
        elif kind == _EARLIER:
            final_time = max(time, why.hi(x) + offsets[task])
            first = min(final_time, why.needed_hi(x, needed) + offsets[task] + length)
        if kind != _EARLIER:
            why.at_least(x, first - length + 1 - offsets[task])
        if kind != _LATER:
            why.at_most(x, final_time - offsets[task])
        why.at_least(xs[count + task], length - offsets[count + task])
        why.at_most(xs[last], why.hi(xs[last]))
        self._cite_load(why, task, first, final_time, why.hi(xs[last]) + offsets[last] - need + 1)

    def _cite_load(self, why: Reason, skipped: i64, first: i64, last: i64, load: i64) -> None:
        """Cite other tasks that need this much between them, all the way from first to last."""
        xs, offsets, count = self.xs, self.offsets, self.count
        for task in range(count):
            if load <= 0:
                return
            if task == skipped or why.hi(xs[task]) + offsets[task] > first:
                continue
            length = why.lo(xs[count + task]) + offsets[count + task]
            need = why.lo(xs[2 * count + task]) + offsets[2 * count + task]
            if need > 0 and why.lo(xs[task]) + offsets[task] + length > last:
                why.at_most(xs[task], first - offsets[task])
                why.at_least(xs[task], last - length + 1 - offsets[task])
                why.at_least(xs[count + task], length - offsets[count + task])
                why.at_least(xs[2 * count + task], min(need, load) - offsets[2 * count + task])
                load -= need
