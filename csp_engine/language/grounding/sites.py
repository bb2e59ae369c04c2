"""Unrolls blocks into sites: statements with their loop values, to be ground only if wanted."""

from __future__ import annotations

from typing import final

from csp_engine.language import syntax
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.givens import given_clues
from csp_engine.language.grounding.labels import label_of
from csp_engine.language.grounding.loops import bind, loop_source
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import For, Given, If, Labelled, Let, Loop, Node, Statement, Unary
from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import boolean
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entry_at, length
from csp_engine.model.logic import implies
from csp_engine.model.puzzle import CLUE, RULE, Constraint


@final
class Frame:
    """A scope, and how it came from the frame around it.

    The `pattern` took entry `turn` of the `source`, or all of it if `turn` is -1. With no
    pattern, the source is an unknown condition on all that stands inside.
    """

    def __init__(
        self,
        scope: Scope,
        parent: Frame | None,
        pattern: Node | None,
        source: Node | None,
        turn: int,
    ) -> None:
        self.scope = scope
        self.parent = parent
        self.pattern = pattern
        self.source = source
        self.turn = turn

    def guards(self, outermost: Frame | None = None) -> list[tuple[Node, Frame]]:
        """The unknown conditions that it stands under, innermost first."""
        found: list[tuple[Node, Frame]] = []
        frame: Frame | None = self
        while frame is not None and frame is not outermost:
            if frame.pattern is None and frame.source is not None:
                found.append((frame.source, frame))
            frame = frame.parent
        return found


def outer_frame(scope: Scope) -> Frame:
    return Frame(scope, None, None, None, -1)


@final
class Site:
    """One pass of a `rule`, `clue` or `ask`, or one cell of a `given`."""

    def __init__(self, statement: Statement, frame: Frame, cell: Constraint | None) -> None:
        self.statement = statement
        self.frame = frame
        self.cell = cell
        self.place = 0  # in the file's order


@final
class Unroller:
    def __init__(self, reader: ExpressionReader) -> None:
        self.reader = reader

    def collect(self, block: list[Statement], frame: Frame, sites: list[Site]) -> None:
        for statement in block:
            try:
                frame = self._statement(statement, frame, sites)
            except PuzzleError as error:
                error.locate(statement.span)
                raise

    def _statement(self, statement: Statement, frame: Frame, sites: list[Site]) -> Frame:
        reader, scope = self.reader, frame.scope
        if statement.only_draws:
            return frame
        if type(statement) is Labelled:
            reader.budget.spend(1)
            sites.append(Site(statement, frame, None))
        elif isinstance(statement, Let):
            inner = bind(statement.pattern, reader.value(statement.value, scope), scope, False)
            return Frame(inner, frame, statement.pattern, statement.value, -1)
        elif isinstance(statement, For):
            for each in self.passes(statement.loops, frame):
                self.collect(statement.body, each, sites)
                check_length(len(sites))
        elif isinstance(statement, If):
            self._if(statement, frame, sites)
        elif isinstance(statement, Given):
            target = reader.value(statement.target, scope)
            for condition, label in given_clues(target, reader.value(statement.source, scope)):
                cell = Constraint(condition, CLUE, label, statement.span)
                sites.append(Site(statement, frame, cell))
        return frame

    def _if(self, statement: If, frame: Frame, sites: list[Site]) -> None:
        test = statement.condition
        holds = self.reader.condition(test, frame.scope)
        if isinstance(holds, bool):
            self.collect(statement.yes if holds else statement.no, frame, sites)
        else:
            self.collect(statement.yes, _guarded(frame, test), sites)
            self.collect(statement.no, _guarded(frame, Unary(syntax.NOT, test.span, test)), sites)

    def passes(self, loops: list[Loop], frame: Frame) -> list[Frame]:
        frames = [frame]
        for loop in loops:
            inner: list[Frame] = []
            try:
                for around in frames:
                    self._add_passes(loop, around, inner)
            except PuzzleError as error:
                error.locate(loop.source.span)
                raise
            frames = inner
        return frames

    def _add_passes(self, loop: Loop, around: Frame, frames: list[Frame]) -> None:
        reader, test = self.reader, loop.condition
        source = loop_source(reader.value(loop.source, around.scope))
        check_length(len(frames) + length(source))
        reader.budget.spend(length(source))
        for turn in range(length(source)):
            scope = bind(loop.pattern, entry_at(source, turn), around.scope, True)
            kept: object = True if test is None else reader.condition(test, scope)
            if kept is not False:
                frame = Frame(scope, around, loop.pattern, loop.source, turn)
                frames.append(frame if kept is True or test is None else _guarded(frame, test))

    def ground(self, site: Site) -> Constraint:
        """The constraint of a site that is no `ask`."""
        reader, statement, scope = self.reader, site.statement, site.frame.scope
        if site.cell is not None:
            condition, label = site.cell.condition, site.cell.label
        else:
            assert isinstance(statement, Labelled)
            condition = reader.within(statement.tag, statement.value, scope)
            condition = boolean(condition)
            label = label_of(reader, statement, scope)
        for test, frame in site.frame.guards():
            condition = implies(reader.condition(test, frame.scope), condition)
        role = RULE if statement.tag == syntax.RULE else CLUE
        return Constraint(condition, role, label, statement.span)


def _guarded(frame: Frame, test: Node) -> Frame:
    return Frame(frame.scope, frame, None, test, -1)
