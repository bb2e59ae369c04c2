"""The work on one instance, under its time limit and Ctrl-C."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import TYPE_CHECKING

from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.options import Options
from csp_engine.cli.progress import Progress
from csp_engine.model.deadline import TIME_LIMIT, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.limits import Limits, Stats
from csp_engine.solving.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Run:
    """The clock starts when this is made. `session` stays None if loading is cut short."""

    def __init__(self, options: Options, progress: Progress, executor: Executor | None) -> None:
        self.executor = executor  # for this instance alone to spread its work over
        self.limits = Limits(options.timeout, options.memory)
        self.session: Session | None = None
        self.search = Enumeration(self.limits)
        self._options = options
        self._progress = progress

    def start_search(self) -> Enumeration:
        """The one that the options ask for. It does nothing until it is asked for something."""
        if self.session is not None:
            how = self._options
            self.search = self.session.search(self.limits, how.branch, how.seed, how.algorithm)
        return self.search

    @contextmanager
    def searching(self, most: int | None = None) -> Iterator[Enumeration]:
        """That search, watched, and spread if it can be. At `most` so many solutions are wanted."""
        self.start_search()
        if self.executor is not None:
            from csp_engine.parallel.enumeration import spread_over

            self.search = spread_over(self.executor, self.search, most)
        with self.watching():
            yield self.search

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Show progress, and have Ctrl-C end the work as a time limit would, with output whole."""
        self.limits.progress = lambda: self._progress.update(self.search)
        previous = signal.getsignal(signal.SIGINT)
        is_main = threading.current_thread() is threading.main_thread()
        is_ours = is_main and previous is signal.default_int_handler
        if is_ours:
            signal.signal(signal.SIGINT, self._interrupt)
        try:
            yield
        finally:
            if is_ours:
                signal.signal(signal.SIGINT, previous)
            self.limits.progress = None
            self._progress.clear()

    @contextmanager
    def afterwards(self, seconds: float) -> Iterator[None]:
        """For optional work, which leaves no trace if it meets a limit, and is not counted."""
        limits = self.limits
        began, before = perf_counter(), (limits.ends, limits.nodes, limits.failures)
        limits.ends = min(limits.ends, began + seconds)
        with suppress(PuzzleError):
            yield
        limits.ends, limits.nodes, limits.failures = before
        limits.reached = None
        limits.started += perf_counter() - began

    def drawn(self, draw: Callable[[], str]) -> str | None:
        """A picture or a page, or None if it takes too long. It has a clock of its own."""
        try:
            with alarm(self._options.allowance()):
                return draw()
        except OutOfTimeError:
            return None

    def stats(self) -> Stats:
        """The search's work, and the time that loading and searching took together."""
        stats = self.limits.stats()
        stats.seconds = round(stats.seconds, 6)
        return stats

    def stopped_by(self) -> str | None:
        """What cut the run short, in words."""
        limits = self.limits
        if limits.reached is None:
            return None
        if limits.is_interrupted:
            return "interrupted"
        if limits.reached == TIME_LIMIT:
            return f"stopped at the time limit of {self._options.timeout:g} s"
        if self.session is not None and self.session.puzzle.system is not None:
            limit = f"{limits.megabytes:,} MB"
            return f"stopped at the memory limit of {limit}, which `--memory` raises"
        return "stopped at the memory limit"

    def exit_status(self, if_finished: int) -> int:
        if self.limits.is_interrupted:
            return exits.INTERRUPTED
        return if_finished if self.limits.reached is None else exits.LIMIT

    def _interrupt(self, *_: object) -> None:
        if self.limits.is_interrupted:
            raise KeyboardInterrupt
        self.limits.interrupt()
