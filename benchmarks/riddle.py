"""Einstein's riddle as data, for the peers to model."""

from __future__ import annotations

from collections.abc import Mapping

CATEGORIES = (
    ("Brit", "Swede", "Dane", "Norwegian", "German"),
    ("red", "green", "white", "yellow", "blue"),
    ("tea", "coffee", "milk", "beer", "water"),
    ("Pall Mall", "Dunhill", "Blends", "BlueMaster", "Prince"),
    ("dog", "bird", "cat", "horse", "fish"),
)
SAME = (
    ("Brit", "red"),
    ("Swede", "dog"),
    ("Dane", "tea"),
    ("green", "coffee"),
    ("Pall Mall", "bird"),
    ("yellow", "Dunhill"),
    ("BlueMaster", "beer"),
    ("German", "Prince"),
)
NEXT_TO = (("Blends", "cat"), ("horse", "Dunhill"), ("Norwegian", "blue"), ("Blends", "water"))
LEFT_OF = ("green", "white")
FIXED: Mapping[str, int] = {"milk": 3, "Norwegian": 1}


def fish_keeper(house: Mapping[str, int]) -> str:
    return next(owner for owner in CATEGORIES[0] if house[owner] == house["fish"])
