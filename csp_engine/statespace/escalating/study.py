"""All that can be learned from the rules before any table is built."""

from __future__ import annotations

from contextlib import suppress
from typing import final

from csp_engine.model.errors import PuzzleError
from csp_engine.statespace.compiling import MAX_TABLE
from csp_engine.statespace.errors import RescaleError, TooIntricateError
from csp_engine.statespace.escalating.operators import Operator, reversed_operators
from csp_engine.statespace.escalating.pages import Pages, Sample
from csp_engine.statespace.escalating.patterns import Anatomy
from csp_engine.statespace.escalating.reduced import ReducedSpace
from csp_engine.statespace.escalating.symmetry import Interchange, symmetries_of
from csp_engine.statespace.escalating.tabled import TabledSpace
from csp_engine.statespace.escalating.tabulating import operators_of, with_implied_tests
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.packed import PackedSpace
from csp_engine.statespace.space import Space


def can_study(packed: PackedSpace) -> bool:
    return 0 < max(list(packed.layout.sizes), default=0) <= MAX_TABLE


@final
class Study:
    """It tries states that no search may reach, so a mistake or an odd cost only ends a try."""

    def __init__(self, packed: PackedSpace, meter: Meter) -> None:
        layout = packed.layout
        sizes = [int(size) for size in layout.sizes]
        start = [int(layout.code(packed.start, 0, slot)) for slot in range(len(sizes))]
        self.sample = Sample(packed, layout, meter)
        symmetries: list[Interchange] = []
        with suppress(PuzzleError):
            symmetries = symmetries_of(packed, self.sample.slowest_first)
        forward: list[Operator] = []
        backward: list[Operator] = []
        is_exact = False
        with suppress(TooIntricateError, PuzzleError, RescaleError):
            forward, is_exact = operators_of(packed, True), True
        if not is_exact:
            with suppress(TooIntricateError, PuzzleError, RescaleError):
                forward = operators_of(packed, False)
        # What holds of the start need not hold of the state that stands for it.
        if not symmetries:
            forward = with_implied_tests(forward, start)
        renamed = {fact for symmetry in symmetries for fact in symmetry.renames}
        with suppress(TooIntricateError):
            backward = reversed_operators(forward, sizes)
        self.anatomy = Anatomy(packed, start, backward, renamed) if backward else None
        edges: Space = TabledSpace(packed, forward, backward) if is_exact else packed
        self.space = ReducedSpace(packed, edges, symmetries)
        self.is_dense = edges.is_reversible and self.pages(meter).are_dense(self.sample, layout)
        self.is_quicker = is_exact or bool(symmetries) or self.is_dense

    def pages(self, meter: Meter) -> Pages:
        return Pages(self.space, self.space.packed.layout, self.sample, meter)
