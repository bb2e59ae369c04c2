"""Times of day, which are symbols such as `9:15`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final

_CLOCK: Final = r"(\d\d?)(?:[:.]([0-5]\d))? ?(?:([ap])\.? ?m\.?)?"
_NAMED_TIMES: Final = {"midnight": 0, "noon": 720, "midday": 720}


def minutes_in(text: str) -> int | None:
    """After midnight, or None if it is no time."""
    words = text.strip().lower()
    found = re.fullmatch(_CLOCK, words)
    if found is None or not (found[2] or found[3]):
        return _NAMED_TIMES.get(words)
    hours, past = int(found[1]), int(found[2] or "0")
    if found[3]:
        return 60 * (hours % 12 + 12 * (found[3] == "p")) + past if 1 <= hours <= 12 else None
    return 60 * hours + past if 60 * hours + past <= 24 * 60 else None


def by_the_clock(symbols: Iterable[object]) -> list[object] | None:
    """The symbols from earliest to latest, if each is a different time."""
    times: dict[int, object] = {}
    for symbol in symbols:
        minutes = minutes_in(symbol) if isinstance(symbol, str) and symbol[:1].isdigit() else None
        if minutes is None or minutes in times:
            return None
        times[minutes] = symbol
    return [times[minutes] for minutes in sorted(times)]
