"""A variable for each unknown, an integer code for each symbol, and the way back."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, bit
from csp_engine.kernel.literals import View
from csp_engine.kernel.store import MAX_MAGNITUDE, value_in
from csp_engine.lowering.sums import Sums
from csp_engine.lowering.terms import LinearTerm, of_literal, of_table, of_variable
from csp_engine.model import expressions as ops
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Expr, Unknown
from csp_engine.model.puzzle import Puzzle

_LARGE: Final = MAX_MAGNITUDE >> 2


@final
class Decoder:
    """An unknown's code is its variable's value plus an offset, or is looked up in a table."""

    def __init__(self, unknowns: list[Unknown]) -> None:
        self.unknowns = unknowns
        self.xs: list[int] = []
        self.offsets: list[int] = []
        self.tables: dict[int, list[int]] = {}
        self.symbols: list[str] = []

    def value(self, code: int, kind: int) -> object:
        if kind == ops.NUMBER:
            return code
        return self.symbols[code] if kind == ops.SYMBOL else code == 1

    def assignment(self, states: vec[i64], bases: vec[i64]) -> list[object]:
        return [
            self.decoded(number, value_in(states, bases, x)) for number, x in enumerate(self.xs)
        ]

    def decoded(self, number: int, held: int) -> object:
        """An unknown's value where its variable has this one."""
        code = held + self.offsets[number]
        if self.tables and number in self.tables:
            code = self.tables[number][code]
        return self.value(code, self.unknowns[number].kind)

    def encoded(self, number: int, value: object) -> int:
        code = self.symbols.index(value) if isinstance(value, str) else cast(int, value) + 0
        return (
            self.tables[number].index(code)
            if number in self.tables
            else code - self.offsets[number]
        )


@final
class Unknowns:
    def __init__(self, puzzle: Puzzle, sums: Sums, certain: list[object]) -> None:
        """The `certain` conditions always hold, and may shrink a wide domain to a small one."""
        self.sums = sums
        self.gates = sums.gates
        self.decoder = Decoder(puzzle.unknowns)
        self.codes: dict[str, int] = {}
        self.certain = certain
        self.restrictions: dict[int, list[object]] | None = None
        for symbols in puzzle.enums.values():
            for symbol in symbols:
                self.code(symbol)
        for unknown in puzzle.unknowns:
            try:
                self._declare(unknown)
            except PuzzleError as error:
                raise PuzzleError(error.message, unknown.span, error.hint) from None

    def code(self, symbol: str) -> int:
        code = self.codes.setdefault(symbol, len(self.codes))
        if code == len(self.decoder.symbols):
            self.decoder.symbols.append(symbol)
        return code

    def term(self, unknown: Unknown) -> LinearTerm:
        decoder, store = self.decoder, self.gates.store
        x = decoder.xs[unknown.number]
        if unknown.kind == ops.BOOLEAN:
            return of_literal(self.gates.literal(x, 2))
        if decoder.tables and unknown.number in decoder.tables:
            return of_table(store, x, decoder.tables[unknown.number])
        return of_variable(store, x, decoder.offsets[unknown.number])

    def views(self, operands: list[object]) -> list[View] | None:
        """Their variables, if all the operands are unknowns whose codes need no translating."""
        decoder = self.decoder
        views: list[View] = []
        for operand in operands:
            if (
                not isinstance(operand, Unknown)
                or decoder.tables
                or decoder.offsets[operand.number]
            ):
                return None
            views.append(View(decoder.xs[operand.number], 0))
        return views

    def _declare(self, unknown: Unknown) -> None:
        shown = not unknown.hidden
        self.gates.variables.has_hidden |= unknown.hidden
        domain = unknown.domain
        if unknown.kind == ops.BOOLEAN:
            self._note(self.gates.new_small(0, 3, shown), 0)
        elif unknown.kind == ops.SYMBOL:
            self._declare_values(sorted([self.code(cast(str, s)) for s in domain]), shown)
        elif not isinstance(domain, range):
            self._declare_values([cast(int, value) for value in domain], shown)
        else:
            low, high = domain.start, domain.stop - 1
            values = self._few_values(unknown, domain) if high - low >= WIDTH else None
            if values:
                self._declare_values(values, shown)
            else:
                offset = _offset(low, high)
                self._note(self.gates.new_variable(low - offset, high - offset, shown), offset)

    def _declare_values(self, values: list[int], shown: bool) -> None:
        low, high = values[0], values[-1]
        offset = _offset(low, high)
        if high - low < WIDTH:
            mask = sum([int(bit(value - low)) for value in values])
            self._note(self.gates.new_small(low - offset, mask, shown), offset)
        elif len(values) <= WIDTH:
            self.decoder.tables[len(self.decoder.xs)] = values
            self._note(self.gates.new_variable(0, len(values) - 1, shown), 0)
        else:
            x = self.gates.new_variable(low - offset, high - offset, shown)
            self._note(x, offset)
            if len(values) <= high - low:
                self.sums.wide.require_among(x, [value - offset for value in values], [])

    def _note(self, x: int, offset: int) -> None:
        self.decoder.xs.append(x)
        self.decoder.offsets.append(offset)

    def _few_values(self, unknown: Unknown, domain: range) -> list[int] | None:
        """The values left by a condition `x in [...]` that always holds."""
        if self.restrictions is None:
            self.restrictions = {}
            for condition in self.certain:
                if isinstance(condition, Expr) and condition.op == ops.MEMBER:
                    subject, options = condition.args
                    if isinstance(subject, Unknown) and isinstance(options, frozenset):
                        self.restrictions[subject.number] = list(options)
        allowed = self.restrictions.get(unknown.number)
        if allowed is None:
            return None
        return sorted([v for v in allowed if isinstance(v, int) and v in domain])


def _offset(low: int, high: int) -> int:
    """Keeps a variable within a machine word where its unknown is far from 0."""
    return 0 if low > -_LARGE and high < _LARGE else (low + high) // 2
