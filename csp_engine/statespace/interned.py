"""The space of any system: a key is just the number that a state was given."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.model.states import System, Transition
from csp_engine.statespace.space import NO_ESTIMATE, Space

_BYTES_AN_ENTRY: Final = 130  # in the list and the dict, with its number
_MAX_WEIGHED: Final = 10_000


@final
class InternedSpace(Space):
    def __init__(self, system: System, scale: int) -> None:
        super().__init__(1, scale)
        self.system = system
        self.states: list[Hashable] = [system.start]
        self.numbers: dict[Hashable, int] = {system.start: 0}
        self.steps: list[Transition] = []
        self.weighed = 0
        self.weight = 0

    def expand(self, keys: vec[i64], at: i64, estimate: i64) -> None:
        self.steps = self.system.successors(self.states[keys[at]])
        self.count = 0
        for move, step in enumerate(self.steps):
            number = self.numbers.setdefault(step.state, len(self.states))
            if number == len(self.states):
                self.states.append(step.state)
            rest: i64 = 0
            if estimate != NO_ESTIMATE:
                rest = self.scaled_estimate(self.system.estimate(step.state))
            to = self.emit(move, self.scaled_cost(step.cost), rest)
            self.keys[to] = number

    def is_goal(self, keys: vec[i64], at: i64) -> bool:
        return self.system.is_goal(self.states[keys[at]])

    def estimate(self, keys: vec[i64], at: i64) -> i64:
        return self.scaled_estimate(self.system.estimate(self.states[keys[at]]))

    def label(self, keys: vec[i64], at: i64, move: i64) -> str:
        return self.steps[move].label.text()

    def state(self, keys: vec[i64], at: i64) -> Hashable:
        return self.states[keys[at]]

    def bytes_held(self) -> int:
        """An estimate: the states made since the last call are taken to be like the newest."""
        each = _BYTES_AN_ENTRY + _weight(self.states[-1])
        self.weight += each * max(0, len(self.states) - self.weighed)
        self.weighed = len(self.states)
        return self.weight

    def mark(self) -> i64:
        return len(self.states)

    def release(self, mark: i64) -> None:
        while len(self.states) > mark:
            del self.numbers[self.states.pop()]


def _weight(state: object) -> int:
    total = 0
    waiting = [state]
    for _ in range(_MAX_WEIGHED):
        if not waiting:
            break
        value = waiting.pop()
        if isinstance(value, (tuple, list, frozenset)):
            waiting.extend(value)
        elif hasattr(value, "__dict__"):
            waiting.append(tuple(vars(value).values()))
        elif isinstance(value, int) and -5 <= value <= 256:
            continue  # Python shares these
        total += sys.getsizeof(value)
    return total
