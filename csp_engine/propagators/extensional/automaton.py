"""Position automata: each state is entered only on its own values, so no arc needs a label."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

_MOST_STEPS_KEPT: Final = 10_000


@final
@mypyc_attr(serializable=True)
class ValueSet:
    """These values, or with `inverted` all the others."""

    def __init__(self, values: frozenset[object], inverted: bool) -> None:
        self.values = values
        self.inverted = inverted

    def has(self, value: object) -> bool:
        return (value in self.values) != self.inverted


@final
@mypyc_attr(serializable=True)
class Automaton:
    """Sets of states are bit sets. It starts in state 0."""

    def __init__(self, start: ValueSet) -> None:
        self.entered_on = [start]
        self.follow: list[int] = [0]
        self.final = 0
        self._steps: dict[tuple[int, object], int] = {}

    def new_state(self, values: ValueSet) -> int:
        self.entered_on.append(values)
        self.follow.append(0)
        return len(self.follow) - 1

    def link(self, sources: int, targets: int) -> None:
        for state in members(sources):
            self.follow[state] |= targets

    def values(self) -> list[object]:
        """Every value that some state names."""
        named: set[object] = set()
        previous = None
        for each in self.entered_on:
            if each is not previous:
                named.update(each.values)
                previous = each
        return sorted(named, key=repr)

    def states_for(self, value: object) -> int:
        states = 0
        asked, answer = None, False
        for state, each in enumerate(self.entered_on):
            if each is not asked:
                asked, answer = each, each.has(value)
            if answer:
                states |= 1 << state
        return states

    def accepts(self, values: list[object]) -> bool:
        """Steps are kept, as a table asks about thousands of words that differ little."""
        states = 1
        for value in values:
            step = states, value
            if step not in self._steps:
                if len(self._steps) >= _MOST_STEPS_KEPT:
                    self._steps.clear()
                self._steps[step] = self._after(states, value)
            states = self._steps[step]
        return states & self.final != 0

    def _after(self, states: int, value: object) -> int:
        reached = entered = 0
        for state in members(states):
            reached |= self.follow[state]
        for state in members(reached):
            if self.entered_on[state].has(value):
                entered |= 1 << state
        return entered


def members(states: int) -> list[int]:
    found: list[int] = []
    while states:
        found.append((states & -states).bit_length() - 1)
        states &= states - 1
    return found
