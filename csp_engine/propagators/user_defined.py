"""A propagator that calls plain Python, which cannot subclass compiled code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.propagator import ANY_CHANGE, SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CELL, ENTRY, Store

EFFORT_OF_A_CALL: Final = 500


@final
class UserPropagator(Propagator):
    """Calls `prune`, which gives False for a dead end. Without `cite`, the reason is its scope."""

    def __init__(
        self,
        xs: list[int],
        prune: Callable[[Store], bool],
        cite: Callable[[Reason], None] | None = None,
    ) -> None:
        super().__init__(SLOW)
        self.prune = prune
        self.cite = cite
        for x in xs:
            self.watch(x, ANY_CHANGE)
        self.effort *= EFFORT_OF_A_CALL

    def propagate(self, store: Store) -> bool:
        top = store.top
        if self.prune(store):
            return True
        return False if _has_emptied(store, top) else self.refute(store, 0)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        if self.cite is None:
            super().explain_refutation(why, note)
        else:
            self.cite(why)


def _has_emptied(store: Store, top: i64) -> bool:
    """Whether the last narrowing since `top` failed. The analysis starts from that entry."""
    if store.top == top:
        return False
    cell = store.trail[store.top - ENTRY + CELL]
    return store.lo(cell) > store.hi(cell) if store.is_wide(cell) else store.state[cell] == 0
