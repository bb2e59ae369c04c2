"""The two classes through which plain Python takes part, as it cannot subclass compiled code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, Protocol, final

from mypy_extensions import i64

from csp_engine.constraints.base import Builder, ConstraintType, Lit
from csp_engine.kernel.propagator import ANY_CHANGE, SLOW, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CELL, ENTRY, Store
from csp_engine.model.expressions import Call

EFFORT_OF_A_CALL: Final = 500


class Definition(Protocol):
    """A constraint type written in plain Python."""

    def build(self, arguments: list[object]) -> object: ...

    def holds(self, values: list[object], data: object) -> bool: ...

    def post(self, builder: Builder, call: Call, truth: bool, guard: Lit) -> None: ...


@final
class BridgedType(ConstraintType):
    def __init__(self, name: str, definition: Definition) -> None:
        super().__init__(name)
        self.definition = definition

    def build(self, arguments: list[object]) -> object:
        return self.definition.build(arguments)

    def holds(self, values: list[object], data: object) -> bool:
        return self.definition.holds(values, data)


@final
class Bridge(Propagator):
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
