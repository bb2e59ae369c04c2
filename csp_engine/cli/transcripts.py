"""Output that a worker cannot make itself, noted down for the command to make in its turn."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Final

from csp_engine.render.style import Style

_MOST_CHARACTERS: Final = 1_000_000


class TooLongError(Exception):
    """An instance has more output than a transcript may hold."""


class Transcript:
    """Each event is the name of an action, and its texts. `style` suits the command's terminal."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.events: list[tuple[str, tuple[str, ...]]] = []
        self.identity: dict[str, object] = {}
        self.size = 0


CURRENT: Final[ContextVar[Transcript | None]] = ContextVar("transcript", default=None)


def in_turn(action: Callable[..., Any], *texts: str) -> None:
    """Do it now or, on a worker, note it down."""
    transcript = CURRENT.get()
    if transcript is None:
        action(*texts)
        return
    transcript.events.append((action.__name__, texts))
    transcript.size += sum(map(len, texts))
    if transcript.size > _MOST_CHARACTERS:
        raise TooLongError
