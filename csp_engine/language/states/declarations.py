"""The statements of a state puzzle, gathered into a system."""

from __future__ import annotations

from typing import Final

from csp_engine.language import syntax
from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.declarations import Declarer
from csp_engine.language.grounding.labels import SourceLabel, WrittenLabel
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.states.moves import DeclaredMove
from csp_engine.language.states.reader import Derived, Reading, StateReader
from csp_engine.language.states.rules import add_rules
from csp_engine.language.states.system import WrittenSystem
from csp_engine.language.states.variables import OUTSIDE, StateDomain, Variable
from csp_engine.language.syntax import Labelled, Let, Move, Name, Node, Series, State, Statement
from csp_engine.model.deadline import Deadline
from csp_engine.model.declarations import BOOL, declare_var
from csp_engine.model.errors import PuzzleError, ReadsStateError, UndefinedError
from csp_engine.model.labels import Label
from csp_engine.model.printing import quote
from csp_engine.model.puzzle import Ask, Puzzle
from csp_engine.model.values import check_size

STATE_KEYWORDS: Final = {
    syntax.STATE: "state",
    syntax.MOVE: "move",
    syntax.ALWAYS: "always",
    syntax.GOAL: "goal",
    syntax.ESTIMATE: "estimate",
}
_FOREIGN: Final = {
    syntax.VAR: ("var", "a file has either `var` and `entities`, or `state`"),
    syntax.ENTITIES: ("entities", "a file has either `var` and `entities`, or `state`"),
    syntax.RULE: ("rule", "write `always` for what every state must meet, or `goal` for the last"),
    syntax.CLUE: ("clue", "write `always` for what every state must meet, or `goal` for the last"),
    syntax.PREFER: ("prefer", "the cheapest moves are always sought: give each a `cost`"),
    syntax.GIVEN: ("given", "give the start after `=` in the `state`"),
    syntax.MINIMIZE: ("minimize", "the cheapest moves are always sought: give each a `cost`"),
    syntax.MAXIMIZE: ("maximize", "the cheapest moves are always sought: give each a `cost`"),
}


class StateDeclarer:
    def __init__(self, declarer: Declarer) -> None:
        self.declarer = declarer
        self.reader = StateReader(declarer.reader)
        self.system = WrittenSystem(self.reader)
        self.start: list[object] = []
        self.first: Statement | None = None  # that only a state puzzle may have
        self.foreign: Statement | None = None  # the first that it may not have

    def note(self, statement: Statement) -> None:
        """Refuses a mix of the two kinds of puzzle."""
        if self.first is None and statement.tag in STATE_KEYWORDS:
            self.first = statement
        elif self.foreign is None and statement.tag in _FOREIGN:
            self.foreign = statement
        if self.first is not None and self.foreign is not None:
            keyword, hint = _FOREIGN[self.foreign.tag]
            own = STATE_KEYWORDS[self.first.tag]
            if own != "state" and not self.start:
                hint = f"`{own}` belongs to state puzzles; a constraint starts with `rule`"
            raise PuzzleError(f"a puzzle cannot have both `{own}` and `{keyword}`", None, hint)

    def declare(self, statement: Statement, scope: Scope) -> None:
        system = self.system
        if isinstance(statement, State):
            self._state(statement, scope)
        elif isinstance(statement, Move):
            system.moves.append(DeclaredMove(statement, scope))
        else:
            assert isinstance(statement, Labelled)
            tag = statement.tag
            readings = system.goals if tag == syntax.GOAL else system.always
            (system.estimates if tag == syntax.ESTIMATE else readings).append(
                Reading(statement.value, scope)
            )

    def _at_start(self, node: Node, scope: Scope) -> object:
        """A declaration that reads an earlier `state` sees its start."""
        self.reader.budget = self.declarer.reader.budget
        self.reader.enter(self.start, True)
        value = self.reader.value(node, scope)
        check_size(value)
        return value

    def _state(self, statement: State, scope: Scope) -> None:
        written = statement.domain
        for declared in statement.declared:
            name, domain = declared.name.name, None
            if name in [each.name for each in self.system.variables]:
                raise PuzzleError(f"`{name}` is already declared", declared.name.span)
            if written is not None:
                is_bool = isinstance(written, Name) and written.name == "bool"
                listed = BOOL if is_bool else self._at_start(written, scope)
                domain = StateDomain(name, listed)
                self.declarer.learn_symbols(listed)
            axes = [self._at_start(axis, scope) for axis in declared.axes]
            shape = declare_var(Puzzle(), name, axes, BOOL)
            variable = Variable(name, declared.span, len(self.start), shape, len(axes), domain)
            try:
                start = _checked_start(variable, self._at_start(statement.start, scope))
            except PuzzleError as error:
                error.locate(statement.start.span)
                raise
            self.declarer.name(name, declared.name.span, variable, scope)
            self.system.variables.append(variable)
            self.start.append(start)

    def let(self, statement: Let, scope: Scope) -> Scope:
        """The scope with the names of a `let` that reads the state."""
        self._try_at_start(statement.value, scope)
        inner = scope
        for name in _names_in(statement.pattern):
            inner = inner.bind(name, Derived(name, statement, scope), False)
        return inner

    def _try_at_start(self, node: Node, scope: Scope) -> None:
        """Shows a mistake now, rather than after a search."""
        try:
            self._at_start(node, scope)
        except UndefinedError:
            return

    def ask(self, statement: Labelled, scope: Scope) -> None:
        """In the label, what reads the state is shown as it is written."""
        self._try_at_start(statement.value, scope)
        label: Label = SourceLabel(statement.value.span, scope)
        if statement.label is not None:
            holes = [self._hole(hole, scope) for hole in statement.label.holes]
            label = WrittenLabel(statement.label.texts, holes)
        asks = self.declarer.puzzle.asks
        self.system.asks[len(asks)] = Reading(statement.value, scope)
        asks.append(Ask(None, label, statement.span))

    def _hole(self, node: Node, scope: Scope) -> object:
        try:
            return self.declarer.reader.value(node, scope)
        except ReadsStateError:
            return node.span.text

    def finish(self) -> None:
        """Gives the puzzle its system, if it is a state puzzle."""
        first, system = self.first, self.system
        if first is None:
            return
        if not system.variables:
            message = f"`{STATE_KEYWORDS[first.tag]}` belongs to state puzzles, but this one has"
            raise PuzzleError(f"{message} no `state`", first.span, "`state x in 0..9 = 0` is one")
        if not system.moves:
            hint = 'add one, such as `move "add one" { set x = x + 1 }`'
            raise PuzzleError("this puzzle has `state` but no `move`", first.span, hint)
        if not system.goals:
            hint = "say where to stop, as in `goal x = 9`"
            raise PuzzleError("this puzzle has `state` but no `goal`", first.span, hint)
        system.start = system.freeze(self.start)
        system.unit_costs = not any(move.has_cost for move in system.moves)
        system.has_estimate = bool(system.estimates)
        system.start_is_allowed = system.holds(system.always, system.start)
        system.is_goal(system.start)
        system.estimate(system.start)
        deadline = self.declarer.reader.budget.deadline
        add_rules(system, self.start, deadline)
        self.reader.budget = Budget(Deadline())  # a search keeps its own time
        self.declarer.puzzle.system = system


def _checked_start(variable: Variable, written: object) -> object:
    value = variable.spread(written, 0)
    start, domain = variable.admit(value), variable.domain
    if start is OUTSIDE and domain is not None:
        odd = [cell for cell in variable.cells(value) if domain.find(cell) is OUTSIDE]
        message = f"`{variable.name}` starts with {quote(odd[0])}, which is outside its domain"
        raise PuzzleError(message, None, f"the domain is {quote(domain.listed)}")
    return start


def _names_in(pattern: Node) -> list[str]:
    if isinstance(pattern, Name):
        return [pattern.name]
    assert isinstance(pattern, Series)
    return [name for item in pattern.items for name in _names_in(item)]
