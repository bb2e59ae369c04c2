"""`regex(xs, "1 0* (2|3){2}")`: the whole list matches a pattern."""

from __future__ import annotations

from typing import Final

from csp_engine.constraints.arguments import scalars
from csp_engine.constraints.base import Builder, ConstraintType
from csp_engine.constraints.pattern import compile_pattern
from csp_engine.kernel.literals import Lit
from csp_engine.model.comparisons import check_comparable
from csp_engine.model.expressions import BOOLEAN, Call, Expr
from csp_engine.model.kinds import text
from csp_engine.propagators.extensional.automaton import Automaton
from csp_engine.propagators.extensional.regular import Regular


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


_UNNAMED: Final = object()  # stands for all the values that the automaton does not name


def post_regular(builder: Builder, xs: list[object], automaton: Automaton, guard: Lit) -> None:
    values = automaton.values()
    is_binary = values == [0, 1]
    options: list[list[Lit]] = []
    for x in xs:
        if is_binary and isinstance(x, Expr) and x.kind == BOOLEAN:
            truth = builder.literal(x)
            options.append([truth.negated(), truth])
        else:
            literals = [builder.equals(x, value) for value in values]
            options.append([*literals, builder.any_of(literals).negated()])
    states = [automaton.states_for(value) for value in [*values, _UNNAMED]]
    builder.add(Regular(automaton, options, states), guard)
