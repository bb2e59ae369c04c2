"""A time limit for work that never looks at the clock, such as reading and parsing."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Final

from csp_engine.model.deadline import Deadline, OutOfTimeError

_LONGEST_SECONDS: Final = 1e8  # timers refuse much more


@contextmanager
def alarm(deadline: Deadline) -> Iterator[None]:
    """Raise `OutOfTimeError` in the block at the deadline, where the system has timers."""
    deadline.check()
    seconds = max(deadline.ends - perf_counter(), 1e-6)
    is_main = threading.current_thread() is threading.main_thread()
    if sys.platform == "win32" or seconds > _LONGEST_SECONDS or not is_main:
        yield
        return
    previous = signal.signal(signal.SIGALRM, _ring)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        signal.signal(signal.SIGALRM, previous)


def _ring(*_: object) -> None:
    raise OutOfTimeError
