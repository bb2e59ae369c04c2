"""Runs the block of a `move`, on a state that is known or unknown."""

from __future__ import annotations

from csp_engine.language import syntax
from csp_engine.language.grounding.loops import bind, loop_source
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.states.partiality import fallible_parts
from csp_engine.language.states.reader import StateReader
from csp_engine.language.states.variables import Variable, entry_along, path_to, replaced
from csp_engine.language.syntax import For, If, Labelled, Let, Loop, Move, Node, Set, Statement
from csp_engine.model.choices import choose
from csp_engine.model.errors import PuzzleError, UndefinedError, did_you_mean
from csp_engine.model.expressions import NOT, Expr
from csp_engine.model.kinds import number
from csp_engine.model.lists import entry_at, length
from csp_engine.model.logic import all_of, negate
from csp_engine.model.source import Span


class DeclaredMove:
    """A `move`, with the scope that it stands in."""

    def __init__(self, statement: Move, scope: Scope) -> None:
        self.statement = statement
        self.scope = scope
        self.label_checks: list[Node] = []  # the parts of the label that may be undefined
        for hole in statement.label.holes:
            self.label_checks += fallible_parts(hole, scope)
        self.has_cost = _has_cost(statement.body)


def _has_cost(block: list[Statement]) -> bool:
    for statement in block:
        if statement.tag == syntax.COST:
            return True
        if isinstance(statement, For) and _has_cost(statement.body):
            return True
        if isinstance(statement, If) and _has_cost(statement.yes + statement.no):
            return True
    return False


class Write:
    """A `set` that was reached, or with no variable a `cost`."""

    def __init__(
        self,
        variable: Variable | None,
        path: list[object],
        value: object,
        guards: list[object],
        span: Span,
    ) -> None:
        self.variable = variable
        self.path = path
        self.value = value
        self.guards = guards
        self.span = span

    def clashes_with(self, other: Write) -> bool:
        if self.variable is not other.variable:
            return False
        for depth in range(min(len(self.path), len(other.path))):
            if self.path[depth] != other.path[depth]:
                return False
        return not any(_negates(a, b) or _negates(b, a) for a in self.guards for b in other.guards)


def _negates(a: object, b: object) -> bool:
    return isinstance(a, Expr) and a.op == NOT and a.args[0] is b


class Effect:
    """What one pass of a move does. Its values have yet to be checked against the domains."""

    def __init__(self, scope: Scope, values: list[object], writes: list[Write]) -> None:
        self.scope = scope  # at the end of the block, for the label
        self.values = values
        self.writes = writes
        self.cost: object = 1

    def where_set(self, variable: Variable | None) -> Span | None:
        """The last `set` of a variable, or the `cost`."""
        found: Span | None = None
        for write in self.writes:
            if write.variable is variable:
                found = write.span
        return found


class MoveRunner:
    def __init__(self, reader: StateReader) -> None:
        self.reader = reader
        self.writes: list[Write] = []

    def bindings(self, loop: Loop, scope: Scope) -> list[Scope]:
        """The scope of each turn of a loop, before its filter."""
        try:
            source = loop_source(self.reader.value(loop.source, scope))
            count = length(source)
            self.reader.budget.spend(count)
        except PuzzleError as error:
            error.locate(loop.source.span)
            raise
        return [bind(loop.pattern, entry_at(source, turn), scope, True) for turn in range(count)]

    def effect(self, move: DeclaredMove, scope: Scope) -> Effect | None:
        """None if a `when` fails or anything is undefined."""
        self.writes = []
        try:
            inner = self._run(move.statement.body, scope)
            if inner is None:
                return None
            for node in move.label_checks:
                self.reader.value(node, inner)
        except UndefinedError:
            return None
        effect = Effect(inner, self.reader.current.copy(), self.writes)
        for place, write in enumerate(self.writes):
            self.reader.budget.spend(place)
            for earlier in range(place):
                if write.clashes_with(self.writes[earlier]):
                    raise _twice(write)
            _apply(write, effect)
        return effect

    def _run(self, block: list[Statement], scope: Scope) -> Scope | None:
        for statement in block:
            try:
                if isinstance(statement, Let):
                    value = self.reader.value(statement.value, scope)
                    scope = bind(statement.pattern, value, scope, False)
                elif not self._passes(statement, scope):
                    return None
            except PuzzleError as error:
                error.locate(statement.span)
                raise
        return scope

    def _passes(self, statement: Statement, scope: Scope) -> bool:
        reader = self.reader
        if isinstance(statement, Set):
            self._set(statement, scope)
            return True
        if isinstance(statement, For):
            return self._under(True, statement.loops, statement.body, scope)
        if isinstance(statement, If):
            test = reader.condition(statement.condition, scope)
            if not self._under(test, [], statement.yes, scope):
                return False
            return self._under(negate(test), [], statement.no, scope)
        assert isinstance(statement, Labelled)
        if statement.tag == syntax.COST:
            cost = number(reader.value(statement.value, scope))
            self.writes.append(Write(None, [], cost, reader.guards.copy(), statement.span))
            return True
        condition = reader.condition(statement.value, scope)
        if isinstance(condition, Expr):
            reader.require(condition)
        return condition is not False

    def _under(self, guard: object, loops: list[Loop], body: list[Statement], scope: Scope) -> bool:
        """Runs a block in its loops, where the guard holds."""
        if not isinstance(guard, Expr):
            return guard is False or self._repeat(loops, body, scope)
        self.reader.guards.append(guard)
        made = len(self.writes)
        try:
            passed = self._repeat(loops, body, scope)
        except UndefinedError:
            passed = False
        if not passed:
            self.reader.require(False)
            del self.writes[made:]
        self.reader.guards.pop()
        return True

    def _repeat(self, loops: list[Loop], body: list[Statement], scope: Scope) -> bool:
        if not loops:
            return self._run(body, scope) is not None
        test, rest = loops[0].condition, loops[1:]
        for inner in self.bindings(loops[0], scope):
            kept: object = True if test is None else self.reader.condition(test, inner)
            if not self._under(kept, rest, body, inner):
                return False
        return True

    def _set(self, statement: Set, scope: Scope) -> None:
        reader = self.reader
        variable = scope.find(statement.name.name)
        if not isinstance(variable, Variable):
            raise _not_state(statement.name, scope)
        path: list[object] = []
        if statement.indexes:
            keys = reader.values(statement.indexes, scope)
            reader.need_constant(keys)
            path = path_to(reader.current[variable.number], keys)
        value = reader.value(statement.value, scope)
        if len(path) < len(variable.sizes):
            value = variable.spread(value, len(path))
        self.writes.append(Write(variable, path, value, reader.guards.copy(), statement.span))


def _apply(write: Write, effect: Effect) -> None:
    variable, value = write.variable, write.value
    before = effect.cost if variable is None else effect.values[variable.number]
    if write.guards:
        value = choose(all_of(write.guards), value, entry_along(before, write.path))
    if variable is None:
        effect.cost = value
    else:
        effect.values[variable.number] = replaced(before, write.path, 0, value)


def _twice(write: Write) -> PuzzleError:
    if write.variable is None:
        return PuzzleError("this move has two costs", write.span, "add them up in one `cost`")
    message = f"this move sets one place of `{write.variable.name}` twice"
    return PuzzleError(message, write.span, "keep the places apart with a `when` or an `if`")


def _not_state(name: syntax.Name, scope: Scope) -> PuzzleError:
    known = scope.namespace.values
    names = [each for each in known if isinstance(known[each], Variable)]
    hint = did_you_mean(name.name, names) or "`set` changes only what `state` declares"
    if name.name in names:
        hint = "a local name hides it here: rename that one"
    return PuzzleError(f"`{name.name}` is not part of the state", name.span, hint)
