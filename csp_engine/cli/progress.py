"""A line on the terminal that shows how a long search is going."""

from __future__ import annotations

import sys
from time import perf_counter
from typing import TYPE_CHECKING, Final

from csp_engine.cli.transcripts import CURRENT
from csp_engine.render.scalars import inline
from csp_engine.solving.enumeration import Enumeration

if TYPE_CHECKING:
    from rich.live import Live

_QUIET_SECONDS: Final = 0.5
_REFRESH_SECONDS: Final = 0.1


class Progress:
    """Shows itself once the terminal has been quiet for a moment, and leaves no trace."""

    def __init__(self) -> None:
        self._wanted = CURRENT.get() is None and sys.stderr.isatty()
        self._shares_screen = sys.stdout.isatty()
        self._quiet_since = self._updated = perf_counter()
        self._line: Live | None = None

    def update(self, search: Enumeration) -> None:
        now = perf_counter()
        if now - self._updated < _REFRESH_SECONDS:
            return
        self._updated = now
        sys.stdout.flush()  # a pipe's reader sees each solution soon, at few writes a second
        if self._wanted and now - self._quiet_since >= _QUIET_SECONDS:
            self._show(_describe(search))

    def make_way(self, text: str) -> None:
        """Step aside for output that is about to be printed."""
        if self._shares_screen:
            self.clear()
            self._quiet_since = perf_counter() if text.endswith("\n") else float("inf")

    def clear(self) -> None:
        if self._line is not None:
            self._line.stop()
            self._line = None

    def _show(self, text: str) -> None:
        if self._line is None:
            from rich.console import Console
            from rich.live import Live

            console = Console(stderr=True, markup=False, highlight=False)
            self._line = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )
            self._line.start()
        self._line.update(text, refresh=True)


def _describe(search: Enumeration) -> str:
    stats = search.limits.stats()
    if search.limits.tabled:
        return f"{stats.seconds:.0f} s, building tables, {search.limits.tabled:,} entries"
    best = search.best_so_far()
    found = f"{search.seen():,} found" if best is None else f"best so far {inline(best.objective)}"
    return f"{stats.seconds:.0f} s, {stats.nodes:,} nodes, {found}"
