"""Numbers and users' text, written exactly and harmlessly."""

from __future__ import annotations

import unicodedata
from decimal import Context, Decimal, Inexact
from fractions import Fraction

# Controls, line separators and lone surrogates; and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Zl", "Zp", "Cs"})
_REORDERING = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def inline(value: object) -> str:
    """A value on one line, spelt as in the language."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, Fraction)):
        return number(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        entries = ", ".join([inline(entry) for entry in value])
        return f"[{entries}]" if isinstance(value, list) else f"({entries})"
    return harmless(str(value))


def number(value: int | Fraction) -> str:
    """An integer or a finite decimal in full, and any other fraction as `8/3`."""
    if isinstance(value, int) and value.bit_length() < 64:
        return str(value)
    # Through Decimal, as `str` refuses integers of thousands of digits.
    top, bottom = Decimal(value.numerator), Decimal(value.denominator)
    digits = value.numerator.bit_length() + value.denominator.bit_length()
    try:
        return f"{Context(prec=digits, traps=[Inexact]).divide(top, bottom):f}"
    except Inexact:
        return f"{top:f}/{bottom:f}"


def harmless(text: str) -> str:
    """The text on one line, with whatever could steer a terminal written as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if _is_unsafe(c) else c for c in text)


def width(text: str) -> int:
    """How many terminal columns the text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _is_unsafe(character: str) -> bool:
    return (
        unicodedata.category(character) in _UNSAFE_CATEGORIES
        or unicodedata.bidirectional(character) in _REORDERING
    )
