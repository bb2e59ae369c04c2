"""The errors of bad input and of grounding.

This module is never compiled: a compiled subclass of `PuzzleError` crashes the garbage collector.
"""

from __future__ import annotations

import unicodedata

from csp_engine.model.source import Span

_SHOWN_WIDTH = 120


class PuzzleError(Exception):
    """Bad input: its cause, its position if it has one, and a likely mend."""

    def __init__(self, message: str, span: Span | None = None, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.hint = hint

    def locate(self, span: Span) -> PuzzleError:
        """Gives the error this position, unless it has a more exact one."""
        if self.span is None:
            self.span = span
        return self

    @property
    def file(self) -> str | None:
        return self.span.source.name if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def __str__(self) -> str:
        return describe(self.message, self.span, self.hint)


class UndefinedError(PuzzleError):
    """An operation with no result for these values, such as a division by zero.

    With constants alone it is a mistake like any other. In a move it only rules the move out.
    """


class TooLargeError(PuzzleError):
    """Some value of an expression does not fit in a machine word."""


class TooManyWorldsError(PuzzleError):
    """`knows` would have to look at more worlds than the limit."""


class ReadsStateError(PuzzleError):
    """The state was read where there is none."""


class NotKnownError(Exception):
    """Grounding cannot go on exactly. It might, if one of the `suspects` were a constant."""

    def __init__(self, suspects: list[object]) -> None:
        super().__init__()
        self.suspects = suspects


def misplaced(query: str) -> PuzzleError:
    """The error for `must`, `knows` or their like where it has no meaning."""
    if query.startswith("knows"):
        hint = "a clue is what is said aloud; to name it, use `define`, not `let`"
        return PuzzleError(f"`{query}` stands only in a clue or an `ask`", None, hint)
    hint = "it is about all the solutions, so it cannot decide them"
    return PuzzleError(f"`{query}` stands only in an `ask`", None, hint)


def describe(message: str, span: Span | None, hint: str | None = None) -> str:
    """`file:line:column: message`, the line, a caret and the hint."""
    lines = [message]
    if span is not None:
        lines = [f"{span.source.name}:{span.line}:{span.column}: {message}", *_excerpt(span)]
    if hint:
        lines.append(f"  {hint}")
    return "\n".join(lines)


def _excerpt(span: Span) -> list[str]:
    line = span.whole_line
    skipped = max(0, span.column - 1 - _SHOWN_WIDTH * 2 // 3) if len(line) > _SHOWN_WIDTH else 0
    shown = "".join(c if c.isprintable() else " " for c in line[skipped : skipped + _SHOWN_WIDTH])
    offset = span.column - 1 - skipped
    marked = shown[offset : offset + span.end - span.start]
    return [f"  {shown}", "  " + " " * _width(shown[:offset]) + "^" * max(1, _width(marked))]


def _width(text: str) -> int:
    """Terminal columns, so that the caret stands under Chinese text too."""
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def did_you_mean(word: str, choices: list[str]) -> str | None:
    """A hint that names the closest of the choices, if any is close."""
    import difflib

    same_letters = [choice for choice in choices if choice.casefold() == word.casefold()]
    close = same_letters or difflib.get_close_matches(word, choices, n=1)
    return f"did you mean `{close[0]}`?" if close else None


class WorkerError(PuzzleError):
    """The workers cannot be reached, cannot be sent the work, or die of it."""
