"""The value of an expression in a given state."""

from __future__ import annotations

from csp_engine.language import syntax
from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.loops import bind
from csp_engine.language.grounding.scopes import UNBOUND, Scope, Varying
from csp_engine.language.states.variables import Variable
from csp_engine.language.syntax import Let, Name, Node
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import UndefinedError
from csp_engine.model.indexing import index, plainly_lacks
from csp_engine.model.printing import quote
from csp_engine.model.values import check_size


class Derived(Varying):
    """A name from a `let` outside the moves that reads the state."""

    def __init__(self, name: str, statement: Let, scope: Scope) -> None:
        self.name = name
        self.statement = statement
        self.scope = scope


class Reading:
    """An expression that is put off until there is a state to read."""

    def __init__(self, node: Node, scope: Scope) -> None:
        self.node = node
        self.scope = scope


class StateReader(ExpressionReader):
    """In a move, what is undefined raises. Elsewhere it makes the nearest Boolean false."""

    def __init__(self, outer: ExpressionReader) -> None:
        super().__init__(outer.puzzle, outer.relations, Budget(Deadline()))
        self.symbols = outer.symbols
        self.current: list[object] = []  # by `Variable.number`
        self.derived: dict[Derived, object] = {}
        self.in_move = False
        self.guards: list[object] = []  # the unknown conditions under which it is now reading

    def enter(self, values: list[object], in_move: bool) -> None:
        self.current = values
        self.in_move = in_move
        self.open_expressions = self.open_calls = 0
        if self.derived:
            self.derived = {}

    def checked(self, reading: Reading) -> object:
        """A value that is small enough to walk."""
        value = self.value(reading.node, reading.scope)
        check_size([value])
        return value

    def varying(self, found: Varying, node: Name) -> object:
        if isinstance(found, Variable):
            return self.current[found.number]
        assert isinstance(found, Derived)
        value = self.derived.get(found, UNBOUND)
        if value is UNBOUND:
            statement = found.statement
            whole = self.value(statement.value, found.scope)
            value = bind(statement.pattern, whole, found.scope, False).find(found.name)
            if not self.guards:
                self.derived[found] = value
        return value

    def lookup(self, target: object, keys: list[object]) -> object:
        # Moves miss all the time, and the usual error's hint is slow to make.
        if not isinstance(target, list) and len(keys) == 1 and plainly_lacks(target, keys[0]):
            raise UndefinedError(f"there is no entry {quote(keys[0])}")
        return index(target, keys)

    def condition(self, node: Node, scope: Scope) -> object:
        if self.in_move:
            return super().condition(node, scope)
        mark = self.mark()
        try:
            return self.if_defined(super().condition(node, scope), mark)
        except UndefinedError:
            return self.if_defined(False, mark)

    def _compound(self, node: Node, scope: Scope) -> object:
        tag = node.tag
        if self.in_move or not (tag == syntax.COMPARE or tag == syntax.IN or tag == syntax.NOT_IN):
            return super()._compound(node, scope)
        mark = self.mark()
        try:
            return self.if_defined(super()._compound(node, scope), mark)
        except UndefinedError:
            return self.if_defined(False, mark)

    # The rest matters only where the state is unknown: see `SymbolicReader`.

    def mark(self) -> int:
        """Stands for all that has been required so far."""
        return 0

    def if_defined(self, condition: object, mark: int) -> object:
        """The condition, with all that has been required since the mark folded into it."""
        return condition

    def require(self, condition: object) -> None:
        """Notes that where the guards hold, so must this."""
        raise NotImplementedError

    def need_constant(self, value: object) -> None:
        """Gives up if the value is not known."""
