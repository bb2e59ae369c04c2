"""A search's time and memory."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Final, final

from mypy_extensions import i64

from csp_engine.model.deadline import MemoryLimitError

_PULSE_SECONDS: Final = 0.004
_MAX_STRIDE: Final = 8192
_NEVER: Final = 1 << 61


@final
class Meter:
    """Calls `pulse` every few milliseconds, however long a step takes."""

    def __init__(self, memory: int, pulse: Callable[[], None]) -> None:
        self.memory = memory
        self.held = 0
        self.pulse = pulse
        self.visited: i64 = 0
        self.stride: i64 = 1
        self.left: i64 = 1
        self.pulsed_at = perf_counter()
        self.proved: i64 = 0  # no path is cheaper
        self.tabled: i64 = 0  # the entries so far of a pattern database that is being built
        self.alarm: Callable[[], None] | None = None
        self.alarm_at: i64 = _NEVER

    def set_alarm(self, states: int, alarm: Callable[[], None]) -> None:
        """Call this once, between two expansions, when so many more states have been visited."""
        self.alarm_at, self.alarm = self.visited + states, alarm

    def clear_alarm(self) -> None:
        self.alarm_at, self.alarm = _NEVER, None

    def expansion(self) -> bool:
        """A `step` before which the space may be used for something else."""
        if self.visited >= self.alarm_at:
            alarm = self.alarm
            self.clear_alarm()
            if alarm is not None:
                alarm()
        return self.step()

    def step(self) -> bool:
        """True if it was time for a pulse."""
        self.left -= 1
        if self.left:
            return False
        self.left = 1
        self.pulse()
        now = perf_counter()
        if now - self.pulsed_at < _PULSE_SECONDS:
            self.stride = min(2 * self.stride, _MAX_STRIDE)
        else:
            self.stride = max(1, self.stride >> 1)
        self.pulsed_at = now
        self.left = self.stride
        return True

    def check(self, more: int) -> None:
        if self.held + more > self.memory:
            raise MemoryLimitError

    def trade(self, old: int, new: int) -> None:
        """Call before replacing an array: both exist while it is copied."""
        self.check(new)
        self.held += new - old
