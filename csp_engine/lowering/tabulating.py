"""A non-linear comparison of a few small variables, worked out for all their values at once.

The table then prunes fully, where the operators' own propagators would move only bounds.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import bit, highest, places_of, size, zeros
from csp_engine.kernel.literals import TRUE, Lit, value_literals
from csp_engine.kernel.store import CONSTANT
from csp_engine.lowering.numbers import Numbers
from csp_engine.lowering.terms import MANY
from csp_engine.model import expressions as ops
from csp_engine.model.expressions import Expr, Sum
from csp_engine.propagators.extensional.binary_table import BinaryTable
from csp_engine.propagators.extensional.table import table_of

MAX_ROWS: Final = 10_000
_MAX_NODES: Final = 40
_MAX_VALUE: Final = 1 << 60
_UNFIT: Final = _MAX_VALUE + 1


def is_worth_trying(comparison: Expr) -> bool:
    for operand in comparison.args:
        if isinstance(operand, Expr) and _is_nonlinear(operand, 3):
            return True
    return False


def _is_nonlinear(expr: Expr, depth: int) -> bool:
    if expr.op != ops.SUM:
        return _is_computed(expr)
    if depth and len(expr.args) < _MAX_NODES:
        for operand in expr.args:
            if isinstance(operand, Expr) and _is_nonlinear(operand, depth - 1):
                return True
    return False


def _is_computed(expr: Expr) -> bool:
    if expr.op in (ops.FLOOR_DIVIDE, ops.MODULO):
        return isinstance(expr.args[1], int) and expr.args[1] != 0
    return expr.op in (ops.SUM, ops.PRODUCT, ops.ABS, ops.MIN, ops.MAX)


@final
class Tabulation:
    """Rows run through every combination of the variables' values, the first variable fastest."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.store = numbers.gates.store
        self.xs: list[int] = []
        self.places: list[list[int]] = []
        self.rows: i64 = 1
        self.nodes = 0
        self.truth: vec[i64] = zeros(0)

    def attempt(self, comparison: Expr) -> bool:
        """Work out an EQUAL, NOT_EQUAL, LESS or AT_MOST; False if it is too large or not whole."""
        a, b = comparison.args
        if self._survey(a) + self._survey(b) > _MAX_VALUE or len(self.xs) < 2:
            return False
        self.numbers.gates.spend(self.rows)
        self.truth = self._column(a)
        _fold(comparison.op, self.truth, self._column(b), 0)
        return True

    def _survey(self, operand: object) -> int:
        """Note the variables under an operand, and return a bound on its magnitude."""
        self.nodes += 1
        if self.nodes > _MAX_NODES or self.rows > MAX_ROWS:
            return _UNFIT
        if not isinstance(operand, Expr):
            return abs(operand) if isinstance(operand, int) else _UNFIT
        if not _is_computed(operand):
            return self._survey_leaf(operand)
        sizes = [max(1, self._survey(arg)) for arg in operand.args]
        total = 1
        if isinstance(operand, Sum):
            for at, weight in enumerate([*operand.weights, operand.constant]):
                if not isinstance(weight, int):
                    return _UNFIT
                total += max(1, abs(weight)) * (sizes[at] if at < len(sizes) else 1)
            return total
        for each in sizes:
            total = total * each if operand.op == ops.PRODUCT else max(total, each)
        return total

    def _survey_leaf(self, expr: Expr) -> int:
        ratio = self.numbers.ratio(expr)
        x = ratio.top.only_small(self.store)
        if x == MANY or ratio.defined is not TRUE or not ratio.is_integer():
            return _UNFIT
        if x != CONSTANT and x not in self.xs:
            self.xs.append(x)
            self.places.append(places_of(self.store.state[x]))
            self.rows *= size(self.store.state[x])
        return _UNFIT if self.rows > MAX_ROWS else max(-ratio.top.low, ratio.top.high)

    def _column(self, operand: object) -> vec[i64]:
        if isinstance(operand, int):
            return vec[i64]([operand] * self.rows)
        assert isinstance(operand, Expr)
        if not _is_computed(operand):
            return self._leaf_column(operand)
        if isinstance(operand, Sum):
            column = self._column(operand.constant)
            for at, weight in enumerate(operand.weights):
                assert isinstance(weight, int)
                _fold(ops.SUM, column, self._column(operand.args[at]), weight)
            return column
        column = self._column(operand.args[0])
        if operand.op == ops.ABS:
            _fold(ops.ABS, column, column, 0)
        for arg in operand.args[1:]:
            _fold(operand.op, column, self._column(arg), 0)
        return column

    def _leaf_column(self, expr: Expr) -> vec[i64]:
        term = self.numbers.ratio(expr).top
        x = term.only_variable()
        if x == CONSTANT:
            return self._column(term.constant)
        stride: i64 = 1
        for places in self.places[: self.xs.index(x)]:
            stride *= len(places)
        by_place = term.values(self.store, x)
        values = vec[i64]([by_place[place] for place in self.places[self.xs.index(x)]])
        column = zeros(self.rows)
        row: i64 = 0
        while row < self.rows:
            for value in values:
                for at in range(row, row + stride):
                    column[at] = value
                row += stride
        return column

    def post(self, truth: bool, guard: Lit) -> None:
        """Where the guard holds, the comparison is true, or false."""
        wanted: i64 = 1 if truth else 0
        sizes = vec[i64]([len(places) for places in self.places])
        gates = self.numbers.gates
        if len(self.xs) == 2:
            partners = zeros(highest(self.store.state[self.xs[0]]) + 1)
            for row in range(self.rows):
                if self.truth[row] == wanted:
                    partners[self.places[0][row % sizes[0]]] |= bit(self.places[1][row // sizes[0]])
            gates.add(BinaryTable(self.xs[0], self.xs[1], partners), guard)
            return
        rows = vec[i64]()
        for row in range(self.rows):
            if self.truth[row] == wanted:
                rest = row
                for count in sizes:
                    rows = append(rows, rest % count)
                    rest //= count
        gates.add(table_of([value_literals(self.store, x) for x in self.xs], rows), guard)


def _fold(op: i64, into: vec[i64], other: vec[i64], weight: i64) -> None:
    for row in range(len(into)):
        a, b = into[row], other[row]
        if op == ops.SUM:
            a += weight * b
        elif op == ops.PRODUCT:
            a *= b
        elif op == ops.EQUAL:
            a = 1 if a == b else 0
        elif op == ops.MAX:
            a = max(a, b)
        elif op == ops.MIN:
            a = min(a, b)
        elif op == ops.ABS:
            a = abs(a)
        elif op == ops.FLOOR_DIVIDE:
            a //= b
        elif op == ops.MODULO:
            a %= b
        elif op == ops.NOT_EQUAL:
            a = 1 if a != b else 0
        else:
            a = 1 if a < b or (a == b and op == ops.AT_MOST) else 0
        into[row] = a
