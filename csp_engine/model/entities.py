"""A logic grid as it was declared."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Final

from mypy_extensions import mypyc_attr

from csp_engine.model.expressions import Unknown
from csp_engine.model.source import Span
from csp_engine.model.values import Item

ORDERED: Final = "ordered"
SPARE: Final = "spare"
SHARED: Final = "shared"
MARKS: Final = (ORDERED, SPARE, SHARED)

ValuesLeft = Callable[[Unknown], Collection[object]]


@mypyc_attr(serializable=True)
class Entities:
    """The items of the `order` category are the rows. Each other item's row is an unknown.

    In a shared category it is the other way round: each row `picks` an item, by its place from 1.
    """

    def __init__(
        self, order: str, marks: dict[str, str], circular: bool, span: Span | None
    ) -> None:
        self.categories: dict[str, list[Item]] = {}
        self.order = order
        self.marks = marks  # by category
        self.circular = circular
        self.span = span
        self.picks: dict[str, list[Unknown]] = {}
        self.size = 0  # the number of rows

    @property
    def rows(self) -> list[Item]:
        return self.categories[self.order]

    def possible_rows(self, category: str, left: ValuesLeft) -> list[tuple[set[int], set[int]]]:
        """For each of its items: the rows that may have it, and those that are sure to."""
        found: list[tuple[set[int], set[int]]] = [(set(), set()) for _ in self.categories[category]]
        if category in self.picks:
            for row, pick in enumerate(self.picks[category], 1):
                for place in _integers(left(pick)):
                    for rows in found[place - 1][: 2 if len(left(pick)) == 1 else 1]:
                        rows.add(row)
            return found
        for place, item in enumerate(self.categories[category]):
            slots = left(item.slot) if isinstance(item.slot, Unknown) else [item.slot]
            for rows in found[place][: 2 if len(slots) == 1 else 1]:
                rows.update([slot for slot in _integers(slots) if slot])
        return found

    def table(self, value_of: Callable[[Unknown], object]) -> list[dict[str, object]]:
        """Each row's item of each category, or None where `value_of` leaves that open."""
        rows: list[dict[str, object]] = [dict.fromkeys(self.categories) for _ in range(self.size)]
        for category, items in self.categories.items():
            for row, pick in enumerate(self.picks.get(category, [])):
                place = value_of(pick)
                if isinstance(place, int):
                    rows[row][category] = items[place - 1].value
            for item in items:
                slot = value_of(item.slot) if isinstance(item.slot, Unknown) else item.slot
                if isinstance(slot, int) and slot:
                    rows[slot - 1][category] = item.value
        return rows


def _integers(values: Collection[object]) -> list[int]:
    return [value for value in values if isinstance(value, int)]
