"""The tokens of a FlatZinc text, an item at a time, so that they never fill the memory."""

from __future__ import annotations

import re
from typing import Final, final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Source, Span

_GAP: Final = r"\s*+(?:%[^\r\n]*+\s*+)*+"
_STRING: Final = r'"(?:[^"\\\n]|\\.)*+"?'  # one left open takes the rest of its line
_REST: Final = r"[A-Za-z0-9_]*+\w*+"  # a plain range is read three times as fast
_NUMBER: Final = r"-?[0-9]\w*+(?:\.[0-9]\w*+)?(?:(?<=[eE])[-+][0-9]++)?"
# A plain array of integers is one token, as tables can run to millions. It is also valid JSON.
_PLAIN: Final = r"-?(?:0|[1-9][0-9]{0,17})"
_INTEGERS: Final = rf"\[{_PLAIN}(?:, ?{_PLAIN}(?![0-9]))++\]"
_WORD: Final = rf"[,()]|[A-Za-z_]{_REST}|{_NUMBER}|{_INTEGERS}|::|\.\.|{_STRING}|\S"
_SKIP: Final = re.compile(_GAP)
_ITEM: Final = re.compile(rf'(?:[^;"%]++|{_STRING}|%[^\r\n]*+)*+;?')
_TOKEN: Final = re.compile(rf"({_WORD}){_GAP}")
END: Final = ""


@final
class Tokens:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.start = 0
        self.end = 0
        self.words: list[str] = [END]
        self.at = 0

    def next_item(self) -> bool:
        """Move on to the text up to the next `;`. False if there is none."""
        text = self.source.text
        self.start = _end_of(_SKIP, text, self.end)
        self.end = text.find(";", self.start) + 1
        is_plain = (
            text.find('"', self.start, self.end) < 0 and text.find("%", self.start, self.end) < 0
        )
        if not (self.end and is_plain):
            self.end = _end_of(_ITEM, text, self.start)
        self.words = _TOKEN.findall(text, self.start, self.end)
        self.words.append(END)
        self.at = 0
        return self.start < self.end

    def peek(self) -> str:
        return self.words[self.at]

    def take(self) -> str:
        word = self.words[self.at]
        if not word:
            raise self.expected("more")
        self.at += 1
        return word

    def accept(self, word: str) -> bool:
        if self.words[self.at] != word:
            return False
        self.at += 1
        return True

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise self.expected(f"`{word}`")

    def name(self) -> str:
        if not self.peek().isidentifier():
            raise self.expected("a name")
        return self.take()

    def offset(self, at: int) -> int:
        """Where in the text the item's token of this number starts."""
        offset = self.start
        for _ in range(at):
            offset = _end_of(_TOKEN, self.source.text, offset)
        return offset

    def offset_after(self, mark: str, word: str) -> int:
        """A quicker `offset`, for the word that follows the item's first such mark."""
        text = self.source.text
        return text.find(word, text.find(mark, self.start) + len(mark))

    def error(self, at: int, message: str, hint: str | None = None) -> PuzzleError:
        start = self.offset(at)
        return PuzzleError(message, Span(self.source, start, start + len(self.words[at])), hint)

    def expected(self, what: str) -> PuzzleError:
        found = f"`{self.peek()[:40]}`" if self.peek() else "the end of the file"
        return self.error(self.at, f"expected {what}, but found {found}")


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return start if found is None else found.end()
