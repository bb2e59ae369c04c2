"""Time limits and interrupts for long stretches of compiled work.

This module is never compiled: Python delivers Ctrl-C only while it runs bytecode, so calling
`Deadline.check` every few thousand steps is what makes a compiled loop interruptible.
"""

from __future__ import annotations

from time import perf_counter


class OutOfTimeError(Exception):
    """The deadline passed before the puzzle was built."""


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.ends = float("inf") if seconds is None else perf_counter() + seconds

    def check(self) -> None:
        if perf_counter() >= self.ends:
            raise OutOfTimeError
