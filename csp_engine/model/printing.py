"""The one printer of values: as labels and messages show them, and as a base for other forms."""

from __future__ import annotations

import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import Final

from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.limits import check_length
from csp_engine.model.values import Array, Item, Sentence, check_size

_QUOTED_LENGTH: Final = 60
_ESCAPES: Final = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\", '"': '\\"'}


def quote(value: object) -> str:
    """A value in backquotes, cut short if it is long."""
    shown = show(value)
    return f"`{shown}`" if len(shown) <= _QUOTED_LENGTH else f"`{shown[:_QUOTED_LENGTH]}...`"


def show(value: object) -> str:
    """A value as a label prints it."""
    check_size(value)
    return _PLAIN.text(value)


def interpolate(texts: list[str], values: list[object]) -> str:
    """The texts, with a value shown between each two."""
    pieces = [texts[0]]
    size = 0
    for place, value in enumerate(values):
        shown = show(value)
        size += len(shown)
        check_length(size)
        pieces += [shown, texts[place + 1]]
    return "".join(pieces)


class Printer:
    """Brackets and commas are the same in every form. A subclass says how the rest is written."""

    def text(self, value: object) -> str:
        if isinstance(value, dict):
            pairs = [f"{self.text(key)}: {self.text(entry)}" for key, entry in value.items()]
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, tuple):
            return self.tuple_of([self.text(part) for part in value])
        return f"[{self.listed(value)}]" if isinstance(value, list) else self.atom(value)

    def listed(self, values: list[object]) -> str:
        return ", ".join([self.text(value) for value in values])

    def tuple_of(self, texts: list[str]) -> str:
        return f"({', '.join(texts)})"

    def atom(self, value: object) -> str:
        if isinstance(value, str):
            return value
        if value is None or isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, int):
            return _digits(value)
        if isinstance(value, Item):
            return self.text(value.value)
        if isinstance(value, Unknown):
            return f"{value.name}[{self.listed(list(value.index))}]" if value.index else value.name
        if isinstance(value, Expr):
            return value.span.text if value.span is not None else "?"
        if isinstance(value, range):
            return f"{_digits(value.start)}..{_digits(value.stop - 1)}"
        if isinstance(value, Sentence):
            return interpolate(value.texts, value.holes)
        if isinstance(value, Array):
            return self.text(value.entries)
        return _fraction(value) if isinstance(value, Fraction) else repr(value)


_PLAIN: Final = Printer()


def _digits(whole: int) -> str:
    # `str` refuses integers of more than 4,300 digits.
    return str(whole) if -(10**9) < whole < 10**9 else str(Decimal(whole))


def _fraction(value: Fraction) -> str:
    """A finite decimal where there is one, else `a/b`."""
    places = value.denominator.bit_length()
    scaled, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
    if rest:
        return f"{_digits(value.numerator)}/{_digits(value.denominator)}"
    digits = _digits(scaled).rjust(places + 1, "0")
    sign = "-" if value < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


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
