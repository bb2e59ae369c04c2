"""The most profitable items within a capacity, by dominance lists over an expanding core."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.lowering.gates import Gates

# The words of a state, which is a packing that differs from the greedy one only in the core.
_ROOM: Final = 0  # negative while it is overweight
_GAIN: Final = 1  # over the greedy packing
_HISTORY: Final = 2
_STATE: Final = 3

_GREEDY: Final = -1  # the empty history
_MAX_HISTORY: Final = 4_000_000
_ROUNDING: Final = 1e-12  # far more than the relative error of a few float operations


@final
class KnapsackSolver:
    """Items come by falling profit per weight. Both are positive, with sums under 2**62."""

    def __init__(self, gates: Gates, profits: vec[i64], weights: vec[i64], room: i64) -> None:
        self.gates = gates
        self.profits = profits
        self.weights = weights
        self.greedy: i64 = 0  # so many items fit in a row
        while self.greedy < len(weights) and weights[self.greedy] <= room:
            room -= weights[self.greedy]
            self.greedy += 1
        self.greedy_room = room
        self.states = vec[i64]([room, 0, _GREEDY])  # by falling room and rising gain
        self.history = vec[i64]()  # each word packs an earlier history and an item toggled since
        self.best_gain: i64 = 0
        self.best_history: i64 = _GREEDY
        # The items next to the core, on either side.
        self.before: i64 = self.greedy - 1
        self.after: i64 = self.greedy

    def solve(self, effort: i64) -> bool:
        """Look at about so many states; True if the best packing found is proved the best."""
        count: i64 = len(self.weights)
        while len(self.states) and self.greedy < count and (self.before >= 0 or self.after < count):
            if effort < 0 or len(self.history) > _MAX_HISTORY:
                return False
            taken, offered = self.greedy - self.before, self.after - self.greedy
            if self.before < 0 or (self.after < count and offered < taken):
                item = self.after
                self.after += 1
            else:
                item = self.before
                self.before -= 1
            work: i64 = 1
            if self._may_pay(item):
                work += 2 * len(self.states) // _STATE
                self._toggle(item)
            effort -= work
            self.gates.spend(work)
        return True

    def chosen(self) -> vec[i64]:
        """For each item, 1 if the best packing found has it."""
        taken = zeros(len(self.weights))
        for item in range(self.greedy):
            taken[item] = 1
        history = self.best_history
        while history != _GREEDY:
            taken[self.history[history] % len(taken)] ^= 1
            history = self.history[history] // len(taken) - 1
        return taken

    def _rate(self, item: i64) -> float:
        return float(self.profits[item]) / float(self.weights[item])

    def _may_pay(self, item: i64) -> bool:
        sign: i64 = -1 if item < self.greedy else 1
        room = self.greedy_room - sign * self.weights[item]
        return self._may_win(room, sign * self.profits[item], self._rate(self.greedy))

    def _may_win(self, room: i64, gain: i64, rate: float) -> bool:
        """Whether trading all the room at this rate would beat the best."""
        hope = float(room) * rate
        return hope + abs(hope) * _ROUNDING >= float(self.best_gain + 1 - gain)

    def _toggle(self, item: i64) -> None:
        """Merge the states with those that treat the item the other way, and keep the hopeful."""
        old, new = self.states, vec[i64]()
        count: i64 = len(self.weights)
        sign: i64 = -1 if item < self.greedy else 1
        weight, profit = sign * self.weights[item], sign * self.profits[item]
        filling = self._rate(self.after) if self.after < count else 0.0
        emptying = self._rate(self.before) if self.before >= 0 else 1e30
        end: i64 = len(old)
        kept: i64 = 0
        toggled: i64 = 0
        to_beat: i64 = min(old[_GAIN], old[_GAIN] + profit) - 1
        while kept < end or toggled < end:
            is_toggled = kept == end
            if kept < end and toggled < end:
                lead = old[toggled + _ROOM] - weight - old[kept + _ROOM]
                is_toggled = lead > 0 or (
                    lead == 0 and old[toggled + _GAIN] + profit > old[kept + _GAIN]
                )
            at = toggled if is_toggled else kept
            room, gain, history = old[at + _ROOM], old[at + _GAIN], old[at + _HISTORY]
            if is_toggled:
                room -= weight
                gain += profit
                toggled += _STATE
            else:
                kept += _STATE
            if gain <= to_beat:
                continue
            to_beat = gain
            if not self._may_win(room, gain, filling if room >= 0 else emptying):
                continue
            if is_toggled:
                self.history = append(self.history, (history + 1) * count + item)
                history = len(self.history) - 1
            if room >= 0 and gain > self.best_gain:
                self.best_gain, self.best_history = gain, history
            new = append(append(append(new, room), gain), history)
        self.states = new
