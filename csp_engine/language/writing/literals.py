"""Values, spelled so that they read back the same."""

from __future__ import annotations

import unicodedata
from typing import Final, final

from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.rationals import is_fraction
from csp_engine.model.values import Item, Occupant

_ESCAPES: Final = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\", '"': '\\"'}
_KEYWORDS: Final = frozenset(
    "if then else not true false none in is at of for and or xor iff implies bool".split()  # noqa: SIM905
)


def escaped(text: str) -> str:
    """What goes between double quotes."""
    is_stable = unicodedata.is_normalized("NFC", text)  # a file is normalised as it is read
    if is_stable and text.isprintable():
        return text.replace("\\", "\\\\").replace('"', '\\"')
    return "".join([_character(character, is_stable) for character in text])


def _character(character: str, is_stable: bool) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isprintable() and (is_stable or character.isascii()):
        return character
    units = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(["\\u" + units[at : at + 4] for at in range(0, len(units), 4)])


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
class Speller:
    def __init__(self, symbols: dict[str, object], taken: set[str]) -> None:
        self.symbols = symbols
        self.taken = taken  # the names that a bare word could be mistaken for
        self.arrays: dict[object, str] = {}  # the written name of each declaration, by its span

    def word(self, text: str) -> str:
        return text if is_word(text) and text not in self.taken else quoted(text)

    def spell(self, value: object) -> str | None:
        """An operand that needs no parentheses, or None for a value that has no literal."""
        if value is None or isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, str):
            return self.word(value) if self.symbols.get(value) == value else quoted(value)
        if isinstance(value, int) or is_fraction(value):
            return str(value) if str(value).isdigit() else f"({value})"
        if isinstance(value, Item):
            return None if isinstance(value, Occupant) else self._item(value)
        if isinstance(value, Expr):
            return self._unknown(value) if isinstance(value, Unknown) else None
        if isinstance(value, range):
            return f"({value.start}..{value.stop - 1})"
        if isinstance(value, dict):
            return self._map(value)
        parts = self._each(list(value)) if isinstance(value, (list, tuple)) else None
        if parts is None:
            return None
        return tuple_of(parts) if isinstance(value, tuple) else f"[{', '.join(parts)}]"

    def _each(self, values: list[object]) -> list[str] | None:
        parts: list[str] = []
        for value in values:
            part = self.spell(value)
            if part is None:
                return None
            parts.append(part)
        return parts

    def _map(self, value: dict[object, object]) -> str | None:
        keys, entries = self._each(list(value)), self._each(list(value.values()))
        if keys is None or entries is None:
            return None
        return "{" + ", ".join([f"{key}: {entries[at]}" for at, key in enumerate(keys)]) + "}"

    def _item(self, item: Item) -> str | None:
        name = item.value
        if isinstance(name, str) and self.symbols.get(name) is item:
            return self.word(name)
        return f"{item.category}[{self.spell(name)}]" if str(item.category).isidentifier() else None

    def _unknown(self, unknown: Unknown) -> str | None:
        name, index = self.arrays.get(unknown.span), self._each(list(unknown.index))
        if name is None or index is None:
            return None
        return f"{name}[{', '.join(index)}]" if index else name
