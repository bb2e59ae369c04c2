"""An editor's text as the engine reads it, and places in the one as places in the other."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from csp_engine.language.reading.decoding import tidy
from csp_engine.loading.drafts import Draft


class Document:
    """An offset counts the characters of `draft.text`, which is tidied, and so may be shorter."""

    def __init__(self, path: str, text: str, codec: PositionCodec) -> None:
        self._codec = codec
        self._typed = re.split(r"\r\n?|\n", text)
        self._tidied = [tidy(line) for line in self._typed]
        self._starts = list(accumulate((len(line) + 1 for line in self._tidied), initial=0))[:-1]
        self.draft = Draft.of_file(path, "\n".join(self._tidied))
        self._engine_starts = [0, *(end.end() for end in re.finditer("\n", self.draft.text))]

    def offset(self, position: Position) -> int:
        line = min(position.line, len(self._typed) - 1)
        typed, units = self._typed[line], self._codec.client_num_units
        column = bisect_left(range(len(typed)), position.character, key=lambda k: units(typed[:k]))
        return self._starts[line] + len(tidy(typed[:column]))

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        typed, column = self._typed[line], offset - self._starts[line]
        if typed != self._tidied[line]:
            column = bisect_right(range(len(typed) + 1), column, key=lambda k: len(tidy(typed[:k])))
            column -= 1
        return Position(line, self._codec.client_num_units(typed[:column]))

    def range(self, line: int, column: int | None = None, length: int = 0) -> Range:
        """As the engine counts, from 1. Without a column it is the line, less its indentation."""
        text, start = self.draft.text, self._engine_starts[min(line, len(self._engine_starts)) - 1]
        whole = text[start : None if (end := text.find("\n", start)) < 0 else end]
        if column is None:
            first, last = len(whole) - len(whole.lstrip()), len(whole)
        else:
            first, last = min(column - 1, len(whole)), min(column - 1 + max(length, 1), len(whole))
        return Range(self.position(start + first), self.position(start + last))
