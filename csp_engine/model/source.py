"""Places in a puzzle's text."""

from __future__ import annotations

from mypy_extensions import mypyc_attr


@mypyc_attr(serializable=True)
class Source:
    """A named text: a file, standard input, or a command-line expression."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self.warnings: dict[str, str] = {}  # from reading it, by what they are about


@mypyc_attr(serializable=True)
class Span:
    """The characters `start:end` of a source. Lines are counted only when someone asks."""

    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source = source
        self.start = start
        self.end = end

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def whole_line(self) -> str:
        """The line on which the span starts."""
        text = self.source.text
        end = text.find("\n", self.start)
        return text[self.start - self.column + 1 : end if end >= 0 else len(text)]
