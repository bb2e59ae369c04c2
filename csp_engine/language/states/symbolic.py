"""The value of an expression in an unknown state, with the conditions for it to be defined."""

from __future__ import annotations

from typing import Final

from csp_engine.language import syntax
from csp_engine.language.grounding import operators
from csp_engine.language.grounding.expressions import ExpressionReader, guarded_element
from csp_engine.language.grounding.loops import bind, loop_source
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.states.reader import StateReader
from csp_engine.language.syntax import Binary, Chain, Comprehension, Conditional, Loop, Node
from csp_engine.model import expressions as ops
from csp_engine.model import logic
from csp_engine.model.choices import choose
from csp_engine.model.errors import NotKnownError, PuzzleError, UndefinedError
from csp_engine.model.evaluator import UNDEFINED
from csp_engine.model.expressions import BOOLEAN, MIXED, Expr
from csp_engine.model.indexing import index
from csp_engine.model.lists import entries, flatten
from csp_engine.model.values import Array, Sentence, check_size, has_unknown, parts

_TOTAL: Final = (ops.SUM, ops.PRODUCT, ops.ABS, ops.MIN, ops.MAX, ops.IF)


def expressions_in(value: object) -> list[Expr]:
    """The outermost expressions in a value."""
    if isinstance(value, Expr):
        return [value]
    return [expr for part in parts(value) or [] for expr in expressions_in(part)]


class SymbolicReader(StateReader):
    """Where all of `required` hold, each value is what `StateReader` would have found.

    Where one fails, `StateReader` would have met something undefined, or a `when` that fails.
    """

    def __init__(self, outer: ExpressionReader) -> None:
        super().__init__(outer)
        self.required: list[object] = []
        self.vouched: set[Expr] = set()  # whose being defined is required already
        self.operands: list[object] = []  # of the expressions that are open

    def begin(self, values: list[object], in_move: bool) -> None:
        self.enter(values, in_move)
        self.required, self.guards, self.operands, self.vouched = [], [], [], set()

    def mark(self) -> int:
        return len(self.required)

    def if_defined(self, condition: object, mark: int) -> object:
        needed = self.required[mark:]
        del self.required[mark:]
        self.derived = {}  # what they require has just been taken away
        return logic.all_of([*needed, condition])

    def require(self, condition: object) -> None:
        if self.guards:
            condition = logic.implies(logic.all_of(self.guards), condition)
        if condition is not True:
            self.required.append(condition)

    def need_constant(self, value: object) -> None:
        if has_unknown(value):
            raise NotKnownError([value])

    def value(self, node: Node, scope: Scope) -> object:
        height = len(self.operands)
        try:
            result = super().value(node, scope)
            if node.tag != syntax.NAME and not self._vouch_for(result):
                raise NotKnownError(self.operands[height:])
        except UndefinedError:
            raise
        except PuzzleError:
            raise NotKnownError(self.operands[height:]) from None
        del self.operands[height:]
        self.operands.append(result)
        return result

    def _vouch_for(self, value: object) -> bool:
        """Requires that a value be defined. False if it may hide a mistake."""
        if isinstance(value, Sentence):
            return False
        check_size(value)
        for expr in expressions_in(value):
            if expr.kind == MIXED or (expr.op == ops.POWER and isinstance(expr.args[1], Expr)):
                return False
            if self._may_fail(expr):
                self.require(logic.defined([expr]))
            self.vouched.add(expr)
        return True

    def _may_fail(self, operand: object) -> bool:
        if not isinstance(operand, Expr) or not operand.partial or operand in self.vouched:
            return False
        last = operand.args[-1]
        by_constant = ops.DIVIDE <= operand.op <= ops.POWER and isinstance(last, int) and last > 0
        if not by_constant and operand.op not in _TOTAL:
            return True
        return any(self._may_fail(each) for each in operand.args)

    def lookup(self, target: object, keys: list[object]) -> object:
        found = index(target, keys)
        if has_unknown(keys):
            chosen = expressions_in(found)
            if not chosen or not self._vouch_for(found):
                raise NotKnownError([keys])
            # A Boolean that is out of range is false, not undefined, so a number must stand in.
            if any(expr.kind == BOOLEAN for expr in chosen):
                self.require(logic.defined([index(_zeros_like(target), keys)]))
        return found

    def _where(self, guards: list[object], node: Node, scope: Scope, is_test: bool) -> object:
        """A value that is read only where the guards hold; `UNDEFINED` if it never is defined."""
        depth = len(self.guards)
        self.guards += [guard for guard in guards if guard is not True]
        try:
            return self.condition(node, scope) if is_test else self.value(node, scope)
        except UndefinedError:
            if len(self.guards) == depth:
                raise
            self.require(False)
            return UNDEFINED
        finally:
            del self.guards[depth:]

    def _test_where(self, guards: list[object], node: Node, scope: Scope) -> object:
        found = self._where(guards, node, scope, True)
        return False if found is UNDEFINED else found

    def _connective(self, nodes: list[Node], scope: Scope, deciding: bool) -> object:
        conditions: list[object] = []
        reached: list[object] = []
        for node in nodes:
            condition = self._test_where(reached, node, scope)
            if isinstance(condition, Expr):
                conditions.append(condition)
                reached.append(logic.negate(condition) if deciding else condition)
            elif bool(condition) == deciding:
                return deciding
        return logic.any_of(conditions) if deciding else logic.all_of(conditions)

    def _compare(self, node: Chain, scope: Scope) -> object:
        left = self.value(node.operands[0], scope)
        links: list[object] = []
        for place, operator in enumerate(node.operators):
            right = self._where(links, node.operands[place + 1], scope, False)
            if right is UNDEFINED:
                return False
            link = operators.compare(self.puzzle, operator, left, right)
            if link is False:
                return False
            links.append(link)
            left = right
        return logic.all_of(links)

    def _binary(self, node: Binary, scope: Scope) -> object:
        if node.tag == syntax.IMPLIES:
            premise = self.condition(node.left, scope)
            if premise is False:
                return True
            return logic.implies(premise, self._test_where([premise], node.right, scope))
        result = super()._binary(node, scope)
        if node.right.tag == syntax.RANGE and (node.tag == syntax.IN or node.tag == syntax.NOT_IN):
            for end in self.operands[-2:]:
                if not _is_whole(end):
                    raise NotKnownError([end])
        return result

    def _conditional(self, node: Conditional, scope: Scope) -> object:
        condition = self.condition(node.condition, scope)
        if not isinstance(condition, Expr):
            return self.value(node.yes if condition else node.no, scope)
        yes = self._where([condition], node.yes, scope, False)
        no = self._where([logic.negate(condition)], node.no, scope, False)
        if yes is UNDEFINED and no is UNDEFINED:
            raise UndefinedError("neither branch is defined")
        if yes is UNDEFINED or no is UNDEFINED:
            return no if yes is UNDEFINED else yes
        return choose(condition, yes, no)

    def _filtered(self, function: str, node: Node, scope: Scope) -> object:
        if not isinstance(node, Comprehension):
            return self.value(node, scope)
        passes: list[tuple[Scope, list[object]]] = [(scope, [])]
        for loop in node.loops:
            passes = [each for outer, guards in passes for each in self._turns(loop, outer, guards)]
        elements: list[object] = []
        for inner, guards in passes:
            found = self._where(guards, node.element, inner, False)
            if found is not UNDEFINED and guards:
                guard = logic.all_of(guards)
                elements += [guarded_element(function, guard, each) for each in flatten(found)]
            elif found is not UNDEFINED:
                elements.append(found)
        return elements

    def _turns(
        self, loop: Loop, scope: Scope, guards: list[object]
    ) -> list[tuple[Scope, list[object]]]:
        source = self._where(guards, loop.source, scope, False)
        turns: list[tuple[Scope, list[object]]] = []
        test = loop.condition
        for entry in [] if source is UNDEFINED else entries(loop_source(source)):
            self.budget.spend(1)
            inner = bind(loop.pattern, entry, scope, True)
            kept: object = True if test is None else self._test_where(guards, test, inner)
            if kept is not False:
                turns.append((inner, guards if kept is True else [*guards, kept]))
        return turns


def _zeros_like(value: object) -> object:
    if isinstance(value, dict):
        return {key: _zeros_like(entry) for key, entry in value.items()}
    inside = parts(value)
    if inside is None:
        return value if isinstance(value, range) else 0
    zeros = [_zeros_like(part) for part in inside]
    if isinstance(value, Array):
        return Array(value.axis, zeros)
    return tuple(zeros) if isinstance(value, tuple) else zeros


def _is_whole(operand: object) -> bool:
    """True promises an integer. Only a slot and a plain sum of slots are looked into."""
    if isinstance(operand, ops.Sum):
        numbers = [*operand.weights, operand.constant]
        is_plain = all(isinstance(each, ops.Unknown) for each in operand.args)
        return is_plain and all(isinstance(each, int) for each in numbers)
    return isinstance(operand, (int, ops.Unknown))
