"""Values, spelled so that they read back the same."""

from __future__ import annotations

import unicodedata
from typing import Final, final

from csp_engine.model.expressions import Unknown
from csp_engine.model.printing import Printer, escaped
from csp_engine.model.rationals import is_fraction
from csp_engine.model.values import Item, Occupant

_LONGEST_DECIMAL: Final = 30
_KEYWORDS: Final = frozenset(
    "if then else not true false none in is at of for and or xor iff implies bool".split()  # noqa: SIM905
)


def quoted(text: str) -> str:
    """A string; a picture keeps its lines."""
    flat = text.replace("\n", "")
    return (
        f'"""{text}"""' if text.count("\n") > 1 and escaped(flat) == flat else f'"{escaped(text)}"'
    )


def label_text(text: str) -> str:
    return escaped(text).replace("{", "{{").replace("}", "}}")


def is_word(text: str) -> bool:
    return text.isidentifier() and text not in _KEYWORDS and unicodedata.is_normalized("NFKC", text)


def tuple_of(parts: list[str]) -> str:
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"


@final
class Speller(Printer):
    def __init__(self, symbols: dict[str, object], taken: set[str]) -> None:
        self.symbols = symbols
        self.taken = taken  # the names that a bare word could be mistaken for
        self.arrays: dict[object, str] = {}  # the written name of each declaration, by its span
        self.has_literal = True  # for all of the value at hand, so far

    def word(self, text: str) -> str:
        return text if is_word(text) and text not in self.taken else quoted(text)

    def spell(self, value: object) -> str | None:
        """An operand that needs no parentheses, or None for a value that has no literal."""
        self.has_literal = True
        text = self.text(value)
        return text if self.has_literal else None

    def tuple_of(self, texts: list[str]) -> str:
        return tuple_of(texts)

    def atom(self, value: object) -> str:
        if value is None or isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, str):
            return self.word(value) if self.symbols.get(value) == value else quoted(value)
        if isinstance(value, int) or is_fraction(value):
            text = super().atom(value) if len(str(value)) < _LONGEST_DECIMAL else str(value)
            return f"({text})" if "/" in text or "-" in text else text
        if isinstance(value, range):
            return f"({value.start}..{value.stop - 1})"
        if isinstance(value, Item) and not isinstance(value, Occupant):
            if isinstance(value.value, str) and self.symbols.get(value.value) is value:
                return self.word(value.value)
            if str(value.category).isidentifier():
                return f"{value.category}[{self.text(value.value)}]"
        if isinstance(value, Unknown) and value.span in self.arrays:
            name = self.arrays[value.span]
            return f"{name}[{self.listed(list(value.index))}]" if value.index else name
        self.has_literal = False
        return ""
