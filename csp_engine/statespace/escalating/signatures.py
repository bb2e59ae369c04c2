"""Proof that a swap of slots or of values leaves the rules as they are.

An expression that reads few states is known by its table of values, and any other by its operator
and operands. So a symmetry may be missed, but none is imagined.
"""

from __future__ import annotations

from collections import Counter
from itertools import product
from typing import Final, final

from csp_engine.model import expressions as ops
from csp_engine.model.expressions import Area, Call, Expr, Regions, Sum
from csp_engine.statespace.errors import TooIntricateError
from csp_engine.statespace.formulas import Formula
from csp_engine.statespace.moves import Test
from csp_engine.statespace.packed import PackedSpace

_MOST_ROWS: Final = 2048
_MOST_WORK: Final = 8_000_000  # in rows
_ROWS_A_NAME: Final = 16
_UNORDERED: Final = (
    ops.AND, ops.OR, ops.EQUAL, ops.NOT_EQUAL, ops.IFF, ops.MIN, ops.MAX, ops.PRODUCT, ops.DEFINED
)  # fmt: skip
_UNORDERED_CALLS: Final = ("distinct", "all_different")


@final
class Swap:
    """Slots change places with their partners, and two codes with each other in some slots."""

    def __init__(self, partners: dict[int, int], slots: list[int], a: int, b: int) -> None:
        self.partners = partners
        self.recoded = frozenset(slots)
        self.touched = self.recoded.union(partners)
        self.a = a
        self.b = b
        self.names: dict[Expr, int] = {}

    def slot(self, slot: int) -> int:
        return self.partners.get(slot, slot)

    def code(self, slot: int, code: int) -> int:
        if code not in (self.a, self.b) or slot not in self.recoded:
            return code
        return self.a + self.b - code


@final
class Signatures:
    """Two things get one name only if they mean the same."""

    def __init__(self, space: PackedSpace) -> None:
        self.space = space
        self.compiler = space.compiler
        self.names: dict[object, int] = {}
        self.unswapped = Swap({}, [], -1, -1)
        self.moves: set[int] = set()
        self.work = 0

    def keep_under(self, swap: Swap) -> bool:
        """Whether the goal, `always` and the set of moves stay the same."""
        space, same = self.space, self.unswapped
        if self._test(space.goal_test, swap) != self._test(space.goal_test, same):
            return False
        if self._operand(space.rules.always, swap) != self._operand(space.rules.always, same):
            return False
        numbers = range(len(space.rules.moves))
        if not self.moves:
            self.moves = {self._move(number, same) for number in numbers}
        # A swap is its own inverse, so it cannot map the moves into fewer of them.
        for number in numbers:  # noqa: SIM110
            if self._move(number, swap) not in self.moves:
                return False
        return True

    def spend(self, rows: int) -> None:
        self.compiler.meter.step()
        self.work += _ROWS_A_NAME + rows
        if self.work > _MOST_WORK:
            raise TooIntricateError

    def _name(self, meaning: object, rows: int = 0) -> int:
        self.spend(rows)
        return self.names.setdefault(meaning, len(self.names))

    def _test(self, test: Test, swap: Swap) -> int:
        allowed = [
            (swap.slot(slot), frozenset([swap.code(slot, code) for code in codes]))
            for slot, codes in test.allowed.items()
        ]
        rest = frozenset([self._operand(part, swap) for part in test.parts])
        return self._name((frozenset(allowed), rest), _ROWS_A_NAME * len(allowed))

    def _move(self, number: int, swap: Swap) -> int:
        ground, move = self.space.rules.moves[number], self.space.compiled[number]
        writes: list[tuple[int, int]] = []
        for at, slot in enumerate(ground.slots):
            if self._is_small(move.reads[at]):
                slots, values = self._table(move.values[at], move.reads[at], swap)
                low, size = int(move.lows[at]), int(self.space.layout.sizes[slot])
                codes = [swap.code(slot, x - low) if 0 <= x - low < size else -1 for x in values]
                name = self._name(("codes", slots, tuple(codes)))
            else:
                name = -1 if slot in swap.recoded else self._operand(ground.values[at], swap)
            writes.append((swap.slot(slot), name))
        test, cost = self._test(move.test, swap), self._operand(ground.cost, swap)
        return self._name((test, cost, frozenset(writes)))

    def _operand(self, operand: object, swap: Swap) -> int:
        if not isinstance(operand, Expr):
            return self._name((type(operand), operand))
        reads = self.compiler.support(operand)
        if swap.touched.isdisjoint(reads):
            swap = self.unswapped
        if operand not in swap.names:
            formula = self.compiler.formula(operand) if self._is_small(reads) else None
            if formula is not None:
                slots, values = self._table(formula, reads, swap)
                swap.names[operand] = self._name((operand.kind, slots, tuple(values)))
            else:
                swap.names[operand] = self._name(self._structure(operand, swap))
        return swap.names[operand]

    def _structure(self, expr: Expr, swap: Swap) -> object:
        args = [self._operand(arg, swap) for arg in expr.args]
        if isinstance(expr, Sum):
            return expr.constant, frozenset(Counter(zip(args, expr.weights, strict=True)).items())
        if isinstance(expr, Call) and expr.data is None:
            is_unordered = expr.relation.name in _UNORDERED_CALLS
            return expr.relation, tuple(sorted(args) if is_unordered else args)
        if expr.op == ops.UNKNOWN or isinstance(expr, Call | Regions | Area):
            return expr, swap
        return expr.op, expr.kind, tuple(sorted(args) if expr.op in _UNORDERED else args)

    def _is_small(self, slots: frozenset[int]) -> bool:
        rows = 1
        for slot in slots:
            rows *= int(self.space.layout.sizes[slot])
        return rows <= _MOST_ROWS

    def _table(
        self, formula: Formula, reads: frozenset[int], swap: Swap
    ) -> tuple[tuple[int, ...], list[int]]:
        """The slots that a formula reads once the state is swapped, and all its values."""
        slots = sorted([swap.slot(slot) for slot in reads])
        sources = [swap.slot(slot) for slot in slots]
        sizes, codes = self.space.layout.sizes, self.space.other_codes
        values: list[int] = []
        for row in product(*[[swap.code(x, code) for code in range(sizes[x])] for x in slots]):
            for at, slot in enumerate(sources):
                codes[slot] = row[at]
            values.append(formula.value(codes))
        self.work += len(values)
        return tuple(slots), values
