"""Pattern databases of growing sizes, kept for the next search that has the same moves and goal."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.deadline import MemoryLimitError
from csp_engine.statespace.errors import TooIntricateError
from csp_engine.statespace.escalating.databases import Database, LowerBound, built
from csp_engine.statespace.escalating.patterns import Anatomy, Pattern
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.meter import Meter

MOST_FAMILIES: Final = 2  # more would cost more to look up than they save


@final
class Shelf:
    def __init__(self, anatomy: Anatomy, layout: Layout, memory: int, sizes: list[int]) -> None:
        self.anatomy = anatomy
        self.layout = layout
        self.key: object = None
        self.bound: LowerBound | None = None
        self.families: list[list[Database]] = []  # each from one plan
        self.begun: list[Database] = []  # of the next plan
        self.searched = 0  # states, since it last tried to grow
        self.plans: list[list[Pattern]] = []
        room, last = memory // 2, 0
        for step, size in enumerate(sizes):
            earlier = self.plans[-1] if self.plans and size == sizes[step - 1] else []
            plan = anatomy.patterns(size, room, earlier)
            is_new = all(_owners(plan) != _owners(other) for other in self.plans)
            if is_new and 2 * _entries(plan) > last:
                self.plans.append(plan)
                last = _entries(plan)
                room -= last

    def bytes_held(self) -> int:
        return sum(
            [len(each.entries) for family in [*self.families, self.begun] for each in family]
        )

    def next_entries(self) -> int:
        return _entries(self.plans[0])

    def grow(self, meter: Meter) -> None:
        """Carry out the next plan. If time runs out, the databases that are whole are kept."""
        held, self.searched = meter.held, 0
        try:
            for pattern in self.plans[0][len(self.begun) :]:
                self.begun.append(built(self.anatomy, pattern, self.layout, meter))
            self.families = [*self.families, self.begun][-MOST_FAMILIES:]
            self.bound = LowerBound(self.anatomy, self.families)
            del self.plans[0]
        except (MemoryLimitError, TooIntricateError):
            self.plans.clear()
        finally:
            meter.tabled = 0
        self.begun, meter.held = [], held


_LAST: Final[dict[object, Shelf]] = {}


def shelf_for(anatomy: Anatomy, layout: Layout, memory: int, sizes: list[int]) -> Shelf:
    """The last one, if nothing that its databases depend on has changed."""
    key = (
        tuple([(operator.identity(), operator.cost) for operator in anatomy.backward]),
        tuple([(slot, tuple(codes)) for slot, codes in anatomy.goal.items()]),
        tuple([(tuple(part.digits), part.copies) for part in anatomy.shared + anatomy.parts]),
        (tuple(anatomy.sizes), memory, tuple(sizes)),
    )
    # It is off the shelf while in use, so that no two threads grow one.
    shelf = _LAST.pop(key, None) or Shelf(anatomy, layout, memory, sizes)
    _LAST.clear()
    shelf.key = key
    return shelf


def put_back(shelf: Shelf) -> None:
    _LAST[shelf.key] = shelf


def _entries(plan: list[Pattern]) -> int:
    return sum([pattern.size for pattern in plan])


def _owners(plan: list[Pattern]) -> set[object]:
    return {(pattern.owned, pattern.is_summed and len(plan) > 1) for pattern in plan}
