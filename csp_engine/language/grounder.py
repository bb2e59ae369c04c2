"""Runs a file's statements, and so builds its puzzle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, final

from csp_engine.language import syntax
from csp_engine.language.files import File
from csp_engine.language.grounding.asks import ask_of
from csp_engine.language.grounding.budget import Budget, Foresight
from csp_engine.language.grounding.declarations import Declarer
from csp_engine.language.grounding.drawings import WrittenDrawing
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.forecast import Forecast
from csp_engine.language.grounding.givens import given_clues
from csp_engine.language.grounding.labels import label_of
from csp_engine.language.grounding.loops import bind, unroll
from csp_engine.language.grounding.sayings import WrittenSaying
from csp_engine.language.grounding.scopes import UNBOUND, Scope, top_scope
from csp_engine.language.states.declarations import STATE_KEYWORDS, StateDeclarer
from csp_engine.language.syntax import For, Given, If, Include, Labelled, Let, Statement
from csp_engine.model.aims import set_objective, weight_of
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError, ReadsStateError, describe
from csp_engine.model.expressions import Expr, Relation
from csp_engine.model.labels import Label
from csp_engine.model.limits import STEPS_PER_CONSTRAINT
from csp_engine.model.logic import all_of, implies, negate
from csp_engine.model.puzzle import CLUE, RULE, Constraint, Puzzle, Wish
from csp_engine.model.source import Span
from csp_engine.model.values import has_unknown

_NOUNS: Final = {syntax.RULE: "rule", syntax.CLUE: "clue", syntax.PREFER: "wish"}


@final
class Grounder(Foresight):
    def __init__(self, relations: Mapping[str, Relation], deadline: Deadline) -> None:
        self.puzzle = Puzzle()
        self.budget = Budget(deadline)
        self.reader = ExpressionReader(self.puzzle, relations, self.budget)
        # The puzzle holds its drawings, so their reader has another: a cycle is slow to be freed.
        self.mark_reader = ExpressionReader(Puzzle(), relations, Budget(deadline))
        self.mark_reader.symbols = self.reader.symbols
        self.declarer = Declarer(self.reader)
        self.states = StateDeclarer(self.declarer)
        self.scope = top_scope()
        self.file = File([])
        self.params: dict[str, object] = {}
        self.outcomes: dict[Statement, object] = {}  # of each rule or clue: see `_note_outcome`
        # What it takes to write the file out again.
        self.root = self.file
        self.stated: list[Constraint] = []  # the puzzle's own list may change later
        self.scopes: dict[Statement, Scope] = {}  # of each statement that ran outside any loop
        self.supplied: dict[Statement, object] = {}  # the value of each param that was set
        self.branches: dict[Statement, object] = {}  # the condition of each `if` outside any loop
        self.open_loops = 0
        # Where the statement at hand stands, among those of its file.
        self.top_block: list[Statement] = []
        self.top_place = 0
        self.top_scope = self.scope
        self.has_forecast = False

    def ground(self, file: File, params: dict[str, object]) -> None:
        self.puzzle.title = file.title
        self.root = file
        self._run_file(file, params, self.scope)
        self.states.finish()
        self.mark_reader.puzzle.enums = self.puzzle.enums
        self.mark_reader.puzzle.entities = self.puzzle.entities
        self.stated = [*self.puzzle.constraints, *self.puzzle.wishes]
        for statement, outcome in self.outcomes.items():
            if not isinstance(outcome, Expr):
                keyword = _NOUNS[statement.tag]
                truth = "always true" if outcome else "false"
                message = f"this {keyword} has no unknown left in it, and is {truth}"
                self.puzzle.warnings.append(describe(message, statement.span))

    def _run_file(self, file: File, params: dict[str, object], scope: Scope) -> None:
        outer_file, outer_params = self.file, self.params
        self.file, self.params = file, params
        if file.statements:
            self.puzzle.warnings += file.statements[0].span.source.warnings.values()
        self.run(file.statements, scope, True, True)
        self.file, self.params = outer_file, outer_params
        self.reader.results = self.budget.foresight = None

    def is_past(self, steps: int) -> bool:
        rest = self.top_block[self.top_place :][: 1 if self.has_forecast else None]
        self.has_forecast = True
        if self.states.first is not None:
            return False  # these are read later, in each state
        return Forecast(self.reader, steps).is_too_much(rest, self.top_scope)

    def run(self, block: list[Statement], scope: Scope, guard: object, is_top: bool) -> None:
        """Runs a block whose constraints need hold only where the guard does."""
        for place, statement in enumerate(block):
            if is_top:
                self.reader.results = {}
                self.top_block, self.top_place, self.top_scope = block, place, scope
                self.budget.foresight, self.budget.started_at = self, self.budget.steps
            if self.open_loops == 0:
                self.scopes[statement] = scope
            try:
                if type(statement) is Let:
                    scope = self._let(statement, scope, is_top)
                else:
                    self._statement(statement, scope, guard)
            except PuzzleError as error:
                error.locate(statement.span)
                raise

    def _statement(self, statement: Statement, scope: Scope, guard: object) -> None:
        tag = statement.tag
        self.states.note(statement)
        if statement.only_draws:
            self.puzzle.drawings.append(WrittenDrawing(self.mark_reader, statement, scope, guard))
        elif type(statement) is Labelled and (tag == syntax.RULE or tag == syntax.CLUE):
            if tag == syntax.RULE:
                condition = self.reader.condition(statement.value, scope)
            else:
                condition = self.reader.within(tag, statement.value, scope)
            label = label_of(self.reader, statement, scope)
            role = RULE if tag == syntax.RULE else CLUE
            self._note_outcome(statement, self._add(condition, guard, role, label, statement.span))
            if statement.drawn is not None:
                drawing = WrittenDrawing(self.mark_reader, statement.drawn, scope, True)
                self.puzzle.constraints[-1].drawing = drawing
        elif type(statement) is For:
            self._for(statement, scope, guard)
        elif type(statement) is If:
            self._if(statement, scope, guard)
        elif isinstance(statement, Labelled) and tag == syntax.PREFER:
            self._wish(statement, scope, guard)
        elif isinstance(statement, Given):
            self._given(statement, scope, guard)
        elif tag in STATE_KEYWORDS:
            self.states.declare(statement, scope)
        elif guard is not True:
            hint = "only rules, clues and wishes can; for a value, write `if ... then ... else ...`"
            raise PuzzleError("this statement cannot depend on an unknown condition", None, hint)
        else:
            self._unconditional(statement, scope)

    def _given(self, statement: Given, scope: Scope, guard: object) -> None:
        target, marks = self.reader.value(statement.target, scope), statement.drawn
        drawing = None if marks is None else WrittenDrawing(self.mark_reader, marks, scope, True)
        for condition, label in given_clues(target, self.reader.value(statement.source, scope)):
            stated = self._add(condition, guard, CLUE, label, statement.span)
            if drawing is not None:
                drawing.given.append(stated)
                self.puzzle.constraints[-1].drawing = drawing

    def _unconditional(self, statement: Statement, scope: Scope) -> None:
        if isinstance(statement, syntax.Param):
            self.supplied[statement] = self.params.get(statement.name.name, UNBOUND)
            self.declarer.param(statement, self.supplied[statement], scope)
        elif isinstance(statement, syntax.Var):
            self.declarer.var(statement, scope)
        elif isinstance(statement, syntax.Enum):
            self.declarer.enum(statement, scope)
        elif isinstance(statement, syntax.Entities):
            self.declarer.entities(statement, scope)
        elif isinstance(statement, syntax.Define):
            self.declarer.define(statement, scope)
        elif isinstance(statement, Include):
            self._include(statement, scope)
        elif isinstance(statement, syntax.Say):
            subject = self.reader.value(statement.subject.name, scope)
            saying = WrittenSaying(self.mark_reader, statement, scope, subject)
            saying.try_out(self.reader)
            self.puzzle.sayings.append(saying)
        elif isinstance(statement, Labelled):
            if statement.tag == syntax.ASK:
                self._ask(statement, scope)
            else:
                value = self.reader.value(statement.value, scope)
                set_objective(self.puzzle, value, statement.tag == syntax.MAXIMIZE, statement.span)
        else:
            assert statement.tag in (syntax.TITLE, syntax.CANDIDATES)

    def _let(self, statement: Let, scope: Scope, is_top: bool) -> Scope:
        try:
            inner = bind(statement.pattern, self.reader.value(statement.value, scope), scope, False)
        except ReadsStateError:
            inner = self.states.let(statement, scope)
        if not is_top:
            return inner
        for binding in inner.bindings():
            self.declarer.name(binding.name, statement.pattern.span, binding.value, scope)
        return scope

    def _for(self, statement: For, scope: Scope, guard: object) -> None:
        passes = unroll(self.reader, statement.loops, scope, True)
        started_at = self.budget.steps
        self.open_loops += 1
        for place, inner in enumerate(passes.scopes):
            self.run(statement.body, inner, _both(guard, passes.guards[place]), False)
            self.budget.check_pace(started_at, place + 1, len(passes.scopes))
        self.open_loops -= 1

    def _if(self, statement: If, scope: Scope, guard: object) -> None:
        condition = self.reader.condition(statement.condition, scope)
        if self.open_loops == 0:
            self.branches[statement] = condition
        if condition is not False:
            self.run(statement.yes, scope, _both(guard, condition), False)
        if condition is not True and statement.no:
            self.run(statement.no, scope, _both(guard, negate(condition)), False)

    def _add(self, condition: object, guard: object, role: int, label: Label, span: Span) -> object:
        if guard is not True:
            condition = implies(guard, condition)
        self.budget.spend(STEPS_PER_CONSTRAINT)
        self.puzzle.constraints.append(Constraint(condition, role, label, span))
        return condition

    def _note_outcome(self, statement: Statement, condition: object) -> None:
        """A pass that is plainly true, as at a grid's border, is a slip only if all are."""
        if condition is False or self.outcomes.get(statement, True) is True:
            self.outcomes[statement] = condition

    def _ask(self, statement: Labelled, scope: Scope) -> None:
        if self.states.first is not None:
            self.states.ask(statement, scope)
            return
        self.budget.spend(STEPS_PER_CONSTRAINT)
        self.puzzle.asks.append(ask_of(self.reader, statement, scope, self.declarer.has_hidden))

    def _wish(self, statement: Labelled, scope: Scope, guard: object) -> None:
        condition = implies(guard, self.reader.condition(statement.value, scope))
        weight = 1 if statement.weight is None else self.reader.value(statement.weight, scope)
        label = label_of(self.reader, statement, scope)
        self.budget.spend(STEPS_PER_CONSTRAINT)
        self.puzzle.wishes.append(Wish(condition, weight_of(weight), label, statement.span))
        self._note_outcome(statement, condition)

    def _include(self, statement: Include, scope: Scope) -> None:
        """A param of the included file is set by `with`, else by the includer's of that name."""
        file = self.file.includes[statement]
        params = dict(self.params)
        for name in file.params:
            if name in self.file.own_params and name in scope.namespace.values:
                params[name] = scope.namespace.values[name]
        for place, written in enumerate(statement.names):
            value = self.reader.value(statement.values[place], scope)
            if has_unknown(value):
                raise PuzzleError(f"the param `{written.name}` must be constant", written.span)
            params[written.name] = value
        inner = top_scope()
        inner.namespace.adopt(scope.namespace)
        self._run_file(file, params, inner)
        scope.namespace.adopt(inner.namespace)


def _both(a: object, b: object) -> object:
    return b if a is True else all_of([a, b])
