"""The work on one instance, under its time limit and Ctrl-C."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TYPE_CHECKING

from csp_engine.api.loading import Deadline, OutOfTimeError
from csp_engine.api.model import Model
from csp_engine.api.results import Stats
from csp_engine.api.search import TIME_LIMIT, Search, unstarted
from csp_engine.api.starting import new_search, spread_over
from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.options import Options
from csp_engine.cli.progress import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Run:
    """The clock starts when this is made. `model` stays None if loading is cut short."""

    def __init__(self, options: Options, progress: Progress, executor: Executor | None) -> None:
        self.executor = executor  # for this instance alone to spread its work over
        self.deadline = Deadline(options.timeout)
        self.model: Model | None = None
        self.search: Search = unstarted()
        self.interrupted = False
        self._options = options
        self._progress = progress
        self._started = perf_counter()

    @contextmanager
    def searching(self, most: int | None = None) -> Iterator[Search]:
        """The search that the options ask for, of which at `most` so many solutions are wanted."""
        if self.model is not None:
            how = self._options
            search = new_search(
                self.model, self.deadline, how.branch, how.seed, how.algorithm, how.memory
            )
            self.search = spread_over(self.executor, search, most)
        with self.watching(self.search):
            yield self.search

    @contextmanager
    def watching(self, search: Search) -> Iterator[None]:
        """Show progress, and have Ctrl-C end a search as a time limit would, with output whole."""
        self.search = search
        search.progress = self._progress.update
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
            self._progress.clear()

    def drawn(self, draw: Callable[[], str]) -> str | None:
        """A picture or a page, or None if it takes too long. It has a clock of its own."""
        try:
            with alarm(self._options.allowance()):
                return draw()
        except OutOfTimeError:
            return None

    def stats(self) -> Stats:
        """The search's work, and the time that loading and searching took together."""
        stats = self.search.stats()
        return Stats(stats.nodes, stats.failures, round(perf_counter() - self._started, 6))

    def stopped_by(self) -> str | None:
        """What cut the run short, in words."""
        if self.search.limit is None:
            return None
        if self.interrupted:
            return "interrupted"
        if self.search.limit == TIME_LIMIT:
            return f"stopped at the time limit of {self._options.timeout:g} s"
        if self.search.megabytes is not None:
            limit = f"{self.search.megabytes:,} MB"
            return f"stopped at the memory limit of {limit}, which `--memory` raises"
        return f"stopped at the {self.search.limit} limit"

    def exit_status(self, if_finished: int) -> int:
        if self.interrupted:
            return exits.INTERRUPTED
        return if_finished if self.search.limit is None else exits.LIMIT

    def _interrupt(self, *_: object) -> None:
        if self.interrupted:
            raise KeyboardInterrupt
        self.interrupted = True
        self.deadline.ends = float("-inf")
