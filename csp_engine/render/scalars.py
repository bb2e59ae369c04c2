"""Users' text, written harmlessly."""

from __future__ import annotations

import unicodedata

from csp_engine.model.printing import show

# Controls, line separators and lone surrogates; and the marks that reorder the text around them.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Zl", "Zp", "Cs"})
_REORDERING = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def inline(value: object) -> str:
    """A value on one line, spelt as in the language."""
    return harmless(show(value))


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
