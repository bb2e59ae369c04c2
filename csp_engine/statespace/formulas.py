"""Expressions over the codes of slots, as trees that are quick to evaluate."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from csp_engine.model import expressions as ops

# No value is larger than this, so that no sum of two wraps.
MAX_VALUE: Final = 1 << 60
UNDEFINED: Final = -(1 << 62)


class Formula:
    """A Boolean is 0 or 1, and a symbol has a number. `reach` bounds the magnitude of the value."""

    def __init__(self, reach: int) -> None:
        self.reach = reach

    def value(self, codes: vec[i64]) -> i64:
        raise NotImplementedError


@final
class ConstantFormula(Formula):
    def __init__(self, constant: int) -> None:
        super().__init__(abs(constant))
        self.constant: i64 = constant

    def value(self, codes: vec[i64]) -> i64:
        return self.constant


@final
class Offset(Formula):
    """A slot whose values are consecutive."""

    def __init__(self, slot: i64, low: int, reach: int) -> None:
        super().__init__(reach)
        self.slot = slot
        self.low: i64 = low

    def value(self, codes: vec[i64]) -> i64:
        return codes[self.slot] + self.low


@final
class TableFormula(Formula):
    """Any function of one slot."""

    def __init__(self, slot: i64, table: vec[i64], reach: int) -> None:
        super().__init__(reach)
        self.slot = slot
        self.table = table

    def value(self, codes: vec[i64]) -> i64:
        return self.table[codes[self.slot]]


@final
class JointLookup(Formula):
    """Any function of a few slots; the last one varies fastest."""

    def __init__(self, slots: list[int], sizes: list[int], table: vec[i64], reach: int) -> None:
        super().__init__(reach)
        self.slots = vec[i64](slots)
        self.sizes = vec[i64](sizes)
        self.table = table

    def value(self, codes: vec[i64]) -> i64:
        return self.table[_row(self.slots, self.sizes, codes)]


@final
class Memo(Formula):
    """A condition on a few slots, worked out once for each of their rows that comes up."""

    def __init__(self, slots: list[int], sizes: list[int], rows: int, condition: Formula) -> None:
        super().__init__(1)
        self.slots = vec[i64](slots)
        self.sizes = vec[i64](sizes)
        self.known = vec[u8]([0] * rows)  # 0 until it is, and then one more than the value
        self.condition = condition

    def value(self, codes: vec[i64]) -> i64:
        row, known = _row(self.slots, self.sizes, codes), self.known
        if known[row] == 0:
            known[row] = u8(1 + self.condition.value(codes))
        return i64(known[row]) - 1


def _row(slots: vec[i64], sizes: vec[i64], codes: vec[i64]) -> i64:
    row: i64 = 0
    for at in range(len(slots)):
        row = row * sizes[at] + codes[slots[at]]
    return row


@final
class Linear(Formula):
    def __init__(self, terms: list[Formula], weights: list[int], constant: int, reach: int) -> None:
        super().__init__(reach)
        self.terms = vec[Formula](terms)
        self.weights = vec[i64](weights)
        self.constant: i64 = constant

    def value(self, codes: vec[i64]) -> i64:
        total = self.constant
        for at in range(len(self.terms)):
            term = self.terms[at].value(codes)
            if term == UNDEFINED:
                return UNDEFINED
            total += self.weights[at] * term
        return total


@final
class Connective(Formula):
    """AND, which 0 decides, or OR, which 1 does."""

    def __init__(self, parts: list[Formula], deciding: i64) -> None:
        super().__init__(1)
        self.parts = vec[Formula](parts)
        self.deciding = deciding

    def value(self, codes: vec[i64]) -> i64:
        for at in range(len(self.parts)):
            if self.parts[at].value(codes) == self.deciding:
                return self.deciding
        return 1 - self.deciding


@final
class Choice(Formula):
    """The entry at the index, counted from `first`; `otherwise` if there is none."""

    def __init__(self, index: Formula, first: i64, entries: list[Formula], otherwise: i64) -> None:
        super().__init__(max([entry.reach for entry in entries]))
        self.index = index
        self.first = first
        self.entries = vec[Formula](entries)
        self.otherwise = otherwise

    def value(self, codes: vec[i64]) -> i64:
        at = self.index.value(codes) - self.first
        return self.entries[at].value(codes) if 0 <= at < len(self.entries) else self.otherwise


@final
class Operation(Formula):
    """A comparison, or arithmetic, on two operands."""

    def __init__(self, op: i64, left: Formula, right: Formula, reach: int) -> None:
        super().__init__(reach)
        self.op = op
        self.left = left
        self.right = right

    def value(self, codes: vec[i64]) -> i64:
        op, a, b = self.op, self.left.value(codes), self.right.value(codes)
        if a == UNDEFINED or b == UNDEFINED:
            return 0 if op >= ops.EQUAL else UNDEFINED
        if op == ops.NOT_EQUAL:
            return 1 if a != b else 0
        if op == ops.EQUAL:
            return 1 if a == b else 0
        if op == ops.LESS:
            return 1 if a < b else 0
        if op == ops.AT_MOST:
            return 1 if a <= b else 0
        if op == ops.MIN:
            return min(a, b)
        if op == ops.MAX:
            return max(a, b)
        if op == ops.PRODUCT:
            return a * b
        if op == ops.ABS:
            return abs(a)
        if b == 0:
            return UNDEFINED
        return a // b if op == ops.FLOOR_DIVIDE else a % b
