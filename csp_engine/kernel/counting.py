"""Counting without visiting, by independent parts and a cache (Sang et al., 2004)."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.bits import size
from csp_engine.kernel.components import Component, Decomposer
from csp_engine.kernel.network import FAILED, OUT_OF_FUEL, Network
from csp_engine.kernel.store import ASSUMED, CONSTANT, at_most, opposite, opposite_cell
from csp_engine.kernel.variables import Variables


@final
class Branching:
    """A component's count is the sum over two branches, each the product of its parts' counts."""

    def __init__(self, component: Component, key: object, cell: i64, payload: i64) -> None:
        self.component = component
        self.key = key
        self.cell = cell
        self.payload = payload
        self.is_shown = True  # else it counts as 1 if it has any solution
        self.is_last = False
        self.total = 0
        self.product = 1
        self.parts: list[Component] | None = None  # still to count; None until propagation ends


@final
class PartCounter:
    """Decides the variables in their order, so that a row or a grid is swept with a short front.

    The network's root must be at its fixpoint, and it must have no implied constraints.
    """

    def __init__(self, network: Network, variables: Variables) -> None:
        self.network = network
        self.store = network.store
        self.is_shown = variables.is_shown
        self.decomposer = Decomposer(network)
        self.cache: dict[object, int] = {}
        self.cached_words = 0
        self.most_words = 0  # the caller's to set; a cache that passes it is emptied
        self.stack = [Branching(self.decomposer.whole(), None, CONSTANT, 1)]
        self.stack[0].is_last = True
        self.largest = 0  # of the counts so far
        self.total: int | None = None

    def advance(self) -> bool:
        """False if the fuel ran out before the `total` was known; it can then be resumed."""
        while self.total is None:
            if self.network.fuel <= 0:
                return False
            top = self.stack[-1]
            parts = top.parts
            if parts is None:
                ending = self.network.propagate()
                if ending == FAILED:
                    top.product, top.parts = 0, []
                elif ending != OUT_OF_FUEL:
                    top.parts = self.decomposer.split(top.component)
            elif parts and top.product:
                self._enter(top, parts.pop())
            else:
                self._leave(top)
        return True

    def _enter(self, top: Branching, part: Component) -> None:
        store, x = self.store, part.xs[0]
        if not len(part.constraints):
            if self.is_shown[x]:
                is_wide = store.is_wide(x)
                top.product *= int(
                    store.hi(x) - store.lo(x) + 1 if is_wide else size(store.state[x])
                )
            return
        key = tuple(part.key)
        part.key = []
        self.network.fuel -= 4 * len(key)
        known = self.cache.get(key)
        if known is not None:
            top.product *= known
            return
        for x in part.xs:
            if self.is_shown[x]:
                break
        x = x if self.is_shown[x] else part.xs[0]
        low, high = store.bounds(x)
        state = store.state[x]
        payload = at_most(low + ((high - low) >> 1)) if state < 0 else state & -state
        branching = Branching(part, key, x, payload)
        branching.is_shown = self.is_shown[x] != 0
        self.stack.append(branching)
        self._decide(x, payload)

    def _decide(self, cell: i64, payload: i64) -> None:
        self.store.open_level()
        self.store.cause = ASSUMED
        self.store.impose(cell, payload, 0)

    def _leave(self, top: Branching) -> None:
        top.total += top.product
        self.largest = max(self.largest, top.total)
        key = top.key
        if not isinstance(key, tuple):
            self.total = top.total
            return
        self.network.undo_to(self.store.level - 1)
        if not top.is_last and (top.is_shown or not top.total):
            top.is_last, top.product, top.parts = True, 1, None
            self._decide(opposite_cell(top.cell, top.payload), opposite(top.payload))
            return
        self.cached_words += len(key)
        if self.cached_words > self.most_words:
            self.cache, self.cached_words = {}, 0
        self.cache[key] = top.total
        self.stack.pop()
        self.stack[-1].product *= top.total
