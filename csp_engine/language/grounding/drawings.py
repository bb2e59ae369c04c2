"""`draw` and `drawn as`, kept as syntax until a picture is made."""

from __future__ import annotations

from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.loops import bind, unroll
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import Draw, For, If, Let, Statement
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.limits import STEPS_PER_CONSTRAINT
from csp_engine.model.logic import all_of, negate
from csp_engine.model.marks import Drawing, Mark


class WrittenDrawing(Drawing):
    """A statement that only draws, with the scope and the unknown condition that it stands in."""

    def __init__(
        self, reader: ExpressionReader, statement: Statement, scope: Scope, guard: object
    ) -> None:
        super().__init__([], statement.span)
        self.reader = reader
        self.statement = statement
        self.scope = scope
        self.guard = guard

    def marks(self) -> list[Mark]:
        first = self.reader
        reader = ExpressionReader(first.puzzle, first.relations, Budget(Deadline()))
        reader.symbols, reader.results = first.symbols, {}
        return self.read(reader)

    def read(self, reader: ExpressionReader) -> list[Mark]:
        marks: list[Mark] = []
        with DEEP_RECURSION:
            _run(reader, [self.statement], self.scope, self.guard, marks)
        return marks


def _run(
    reader: ExpressionReader, block: list[Statement], scope: Scope, guard: object, marks: list[Mark]
) -> None:
    for statement in block:
        try:
            if isinstance(statement, Let):
                scope = bind(statement.pattern, reader.value(statement.value, scope), scope, False)
            elif isinstance(statement, For):
                passes = unroll(reader, statement.loops, scope, True)
                for at, inner in enumerate(passes.scopes):
                    _run(reader, statement.body, inner, all_of([guard, passes.guards[at]]), marks)
            elif isinstance(statement, If):
                holds = reader.condition(statement.condition, scope)
                if holds is not False:
                    _run(reader, statement.yes, scope, all_of([guard, holds]), marks)
                if holds is not True:
                    _run(reader, statement.no, scope, all_of([guard, negate(holds)]), marks)
            elif isinstance(statement, Draw):
                for call in statement.marks:
                    reader.budget.spend(STEPS_PER_CONSTRAINT)
                    name, values = call.function.name, reader.values(call.arguments, scope)
                    marks.append(Mark(name, values, statement.on_corners, guard, call.span))
        except PuzzleError as error:
            error.locate(statement.span)
            raise


def drawings_in(block: list[Statement]) -> list[Statement]:
    """A block with only its `draw`s, and what leads to them."""
    kept: list[Statement] = []
    for statement in block:
        part = statement
        if isinstance(statement, For):
            part = For(statement.span, statement.loops, drawings_in(statement.body))
        elif isinstance(statement, If):
            yes, no = drawings_in(statement.yes), drawings_in(statement.no)
            part = If(statement.span, statement.condition, yes, no)
        if part.only_draws or isinstance(part, Let):
            kept.append(part)
    return kept
