"""`regex(xs, "1 0* (2|3){2}")`: the whole list matches a pattern."""

from __future__ import annotations

from csp_engine.constraints.arguments import scalars
from csp_engine.constraints.automaton import Automaton
from csp_engine.constraints.base import Builder, ConstraintType, Lit
from csp_engine.constraints.pattern import compile_pattern
from csp_engine.constraints.regular import post_regular
from csp_engine.model.comparisons import check_comparable
from csp_engine.model.expressions import Call, Expr
from csp_engine.model.kinds import text


class RegexType(ConstraintType):
    def build(self, arguments: list[object]) -> object:
        self.expect(arguments, 'xs, "pattern"')
        operands = scalars(arguments[0])
        automaton = compile_pattern(text(arguments[1]))
        if all(isinstance(operand, Expr) for operand in operands):
            for value in automaton.values():
                check_comparable(value, operands)
        return self.call(operands, automaton)

    def holds(self, values: list[object], data: object) -> bool:
        assert isinstance(data, Automaton)
        return data.accepts(values)

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        assert isinstance(call.data, Automaton)
        post_regular(builder, call.args, call.data, guard)
        return True
