"""What a user's propagator sees of each unknown."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from csp_engine.constraints.base import Builder
from csp_engine.kernel.store import Store
from csp_engine.kernel.variables import ELSEWHERE, PAGE_SIZE
from csp_engine.propagators.extensional.forward_checking import OperandReader


class DeadEnd(BaseException):
    """A domain has no value left. It is no `Exception`, so that users' handlers let it pass."""


class Domain:
    """The values that an argument can still take. A constant is a domain of one value.

    To take away the last value ends `prune` at once, as a dead end.
    """

    @property
    def values(self) -> Sequence[Any]:
        """The values left; numbers are in ascending order."""
        raise NotImplementedError

    @property
    def min(self) -> Any:
        return self.values[0]

    @property
    def max(self) -> Any:
        return self.values[-1]

    @property
    def bounds(self) -> tuple[Any, Any]:
        return self.min, self.max

    @property
    def fixed(self) -> bool:
        """Whether one value is left."""
        return len(self) == 1

    @property
    def value(self) -> Any:
        """The one value left."""
        if not self.fixed:
            raise ValueError(f"{self!r} has more than one value: ask `fixed` first")
        return self.min

    def keep(self, values: Iterable[Any]) -> None:
        """Take away all values but these."""
        wanted = values if isinstance(values, range) else set(values)
        self._leave([value for value in self.values if value in wanted])

    def remove(self, *values: Any) -> None:
        """Take away these values, if they are there."""
        unwanted = set(values)
        self._leave([value for value in self.values if value not in unwanted])

    def at_least(self, low: Any) -> None:
        self._leave([value for value in self.values if value >= low])

    def at_most(self, high: Any) -> None:
        self._leave([value for value in self.values if value <= high])

    def __contains__(self, value: object) -> bool:
        return value in self.values

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.values)

    def __bool__(self) -> bool:
        raise TypeError("a domain is neither true nor false: read its `value`, `min` or `max`")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Domain):
            raise TypeError("a domain is no value: write `value in domain`, or read its `value`")
        return self is other

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        shown = list(self.values) if len(self) <= 12 else f"{self.min}..{self.max}"
        return f"<Domain {shown}>"

    def _leave(self, values: list[Any]) -> None:
        if not values:
            raise DeadEnd


class ConstantDomain(Domain):
    def __init__(self, value: object) -> None:
        self._values = (value,)

    @property
    def values(self) -> Sequence[Any]:
        return self._values


class CallDomains:
    """The domains of one call, and the variables behind them."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self.store = builder.store
        self.xs: dict[int, None] = {}
        self.failed = False  # kept here too, in case the user's code swallows `DeadEnd`

    def domain(self, reader: OperandReader) -> Domain:
        is_wide = self.store.is_wide(reader.x)
        pages = list(self._builder.pages(reader.x)) if is_wide else []
        self.xs.update(dict.fromkeys([reader.x, reader.bottom.x, *pages]))
        if is_wide and not pages and reader.table is None:
            return _Interval(self, reader)
        return _Listed(self, reader, pages)

    def require(self, alive: bool) -> None:
        if self.failed or not alive:
            self.failed = True
            raise DeadEnd


class _Listed(Domain):
    """A domain whose values are few enough to list: a small variable, or a wide one in pages."""

    def __init__(self, scope: CallDomains, reader: OperandReader, pages: list[int]) -> None:
        self._scope = scope
        self._reader = reader
        self._pages = pages
        self._state: object = None
        self._left: list[tuple[Any, int]] = []  # each value, and the variable's own for it
        self._values: tuple[Any, ...] = ()

    @property
    def values(self) -> Sequence[Any]:
        self._scope.require(True)
        store, reader = self._scope.store, self._reader
        x, states = reader.x, store.state
        state: object = states[x]
        if reader.table is None or store.is_wide(x):
            state = [
                store.lo(reader.bottom.x),
                store.hi(x),
                state,
                *[states[p] for p in self._pages],
            ]
        if state != self._state:
            self._left = sorted((reader.read(store, code), code) for code in self._codes(store))
            self._values = tuple(value for value, _ in self._left)
            self._state = state
        self._scope.require(bool(self._values))
        return self._values

    def _codes(self, store: Store) -> list[int]:
        x, pages = self._reader.x, self._pages
        codes = range(store.lo(x), store.hi(x) + 1)
        if not store.is_wide(x):
            return [code for code in codes if store.state[x] >> (code - store.base[x]) & 1]
        if not pages:
            return list(codes)
        masks = {store.base[page] // PAGE_SIZE: store.state[page] for page in pages}
        return [code for code in codes if masks[code // PAGE_SIZE] >> (code % PAGE_SIZE) & 1]

    def _leave(self, values: list[Any]) -> None:
        if len(values) == len(self._values):
            return
        scope, store, x = self._scope, self._scope.store, self._reader.x
        scope.require(bool(values))
        wanted = set(values)
        codes = [code for value, code in self._left if value in wanted]
        if not store.is_wide(x):
            scope.require(store.narrow(x, sum(1 << (code - store.base[x]) for code in codes), 0))
            return
        scope.require(store.raise_lo(x, min(codes), 0) and store.lower_hi(x, max(codes), 0))
        masks = dict.fromkeys((store.base[page] for page in self._pages), ELSEWHERE)
        for code in codes if masks else ():
            masks[code - code % PAGE_SIZE] |= 1 << (code % PAGE_SIZE)
        for page in self._pages:
            scope.require(store.narrow(page, masks[store.base[page]], 0))


class _Steps(Sequence[Any]):
    """Evenly spaced numbers, never held in memory."""

    def __init__(self, tops: range, bottom: int) -> None:
        self.tops = tops
        self.bottom = bottom

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return _Steps(self.tops[at], self.bottom)
        top = self.tops[at]
        return Fraction(top, self.bottom) if top % self.bottom else top // self.bottom

    def __len__(self) -> int:
        return len(self.tops)

    def __contains__(self, value: Any) -> bool:
        if not isinstance(value, (int, float, Fraction)):
            return False
        top = value * self.bottom
        return top % 1 == 0 and int(top) in self.tops


class _Interval(Domain):
    """A domain so wide that only its ends are kept."""

    def __init__(self, scope: CallDomains, reader: OperandReader) -> None:
        self._scope = scope
        self._reader = reader

    @property
    def values(self) -> _Steps:
        self._scope.require(True)
        store, reader = self._scope.store, self._reader
        tops = range(store.lo(reader.x) + reader.offset, store.hi(reader.x) + reader.offset + 1)
        return _Steps(tops, store.lo(reader.bottom.x) + reader.bottom.offset)

    def keep(self, values: Iterable[Any]) -> None:
        left = self.values
        if isinstance(values, range):
            rising = values if values.step > 0 else values[::-1]
            first = max(0, -((rising.start - left[0]) // rising.step))
            inside = rising[first : max(0, (left[-1] - rising.start) // rising.step + 1)]
            values = [*inside[:1], *inside[-1:]]
        kept = [value for value in values if value in left]
        self._scope.require(bool(kept))
        self.at_least(min(kept))
        self.at_most(max(kept))

    def remove(self, *values: Any) -> None:
        unwanted = set(values)
        while self.min in unwanted or self.max in unwanted:
            self._scope.require(not self.fixed)
            if self.min in unwanted:
                self.at_least(self.values[1])
            else:
                self.at_most(self.values[-2])

    def at_least(self, low: Any) -> None:
        self._scope.require(low <= self.max)
        if low > self.min:
            code = math.ceil(Fraction(low) * self.values.bottom) - self._reader.offset
            self._scope.store.raise_lo(self._reader.x, code, 0)

    def at_most(self, high: Any) -> None:
        self._scope.require(high >= self.min)
        if high < self.max:
            code = math.floor(Fraction(high) * self.values.bottom) - self._reader.offset
            self._scope.store.lower_hi(self._reader.x, code, 0)
