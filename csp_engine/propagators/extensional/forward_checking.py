"""Pruning with nothing but a constraint's meaning: as a table if small, else by trying values."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import lowest, places_of, size
from csp_engine.kernel.literals import View, value_literals
from csp_engine.kernel.propagator import BOUNDS, FIXED, SLOW, Propagator
from csp_engine.kernel.store import CONSTANT, Store
from csp_engine.propagators.extensional.table import table_of
from csp_engine.propagators.user_defined import EFFORT_OF_A_CALL

MAX_TABULATED_ROWS: Final = 10_000
_MAX_TRIMMED: Final = 64  # values tried at each end of a wide domain in one run

Meaning = Callable[[list[object]], bool]


@final
class ForwardCheck(Propagator):
    """Waits until one variable is left open, and tries its values."""

    def __init__(
        self, store: Store, holds: Meaning, readers: list[OperandReader], truth: bool
    ) -> None:
        super().__init__(SLOW)
        self.holds = holds
        self.readers = readers
        self.truth = truth
        self.refutes = True
        self.denominators = {int(reader.bottom.x) for reader in readers} - {CONSTANT}
        self.xs = sorted({int(reader.x) for reader in readers} | self.denominators)
        for x in self.xs:
            self.watch(x, BOUNDS if store.is_wide(x) else FIXED)
        self.effort *= EFFORT_OF_A_CALL

    def _allows(self, store: Store, x: int, value: int) -> bool:
        values = [r.read(store, value if r.x == x else store.lo(r.x)) for r in self.readers]
        return self.holds(values) == self.truth

    def propagate(self, store: Store) -> bool:
        last = CONSTANT
        for x in self.xs:
            if not store.is_fixed(x):
                if last != CONSTANT or x in self.denominators:
                    return True
                last = x
        if store.is_wide(last):
            return not self.is_active(store) or self._trim(store, last)
        kept: i64 = 0
        rest = store.state[last]
        while rest:
            if self._allows(store, last, store.base[last] + lowest(rest)):
                kept |= rest & -rest
            rest &= rest - 1
        if not kept:
            return self.refute(store, 0)
        return not self.is_active(store) or store.narrow(last, kept, 0)

    def _trim(self, store: Store, x: int) -> bool:
        low, high = int(store.lo(x)), int(store.hi(x))
        stop = min(high + 1, low + _MAX_TRIMMED)
        while low < stop and not self._allows(store, x, low):
            low += 1
        stop = max(low, high - _MAX_TRIMMED)
        while high > stop and not self._allows(store, x, high):
            high -= 1
        return store.raise_lo(x, low, 0) and store.lower_hi(x, high, 0)

    def strongest(self, store: Store, known: dict[object, list[bool]]) -> Propagator:
        """A table if that is small. `known` keeps this meaning's verdicts for other calls."""
        return self._tabulated(store, known) if self._is_small(store) else self

    def _is_small(self, store: Store) -> bool:
        rows = 1
        for x in self.xs:
            if store.is_wide(x) or rows > MAX_TABULATED_ROWS:
                return False
            rows *= int(size(store.state[x]))
        return rows <= MAX_TABULATED_ROWS and not self.denominators

    def _tabulated(self, store: Store, known: dict[object, list[bool]]) -> Propagator:
        places = [places_of(store.state[x]) for x in self.xs]
        column_of = [self.xs.index(reader.x) for reader in self.readers]
        options = [
            [reader.read(store, store.base[reader.x] + place) for place in places[column]]
            for reader, column in zip(self.readers, column_of, strict=True)
        ]
        typed = tuple([tuple([(type(value), value) for value in option]) for option in options])
        key = (tuple(column_of), typed)
        verdicts = known.setdefault(key, [])
        tried = 0
        rows = vec[i64]()
        row = [0] * len(self.xs)
        column = 0
        while column >= 0:
            if tried == len(verdicts):
                values = [option[row[column_of[k]]] for k, option in enumerate(options)]
                verdicts.append(self.holds(values))
            tried += 1
            if verdicts[tried - 1] == self.truth:
                for entry in row:
                    rows = append(rows, entry)
            column = len(row) - 1
            while column >= 0 and row[column] == len(places[column]) - 1:
                row[column] = 0
                column -= 1
            row[column] += 1
        return table_of([value_literals(store, x) for x in self.xs], rows)


@final
class OperandReader:
    """Turns a variable's values back into an operand's: by a table, or else as a fraction."""

    def __init__(self, top: View, bottom: View, table: dict[int, object] | None) -> None:
        self.x = top.x
        self.offset = top.offset
        self.bottom = bottom
        self.table = table

    def read(self, store: Store, value: int) -> object:
        """The operand where `x` has this value. The denominator must be fixed."""
        if self.table is not None:
            return self.table[value]
        bottom = int(store.lo(self.bottom.x) + self.bottom.offset)
        top = value + int(self.offset)
        return Fraction(top, bottom) if top % bottom else top // bottom
