"""Time limits and interrupts for long stretches of compiled work.

This module is never compiled: Python delivers Ctrl-C only while it runs bytecode, so calling
`Deadline.check` every few thousand steps is what makes a compiled loop interruptible.
"""

from __future__ import annotations

from time import perf_counter
from typing import Final

TIME_LIMIT: Final = "time"
MEMORY_LIMIT: Final = "memory"


class StoppedError(Exception):
    """A limit came before the end of the work. It never reaches a user as it is."""

    limit: str


class OutOfTimeError(StoppedError):
    limit = TIME_LIMIT


class MemoryLimitError(StoppedError):
    """A trail, or the states of a graph, would not fit in the memory allowed."""

    limit = MEMORY_LIMIT


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.ends = float("inf") if seconds is None else perf_counter() + seconds

    def check(self) -> None:
        if perf_counter() >= self.ends:
            raise OutOfTimeError


class Relay(Deadline):
    """Stands for the deadline of the call at hand, in what is built once and serves many calls."""

    def __init__(self, target: Deadline) -> None:
        self.target = target

    def check(self) -> None:
        self.target.check()
