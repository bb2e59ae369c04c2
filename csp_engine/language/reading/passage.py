"""Text to parse, and where in its source it lies."""

from __future__ import annotations

from typing import final

from csp_engine.model.source import Source, Span


@final
class Passage:
    """A whole file, a hole in a label, or a YAML scalar.

    A scalar with escapes or folded lines differs from its source; `places` then gives the source
    position of each character, and of the end.
    """

    def __init__(
        self, source: Source, text: str, offset: int = 0, places: list[int] | None = None
    ) -> None:
        self.source = source
        self.text = text
        self.offset = offset
        self.places = places

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` lies in the source."""
        places = self.places
        if places is None:
            return Span(self.source, self.offset + start, self.offset + end)
        first = places[self.offset + start]
        return Span(self.source, first, places[self.offset + end - 1] + 1 if end > start else first)

    def part(self, start: int, end: int) -> Passage:
        """The passage `text[start:end]`."""
        return Passage(self.source, self.text[start:end], self.offset + start, self.places)
