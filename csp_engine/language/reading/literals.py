"""The values of numbers and strings."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.language.reading.limits import MAX_DIGITS
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Span

_ESCAPES: Final = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'"}


def number(text: str, span: Span | None) -> object:
    """The exact value of a numeral: an `int` if it is whole, else a `Fraction`."""
    if len(text) <= MAX_DIGITS:
        if text.isdigit():
            return int(text)
        exponent = text.lower().partition("e")[2]
        if len(text) + abs(int(exponent or "0")) <= MAX_DIGITS:
            from fractions import Fraction

            value = Fraction(text)
            return value.numerator if value.denominator == 1 else value
    raise PuzzleError(f"this number is longer than the limit of {MAX_DIGITS:,} digits", span)


def quote_length(string: str) -> int:
    """How many quotes open a string: 1 or 3."""
    return 3 if len(string) >= 6 and string[1] == string[0] else 1


def string_value(string: str) -> str:
    """The text of a quoted string. Triple quotes hold pictures, so they keep their backslashes."""
    if string[0].isdigit():
        return string  # a time
    return string[3:-3] if quote_length(string) == 3 else unescape(string[1:-1])


def unescape(text: str) -> str:
    """Replace the usual escapes; any other backslash stays."""
    if "\\" not in text:
        return text
    text = re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _escaped, text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _escaped(match: re.Match[str]) -> str:
    code = match.group(1)
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, match.group())
