"""From numeric and symbolic expressions to ratios."""

from __future__ import annotations

from typing import cast, final

from csp_engine.constraints.base import Builder
from csp_engine.kernel.bits import WIDTH, below, bit
from csp_engine.kernel.literals import FALSE, TRUE, Lit
from csp_engine.lowering.ratios import Ratio, Ratios, of_number, of_term
from csp_engine.lowering.regions import Boards
from csp_engine.lowering.terms import ONE, constant, of_count, of_literal, of_variable
from csp_engine.lowering.unknowns import Unknowns
from csp_engine.model import expressions as ops
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Area, Expr, Number, Sum, Unknown
from csp_engine.model.kinds import kind_of
from csp_engine.propagators.extensional.element import Element


@final
class Numbers:
    """A symbol is lowered as its code, and a Boolean as 0 or 1."""

    def __init__(self, builder: Builder, ratios: Ratios, unknowns: Unknowns) -> None:
        self.builder = builder
        self.ratios = ratios
        self.sums = ratios.sums
        self.gates = ratios.gates
        self.unknowns = unknowns
        self.known: dict[Expr, Ratio] = {}
        self.of_unknown: list[Ratio | None] = [None] * len(unknowns.decoder.xs)
        self.extrema: dict[object, Ratio] = {}
        self.boards = Boards(self.gates)
        self.occupants: dict[tuple[int, int, object], int] = {}

    def refresh(self) -> None:
        """Read the unknowns' bounds anew when they are next used."""
        self.of_unknown = [None] * len(self.of_unknown)

    def ratio(self, operand: object) -> Ratio:
        if isinstance(operand, Unknown):
            result = self.of_unknown[operand.number]
            if result is None:
                result = self.of_unknown[operand.number] = of_term(self.unknowns.term(operand))
            return result
        if not isinstance(operand, Expr):
            if isinstance(operand, str):
                return of_term(constant(self.unknowns.code(operand)))
            return of_number(cast(Number, operand))
        if operand.kind == ops.BOOLEAN:
            return of_term(of_literal(self.builder.literal(operand)))
        result = self.known.get(operand)
        if result is None:
            try:
                result = self.known[operand] = self._lower(operand)
            except PuzzleError as error:
                error.span = error.span or operand.span
                raise
        return result

    def _lower(self, expr: Expr) -> Ratio:
        ratios, op = self.ratios, expr.op
        self.gates.spend(len(expr.args))
        if isinstance(expr, Sum) and (counted := self._count(expr)) is not None:
            return counted
        if isinstance(expr, Area):
            return of_term(self.boards.term(expr))
        if op == ops.INDEX_OF and expr.args[0] is True and expr.args[-1] is True:
            first = self._first_true(expr.args[1:])
            if first is not None:
                return first
        if op == ops.IF:
            condition = self.builder.literal(expr.args[0])
            branches = [self.ratio(expr.args[1]), self.ratio(expr.args[2])]
            return ratios.choose([condition, condition.negated()], branches)
        args = [self.ratio(arg) for arg in expr.args]
        if isinstance(expr, Sum):
            return ratios.weighted_sum(args, expr.weights, expr.constant)
        if op == ops.PRODUCT:
            result = args[0]
            for factor in args[1:]:
                result = ratios.product(result, factor)
            return result
        if op == ops.DIVIDE:
            return ratios.quotient(args[0], args[1])
        if op == ops.FLOOR_DIVIDE:
            return ratios.floor_quotient(args[0], args[1])
        if op == ops.MODULO:
            return ratios.remainder(args[0], args[1])
        if op == ops.POWER:
            return ratios.power(args[0], args[1])
        if op == ops.ABS:
            return ratios.absolute(args[0])
        if op in (ops.MIN, ops.MAX):
            return self._extremum(expr, args)
        if op == ops.ELEMENT:
            return self._element(args[0], args[1:])
        row = args[0].top
        if op == ops.OCCUPANT and row.low >= 1 and row.high < len(args) and args[0].is_integer():
            return self._occupant(expr, args)
        return self._first_match(expr, args)

    def _extremum(self, expr: Expr, args: list[Ratio]) -> Ratio:
        """A running maximum or minimum builds on the one before it."""
        key = (expr.op, tuple(expr.args))
        earlier = self.extrema.get((expr.op, tuple(expr.args[:-1])))
        if earlier is not None:
            args = [earlier, args[-1]]
        result = self.extrema[key] = self.ratios.extremum(args, 1 if expr.op == ops.MAX else -1)
        return result

    def _element(self, index: Ratio, entries: list[Ratio]) -> Ratio:
        ratios = self.ratios
        if len(index.top.parts) > 1 and index.is_integer() and index.defined is TRUE:
            constants = [
                entry.top.constant
                for entry in entries
                if not entry.top.parts and entry.is_integer() and entry.defined is TRUE
            ]
            if len(constants) == len(entries):
                term = ratios.integers.grid_entry(index.top, constants)
                if term is not None:
                    return of_term(term)
        return ratios.choose_or_undefined(ratios.picks(index, 1, len(entries)), entries)

    def _count(self, total: Sum) -> Ratio | None:
        """A plain sum of Booleans, the commonest sum in grid puzzles, needs no term for each."""
        if not isinstance(total.constant, int):
            return None
        for at, arg in enumerate(total.args):
            if not isinstance(arg, Expr) or arg.kind != ops.BOOLEAN or total.weights[at] != 1:
                return None
        literals = [self.builder.literal(arg) for arg in total.args]
        return of_term(of_count(literals, total.constant))

    def _first_match(self, expr: Expr, args: list[Ratio]) -> Ratio:
        picks: list[Lit] = []
        seen = FALSE
        for entry in expr.args[1:]:
            here = self.equality(expr.args[0], entry)
            picks.append(self.gates.all_of([here, seen.negated()]))
            seen = self.gates.any_of([seen, here])
        places = [of_term(constant(place)) for place in range(1, len(args))]
        result = self.ratios.choose_or_undefined([*picks, seen.negated()], places)
        return Ratio(result.top, ONE, self.ratios.all_defined([result, *args]))

    def _first_true(self, conditions: list[object]) -> Ratio | None:
        """Where the last condition is true, two binary clauses each place the first that is."""
        if len(conditions) > WIDTH or any(kind_of(each) != ops.BOOLEAN for each in conditions):
            return None
        gates = self.gates
        x = gates.new_variable(1, len(conditions))
        for place, condition in enumerate(conditions):
            literal = self.builder.literal(condition)
            gates.clause([literal, Lit(x, bit(place)).negated()])
            gates.clause([literal.negated(), Lit(x, below(place + 1))])
        return of_term(of_variable(gates.store, x))

    def adopt_area(self, area: object, other: object) -> bool:
        """Where the two are certainly equal, spare the area a variable of its own if it can be."""
        if not isinstance(area, Area) or not isinstance(other, (Unknown, int)):
            return False
        return self.boards.adopt(area, self.sums.view(self.ratio(other).top))

    def _occupant(self, expr: Expr, args: list[Ratio]) -> Ratio:
        """Some entry always matches and only one does, so the index is simply an element's."""
        row = self.sums.view(args[0].top)
        key = (int(row.x), int(row.offset), expr.args[1])
        store = self.gates.store
        if key not in self.occupants:
            index = self.occupants[key] = self.gates.new_variable(1, len(args) - 1)
            picks = self.ratios.picks(of_term(of_variable(store, index)), 1, len(args) - 1)
            entries = [self.sums.view(arg.top) for arg in args[1:]]
            self.gates.add(Element(picks[:-1], entries, row), TRUE)
        return Ratio(of_variable(store, self.occupants[key]), ONE, args[0].defined)

    def equality(self, a: object, b: object) -> Lit:
        """Whether two operands are equal, if they are defined. They may be of any kinds."""
        if a is None or b is None or _is_symbol(a) != _is_symbol(b):
            return TRUE if a is b else FALSE
        if isinstance(a, Expr) and a.kind == ops.BOOLEAN and isinstance(b, int):
            truth = self.builder.literal(a)
            return truth if b == 1 else truth.negated() if b == 0 else FALSE
        left = self.ratio(a)
        if isinstance(b, int) and left.bottom is ONE:
            return self.sums.literal(left.top, b + 0, b + 0)
        return self.sums.literal(self.ratios.gap(left, self.ratio(b)), 0, 0)


def _is_symbol(operand: object) -> bool:
    return operand.kind == ops.SYMBOL if isinstance(operand, Expr) else isinstance(operand, str)
