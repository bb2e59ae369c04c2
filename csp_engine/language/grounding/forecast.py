"""A lower bound on the steps that statements will take, found without building anything."""

from __future__ import annotations

from typing import Final, final

from csp_engine.language import syntax
from csp_engine.language.grounding.loops import LoopReader, bind, loop_source
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.reading.ordering import children
from csp_engine.language.syntax import Comprehension, For, If, Labelled, Let, Loop, Node, Statement
from csp_engine.model.errors import PuzzleError
from csp_engine.model.limits import STEPS_PER_CONSTRAINT
from csp_engine.model.lists import entry_at, length

_MOST_EFFORT: Final = 12_000_000  # steps that forecasting may itself take: about a second
_COUNTING_OPERANDS: Final = (syntax.SUM, syntax.PRODUCT, syntax.LIST, syntax.TUPLE)
_SHORT_CIRCUITING: Final = (syntax.AND, syntax.OR, syntax.IMPLIES, syntax.CONDITIONAL)
_CONSTRAINING: Final = (syntax.RULE, syntax.CLUE, syntax.PREFER)


@final
class Forecast:
    """It reads what loops run over and what `if`s test, and counts the rest from its syntax."""

    def __init__(self, reader: LoopReader, enough: int) -> None:
        self.reader = reader
        self.enough = enough
        self.gives_up_at = reader.budget.steps + _MOST_EFFORT
        self.steps = 0
        self.readings = 0  # of values; work that needed none costs the same in every pass

    def is_too_much(self, statements: list[Statement], scope: Scope) -> bool:
        """Of the statements up to the first that declares a name."""
        for statement in statements:
            try:
                self._block([statement], scope)
            except PuzzleError:
                break  # it will fail by itself
            if not isinstance(statement, (For, Labelled, syntax.Given)):
                break
        return self.steps > self.enough

    def _block(self, block: list[Statement], scope: Scope) -> None:
        for place, statement in enumerate(block):
            if statement.only_draws:
                continue
            if isinstance(statement, For):
                self._loops(statement.loops, statement, scope)
            elif isinstance(statement, If):
                self._expression(statement.condition, scope)
                holds = self._read(statement.condition, scope)
                self._block([] if holds is False else statement.yes, scope)
                self._block([] if holds is True else statement.no, scope)
            elif isinstance(statement, Let):
                self._expression(statement.value, scope)
                if place + 1 < len(block):
                    value = self._read(statement.value, scope)
                    scope = bind(statement.pattern, value, scope, False)
            elif isinstance(statement, Labelled) and statement.tag in _CONSTRAINING:
                self.steps += STEPS_PER_CONSTRAINT
                self._expression(statement.value, scope)

    def _loops(self, loops: list[Loop], owner: object, scope: Scope) -> None:
        if not loops:
            if isinstance(owner, For):
                self._block(owner.body, scope)
            elif isinstance(owner, Comprehension):
                self._expression(owner.element, scope)
            return
        loop, inner_loops = loops[0], loops[1:]
        source = loop_source(self._read(loop.source, scope))
        count, usual = length(source), -1
        for turn in range(count):
            if self.steps > self.enough or self.reader.budget.steps > self.gives_up_at:
                return
            self.steps += 1
            inner = bind(loop.pattern, entry_at(source, turn), scope, True)
            if loop.condition is not None and self._read(loop.condition, inner) is False:
                continue
            if usual >= 0:
                self.steps += usual
                continue
            steps, readings = self.steps, self.readings
            self._loops(inner_loops, owner, inner)
            if self.readings == readings:
                usual = self.steps - steps
                if loop.condition is None:
                    self.steps += (usual + 1) * (count - turn - 1)
                    return

    def _expression(self, node: Node, scope: Scope) -> None:
        if node.tag in (syntax.NAME, syntax.LITERAL):
            return
        if isinstance(node, Comprehension):
            self._loops(node.loops, node, scope)
            return
        self.steps += node.tag != syntax.CALL  # which pays for an argument that it may skip
        operands = children(node)
        if node.tag in _COUNTING_OPERANDS:
            self.steps += len(operands)
        elif node.tag == syntax.INDEX:
            self.steps += len(operands) - 1
        elif node.tag in _SHORT_CIRCUITING:
            operands = operands[:1]
        elif node.tag == syntax.COMPARE:
            operands = operands[:2]
        elif node.tag in (syntax.IN, syntax.NOT_IN):
            operands = operands[:1]  # a range here is read by its ends
        for operand in operands:
            self._expression(operand, scope)

    def _read(self, node: Node, scope: Scope) -> object:
        self.readings += 1
        self.reader.budget.spend(1)
        return self.reader.value(node, scope)
