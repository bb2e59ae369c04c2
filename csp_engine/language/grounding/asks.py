"""`ask`. One with `must` or its like is read again once there are solutions to ask about."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from csp_engine.language import syntax
from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.errors import NeedsSolutionsError
from csp_engine.language.grounding.expressions import ExpressionReader
from csp_engine.language.grounding.labels import label_of
from csp_engine.language.grounding.mistakes import check_not_hidden
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import Labelled, Node
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Query
from csp_engine.model.puzzle import Ask
from csp_engine.model.values import check_size


def ask_of(reader: ExpressionReader, statement: Labelled, scope: Scope, has_hidden: bool) -> Ask:
    ask = Ask(None, label_of(reader, statement, scope), statement.span)
    try:
        ask.value = _read(reader, statement.value, scope, has_hidden)
    except NeedsSolutionsError:
        reader.open_calls = reader.open_expressions = 0
        ask.reread = partial(_reread, reader, statement.value, scope)
    return ask


def _read(reader: ExpressionReader, node: Node, scope: Scope, has_hidden: bool) -> object:
    value = reader.within(syntax.ASK, node, scope)
    check_size([value])
    try:
        check_not_hidden(value if has_hidden else None)
    except PuzzleError as error:
        raise error.locate(node.span) from None
    return value


def _reread(
    first: ExpressionReader,
    node: Node,
    scope: Scope,
    oracle: Callable[[Query], object],
    deadline: Deadline,
) -> object:
    reader = ExpressionReader(first.puzzle, first.relations, Budget(deadline))
    reader.symbols, reader.oracle, reader.results = first.symbols, oracle, {}
    return _read(reader, node, scope, True)
