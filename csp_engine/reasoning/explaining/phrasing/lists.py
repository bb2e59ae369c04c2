"""Lists and sets of values, as people write them."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.model.printing import show

_SHORTEST_RUN: Final = 4
_CELL: Final = re.compile(r"r(\d+)c(\d+)")
_OPENING: Final = re.compile(r"(the|an?|no|there|row|column|in|as|by|only|what|now|two|given|we) ")


def listed(texts: list[str], word: str) -> str:
    if len(texts) < 2:
        return "".join(texts)
    comma = "," if any(f" {word} " in text or " or " in text for text in texts[:-1]) else ""
    return f"{', '.join(texts[:-1])}{comma} {word} {texts[-1]}"


def sentence(text: str) -> str:
    """An author's name at its start keeps its case."""
    return f"{text[0].upper() + text[1:] if _OPENING.match(text) else text}."


def value_runs(values: list[object]) -> list[str]:
    """The values, with a long run of integers as its ends."""
    links = [
        type(a) is int and b == a + 1
        for a, b in zip(values, values[1:], strict=False)  # noqa: RUF007
    ]
    return _runs([show(value) for value in values], links)


def cell_runs(names: list[str]) -> list[str]:
    """The names, with a long run of cells along a row or a column as its ends."""
    for down in (0, 1):
        found = [_CELL.fullmatch(name) for name in names]
        places = [None if each is None else (int(each[1]), int(each[2])) for each in found]
        links = [
            place is not None and places[at + 1] == (place[0] + down, place[1] + 1 - down)
            for at, place in enumerate(places[:-1])
        ]
        names = _runs(names, links)
    return names


def _runs(texts: list[str], links: list[bool]) -> list[str]:
    runs: list[str] = []
    start = 0
    for end in range(1, len(texts) + 1):
        if end == len(texts) or not links[end - 1]:
            is_long = end - start >= _SHORTEST_RUN
            runs += [f"{texts[start]} to {texts[end - 1]}"] if is_long else texts[start:end]
            start = end
    return runs
