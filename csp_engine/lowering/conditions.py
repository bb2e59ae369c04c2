"""From Boolean expressions to clauses, literals and constraint types' own propagators."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.constraints.evaluated import evaluated
from csp_engine.constraints.user_defined import post_predicate
from csp_engine.kernel.bits import WIDTH, bit
from csp_engine.kernel.literals import FALSE, TRUE, Lit, View
from csp_engine.kernel.propagator import Propagator
from csp_engine.lowering import operands
from csp_engine.lowering.comparisons import Comparisons, is_comparison
from csp_engine.lowering.integers import Integers
from csp_engine.lowering.numbers import Numbers
from csp_engine.lowering.ratios import Ratios
from csp_engine.lowering.unknowns import Unknowns
from csp_engine.model import expressions as ops
from csp_engine.model.errors import PuzzleError, TooLargeError, misplaced
from csp_engine.model.expressions import Call, Expr, Query, Unknown
from csp_engine.propagators.extensional.forward_checking import OperandReader

# Deeper connectives are unfolded in place only once, lest shared ones be unfolded exponentially.
_FREELY_UNFOLDED_DEPTH: Final = 4
_MAX_UNLESS: Final = 3


@final
class Conditions(Builder):
    """Every helper variable is a function of the unknowns, so none adds or hides a solution."""

    def __init__(self, unknowns: Unknowns) -> None:
        super().__init__(unknowns.gates.store)
        self.gates = unknowns.gates
        self.decoder = unknowns.decoder
        self.known: dict[Expr, Lit] = {}
        self.unfolded: set[Expr] = set()
        self.numbers = Numbers(self, Ratios(Integers(unknowns.sums)), unknowns)
        self.comparisons = Comparisons(self.numbers)

    def literal(self, condition: object) -> Lit:
        if isinstance(condition, Unknown):
            return self.gates.literal(self.decoder.xs[condition.number], 2)
        if not isinstance(condition, Expr):
            return TRUE if condition else FALSE
        if condition.op == ops.NOT:
            return self.literal(condition.args[0]).negated()
        result = self._value_literal(condition) or self.known.get(condition)
        if result is None:
            try:
                result = self.known[condition] = self._reify(condition)
            except PuzzleError as error:
                error.span = error.span or condition.span
                raise
        return result

    def _value_literal(self, expr: Expr) -> Lit | None:
        """The commonest comparison by far, `x = 3` on a small unknown, needs no terms."""
        if expr.op != ops.EQUAL and expr.op != ops.NOT_EQUAL:
            return None
        unknown = expr.args[0]
        literal = self._has_value(unknown, expr.args[1]) if isinstance(unknown, Unknown) else None
        return literal if literal is None or expr.op == ops.EQUAL else literal.negated()

    def _has_value(self, unknown: Unknown, value: object) -> Lit | None:
        if not isinstance(value, int) or self.decoder.tables:
            return None
        x = self.decoder.xs[unknown.number]
        if self.store.is_wide(x):
            return self.numbers.sums.wide.equals(x, value - self.decoder.offsets[unknown.number])
        place = value - self.decoder.offsets[unknown.number] - int(self.store.base[x])
        return self.gates.literal(x, bit(place)) if 0 <= place < WIDTH else FALSE

    def _reify(self, expr: Expr) -> Lit:
        gates, op = self.gates, expr.op
        if is_comparison(expr):
            try:
                return self.comparisons.literal(expr)
            except TooLargeError as error:
                return self._reify_call(self._evaluated(expr, error))
        if isinstance(expr, Call):
            return self._reify_call(expr)
        if isinstance(expr, Query):
            raise misplaced(expr.name)
        if op == ops.DEFINED:
            return self._defined(expr)
        if op == ops.ELEMENT:
            index = self.numbers.ratio(expr.args[0])
            picks = self.numbers.ratios.picks(index, 1, len(expr.args) - 1)
            return gates.pick(picks, [*[self.literal(arg) for arg in expr.args[1:]], FALSE])
        literals = [self.literal(arg) for arg in expr.args]
        if op == ops.AND:
            return gates.all_of(literals)
        if op == ops.OR:
            return gates.any_of(literals)
        if op == ops.IFF:
            return gates.iff(literals[0], literals[1])
        return gates.pick([literals[0], literals[0].negated()], literals[1:])

    def _evaluated(self, comparison: Expr, error: TooLargeError) -> Call:
        call = evaluated(comparison, self.decoder.unknowns)
        if call is None:
            raise error
        self.gates.variables.has_hidden = True  # a helper that was begun may be tied to nothing
        return call

    def _defined(self, expr: Expr) -> Lit:
        partial = [arg for arg in expr.args if isinstance(arg, Expr) and arg.partial]
        return self.numbers.ratios.all_defined([self.numbers.ratio(arg) for arg in partial])

    def _reify_call(self, call: Call) -> Lit:
        rewritten = _type_of(call).rewrite(call, self.gates.deadline)
        if rewritten is not None:
            result = self.literal(rewritten)
        else:
            result = self.gates.new_literal()
            _type_of(call).post(self, call, result)
            post_predicate(self, call, True, result)
            post_predicate(self, call, False, result.negated())
        return self.gates.all_of([result, self._defined(call)])

    def enforce(self, condition: object, truth: bool, unless: list[Lit]) -> None:
        """Make a condition true, or false, unless one of the literals holds."""
        if not isinstance(condition, Expr) or is_literal(condition) or condition in self.known:
            self.gates.imply(unless, self._signed(condition, truth))
            return
        try:
            self._enforce(condition, truth, unless)
        except PuzzleError as error:
            error.span = error.span or condition.span
            raise

    def _enforce(self, expr: Expr, truth: bool, unless: list[Lit]) -> None:
        op = expr.op
        if op == ops.NOT:
            self.enforce(expr.args[0], not truth, unless)
        elif is_comparison(expr):
            try:
                self.comparisons.require(expr, truth, unless)
            except TooLargeError as error:
                self._enforce_call(self._evaluated(expr, error), truth, unless)
        elif isinstance(expr, Call):
            self._enforce_call(expr, truth, unless)
        elif op == ops.IFF:
            self._enforce_iff(expr, truth, unless)
        elif op not in (ops.AND, ops.OR) or not self._may_unfold(expr):
            self.gates.imply(unless, self._signed(expr, truth))
        elif (op == ops.AND) == truth:
            if len(unless) > _MAX_UNLESS:
                unless = [self.gates.any_of(unless)]
            for arg in expr.args:
                self.enforce(arg, truth, unless)
        else:
            self._enforce_some(expr, truth, unless)

    def _signed(self, condition: object, truth: bool) -> Lit:
        if not truth and type(condition) is Unknown:
            return self.gates.literal(self.decoder.xs[condition.number], ~2)
        return self.literal(condition) if truth else self.literal(condition).negated()

    def _may_unfold(self, expr: Expr) -> bool:
        if expr.depth > _FREELY_UNFOLDED_DEPTH:
            if expr in self.unfolded:
                return False
            self.unfolded.add(expr)
        return True

    def _enforce_some(self, expr: Expr, truth: bool, unless: list[Lit]) -> None:
        """One clause. Its costliest option needs no literal: it holds unless another does."""
        literals = unless.copy()
        compound: list[tuple[Expr, bool]] = []
        self._gather_options(expr, truth, literals, compound)
        if TRUE in literals:
            return
        if not compound:
            self.gates.clause(literals)
            return
        if not literals and len(compound) == 2 and self.comparisons.require_either(compound):
            return
        last = len(compound) - 1
        for at, (option, sign) in enumerate(compound):
            if sign and isinstance(option, Call):
                last = at
        for at, (option, sign) in enumerate(compound):
            if at != last:
                literals.append(self._signed(option, sign))
        self.enforce(compound[last][0], compound[last][1], literals)

    def _gather_options(
        self, expr: Expr, truth: bool, literals: list[Lit], compound: list[tuple[Expr, bool]]
    ) -> None:
        for arg in expr.args:
            sign = truth
            if isinstance(arg, Expr) and arg.op == ops.NOT:
                arg, sign = arg.args[0], not truth
            if not isinstance(arg, Expr) or is_literal(arg):
                literals.append(self._signed(arg, sign))
            elif arg.op == (ops.OR if sign else ops.AND) and self._may_unfold(arg):
                self._gather_options(arg, sign, literals, compound)
            else:
                compound.append((arg, sign))

    def _enforce_iff(self, expr: Expr, truth: bool, unless: list[Lit]) -> None:
        one, other = expr.args
        if isinstance(one, Expr) and is_comparison(one) and not is_literal(one):
            one, other = other, one
        switch = self._signed(one, truth)
        if not (isinstance(other, Expr) and is_comparison(other)):
            self.literal(other)  # remembered, so that it is lowered once and not twice
        self.enforce(other, True, [*unless, switch.negated()])
        self.enforce(other, False, [*unless, switch])

    def _enforce_call(self, call: Call, truth: bool, unless: list[Lit]) -> None:
        defined = self._defined(call)
        if truth:
            self.gates.imply(unless, defined)
        else:
            unless = [*unless, defined.negated()]
        if truth and _type_of(call).post(self, call, self.gates.guard(unless)):
            return
        rewritten = _type_of(call).rewrite(call, self.gates.deadline)
        if rewritten is None:
            post_predicate(self, call, truth, self.gates.guard(unless))
        else:
            self.enforce(rewritten, truth, unless)

    def require(self, condition: object, guard: Lit) -> None:
        self.enforce(condition, True, [] if guard is TRUE else [guard.negated()])

    def equals(self, operand: object, constant: object) -> Lit:
        if isinstance(operand, Unknown) and operand.kind != ops.SYMBOL:
            literal = self._has_value(operand, constant)
            if literal is not None:
                return literal
        return self.numbers.equality(operand, constant)

    def bounds(self, operand: object) -> tuple[int, int]:
        ratio = self.numbers.ratio(operand)
        low, high = ratio.top.low, ratio.top.high
        return (low, high) if ratio.is_integer() else (min(low, 0), max(high, 0))

    def codes(self, values: list[object]) -> list[View] | None:
        return operands.codes(self.numbers, values)

    def integer(self, operand: object) -> View | None:
        ratio = self.numbers.ratio(operand)
        return self.numbers.sums.view(ratio.top) if ratio.is_integer() else None

    def reader(self, operand: object) -> OperandReader:
        return operands.reader(self.numbers, operand)

    def pages(self, x: int) -> vec[i64]:
        return self.numbers.sums.wide.all_pages(x)

    def has_pages(self, x: int) -> bool:
        return x in self.numbers.sums.wide.paged

    def new_literal(self) -> Lit:
        return self.gates.new_literal()

    def any_of(self, literals: list[Lit]) -> Lit:
        return self.gates.any_of(literals)

    def clause(self, literals: list[Lit]) -> None:
        self.gates.clause(literals)

    def add(self, propagator: Propagator, guard: Lit) -> None:
        self.gates.add(propagator, guard)


def is_literal(expr: Expr) -> bool:
    """Whether a condition is a Boolean unknown, or says that an unknown has or lacks a value."""
    if expr.op == ops.EQUAL or expr.op == ops.NOT_EQUAL:
        return isinstance(expr.args[0], Unknown) and not isinstance(expr.args[1], Expr)
    return expr.op == ops.UNKNOWN


def _type_of(call: Call) -> ConstraintType:
    assert isinstance(call.relation, ConstraintType)
    return call.relation
