"""Every reason for one call to stop, and the work that it has done so far."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter

from csp_engine.model.deadline import (
    MEMORY_LIMIT,
    Deadline,
    MemoryLimitError,
    OutOfTimeError,
    StoppedError,
)


class LimitError(Exception):
    """A time or memory limit came before the answer. `found` solutions had been seen by then."""

    def __init__(self, limit: str, found: int = 0) -> None:
        super().__init__(limit, found)
        self.limit = limit
        self.found = found

    def __str__(self) -> str:
        return f"the {self.limit} limit came first, with {self.found:,} solutions found"


@dataclass(slots=True)
class Stats:
    """How much work a search did. `nodes` counts the search states visited, the root included."""

    nodes: int
    failures: int
    seconds: float


class Limits(Deadline):
    """The clock starts when this is made. The layers below see only its `Deadline`."""

    reached: str | None = None  # the limit that cut the call short
    is_interrupted = False
    progress: Callable[[], None] | None = None  # called every few milliseconds of a search
    nodes = 0
    failures = 0
    attempts = 0  # the hidden solutions that a generator has tried
    tabled = 0  # the entries so far, while pattern databases are built

    def __init__(self, seconds: float | None = None, megabytes: int | None = None) -> None:
        self.started = perf_counter()
        self.ends = float("inf") if seconds is None else self.started + seconds
        self.megabytes = megabytes  # for the states of a graph search

    def interrupt(self) -> None:
        """End the call as the time limit would. Safe in a signal handler."""
        self.is_interrupted = True
        self.ends = float("-inf")

    def poll(self) -> None:
        """Raise if time is up, and else show progress."""
        self.check()
        if self.progress is not None:
            self.progress()

    def raise_if_reached(self) -> None:
        """For work that is worth nothing unless its search came to an end."""
        if self.reached is not None:
            raise MemoryLimitError if self.reached == MEMORY_LIMIT else OutOfTimeError

    def stats(self) -> Stats:
        return Stats(self.nodes, self.failures, perf_counter() - self.started)

    @contextmanager
    def until_reached(self) -> Iterator[None]:
        """A limit ends the block, and is noted in `reached`."""
        try:
            yield
        except StoppedError as stop:
            self.reached = stop.limit
        except MemoryError:
            self.reached = MEMORY_LIMIT
