"""From expressions to formulas."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.model import evaluator
from csp_engine.model import expressions as ops
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Expr, Sum, Unknown
from csp_engine.statespace.formulas import (
    MAX_VALUE,
    UNDEFINED,
    Choice,
    Connective,
    ConstantFormula,
    Formula,
    JointLookup,
    Linear,
    Memo,
    Offset,
    Operation,
    TableFormula,
)
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.meter import Meter

MAX_TABLE: Final = 512
_MAX_FOLDED: Final = 200  # operands of a `min`, `max` or product: each adds a level


@final
class Interpreted(Formula):
    """Whatever has no quicker form: the plain evaluator, and then a function of its answer."""

    def __init__(self, operand: object, layout: Layout, finish: Callable[[object], int]) -> None:
        super().__init__(1)
        self.operand = operand
        self.layout = layout
        self.finish = finish

    def value(self, codes: vec[i64]) -> i64:
        found = Evaluator(self.layout.assignment(codes)).value(self.operand)
        return UNDEFINED if found is evaluator.UNDEFINED else self.finish(found)


@final
class Compiler:
    def __init__(self, slots: list[Unknown], layout: Layout, meter: Meter) -> None:
        self.layout = layout
        self.meter = meter
        self.symbols: dict[str, int] = {}
        for slot in slots:
            if slot.kind == ops.SYMBOL:
                for symbol in slot.domain:
                    self.number(symbol)
        self.assignment: list[object] = [None] * len(slots)
        self.formulas: dict[Expr, Formula | None] = {}
        self.supports: dict[Expr, frozenset[int]] = {}

    def number(self, value: object) -> int | None:
        """What stands for a constant in formulas, if anything does."""
        if isinstance(value, str):
            return self.symbols.setdefault(value, len(self.symbols))
        return value + 0 if isinstance(value, int) and abs(value) < MAX_VALUE else None

    def support(self, operand: object) -> frozenset[int]:
        """The slots that an operand reads."""
        if not isinstance(operand, Expr):
            return frozenset()
        if operand not in self.supports:
            slots = {operand.number} if isinstance(operand, Unknown) else set()
            for arg in operand.args:
                slots.update(self.support(arg))
            self.supports[operand] = frozenset(slots)
        return self.supports[operand]

    def condition(self, operand: object) -> Formula:
        return self.formula(operand) or Interpreted(operand, self.layout, _as_bit)

    def formula(self, operand: object) -> Formula | None:
        """None if the operand may be a fraction, or too large."""
        if not isinstance(operand, Expr):
            number = self.number(operand)
            return None if number is None else ConstantFormula(number)
        if operand not in self.formulas:
            self.meter.step()
            self.formulas[operand] = self._compile(operand)
        return self.formulas[operand]

    def _compile(self, expr: Expr) -> Formula | None:
        if isinstance(expr, Unknown) and isinstance(expr.domain, range):
            reach = max(-expr.domain.start, expr.domain.stop)
            return Offset(expr.number, expr.domain.start, reach) if reach < MAX_VALUE else None
        slots = sorted(self.support(expr))
        rows = 1
        for slot in slots[:10]:
            rows *= int(self.layout.sizes[slot])
        is_small = rows <= MAX_TABLE and len(slots) <= 10
        if isinstance(expr, Unknown) or (is_small and len(slots) == 1):
            return self._tabulated(expr, slots)
        formula = self._by_operator(expr)
        if formula is None and is_small:
            return self._tabulated(expr, slots)
        if formula is not None and is_small and expr.op == ops.OR and len(slots) > 2:
            return Memo(slots, [self.layout.sizes[slot] for slot in slots], rows, formula)
        if formula is None and expr.kind == ops.BOOLEAN:
            return Interpreted(expr, self.layout, _as_bit)
        return formula

    def _tabulated(self, expr: Expr, slots: list[int]) -> Formula | None:
        table = vec[i64]()
        reach = 0
        for values in product(*[self.layout.domains[slot] for slot in slots]):
            self.meter.step()
            for at, slot in enumerate(slots):
                self.assignment[slot] = values[at]
            found = Evaluator(self.assignment).value(expr)
            if found is evaluator.UNDEFINED:
                table = append(table, UNDEFINED)
                continue
            number = self.number(found)
            if number is None:
                return None
            table = append(table, number)
            reach = max(reach, abs(number))
        if len(slots) == 1:
            return TableFormula(slots[0], table, reach)
        return JointLookup(slots, [self.layout.sizes[slot] for slot in slots], table, reach)

    def _by_operator(self, expr: Expr) -> Formula | None:
        op = expr.op
        if op in (ops.CALL, ops.AREA, ops.MEMBER, ops.NOT_MEMBER, ops.DIVIDE, ops.POWER):
            return None
        args: list[Formula] = []
        for arg in expr.args:
            formula = self.formula(arg)
            if formula is None:
                return None
            args.append(formula)
        if isinstance(expr, Sum):
            return _linear(expr, args)
        if op in (ops.AND, ops.OR):
            return Connective(args, 1 if op == ops.OR else 0)
        if op == ops.DEFINED:
            return Connective([Operation(ops.EQUAL, arg, arg, 1) for arg in args], 0)
        if op == ops.NOT:
            return Operation(ops.EQUAL, args[0], ConstantFormula(0), 1)
        if op == ops.IF:
            return Choice(args[0], 0, [args[2], args[1]], UNDEFINED)
        if op == ops.ELEMENT:
            return Choice(args[0], 1, args[1:], 0 if expr.kind == ops.BOOLEAN else UNDEFINED)
        if op >= ops.EQUAL:
            return Operation(ops.EQUAL if op == ops.IFF else op, args[0], args[1], 1)
        if op in (ops.INDEX_OF, ops.OCCUPANT) or len(args) > _MAX_FOLDED:
            return None
        return _folded(op, [args[0], ConstantFormula(0)] if op == ops.ABS else args)


def _linear(expr: Sum, terms: list[Formula]) -> Formula | None:
    weights = [weight for weight in expr.weights if isinstance(weight, int)]
    if len(weights) < len(terms) or not isinstance(expr.constant, int):
        return None
    reach = abs(expr.constant)
    for at, weight in enumerate(weights):
        reach += abs(weight) * max(1, terms[at].reach)
    return Linear(terms, weights, expr.constant, reach) if reach < MAX_VALUE else None


def _folded(op: int, args: list[Formula]) -> Formula | None:
    result = args[0]
    for arg in args[1:]:
        reach = result.reach * arg.reach if op == ops.PRODUCT else max(result.reach, arg.reach)
        if reach >= MAX_VALUE:
            return None
        result = Operation(op, result, arg, reach)
    return result


def _as_bit(value: object) -> int:
    return 1 if value else 0
