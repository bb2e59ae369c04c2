"""What the grammar's statement rules make, and which blocks allow which statements."""

from __future__ import annotations

from typing import Any, Final

from csp_engine.language import syntax
from csp_engine.language.reading.build_expressions import Builder
from csp_engine.language.reading.limits import MAX_NESTING, too_deep
from csp_engine.language.syntax import Literal, Name, Node, Statement
from csp_engine.model.entities import MARKS
from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.marks import check_mark
from csp_engine.model.source import Span

LABELLED_TAGS: Final = {
    "rule": syntax.RULE,
    "clue": syntax.CLUE,
    "prefer": syntax.PREFER,
    "ask": syntax.ASK,
    "minimize": syntax.MINIMIZE,
    "maximize": syntax.MAXIMIZE,
    "always": syntax.ALWAYS,
    "goal": syntax.GOAL,
    "estimate": syntax.ESTIMATE,
    "when": syntax.WHEN,
    "cost": syntax.COST,
}
_DRAWABLE: Final = (syntax.RULE, syntax.CLUE, syntax.ALWAYS)
_MOVE_PARTS: Final = (syntax.WHEN, syntax.SET, syntax.COST)
# Besides `let`, `for` and `if`, which go anywhere.
_ALLOWED: Final = {
    "for": (
        [syntax.RULE, syntax.CLUE, syntax.PREFER, syntax.ASK, syntax.DRAW],
        "`rule`, `clue`, `prefer`, `ask`, `draw`",
    ),
    "candidates": (
        [syntax.CLUE, syntax.GIVEN, syntax.RULE, syntax.ALWAYS],
        "`clue`, `given`, `rule`, `always`",
    ),
    "move": ([syntax.WHEN, syntax.SET, syntax.COST], "`when`, `set`, `cost`"),
}


def check_places(statements: list[Statement], block: str = "", depth: int = 0) -> None:
    """Refuse a statement in a block that does not allow it, and blocks nested too deep."""
    for statement in statements:
        tag = statement.tag
        if depth > MAX_NESTING:
            raise too_deep(statement.span)
        if isinstance(statement, syntax.For):
            check_places(statement.body, block or "for", depth + len(statement.loops))
        elif isinstance(statement, syntax.If):
            check_places(statement.yes, block, depth + 1)
            check_places(statement.no, block, depth + 1)
        elif block:
            allowed, words = _ALLOWED[block]
            if tag != syntax.LET and tag not in allowed:
                raise PuzzleError(
                    f"this statement cannot stand inside `{block}`",
                    statement.span,
                    f"the block takes {words}, `let`, `for` and `if`",
                )
        elif isinstance(statement, syntax.Labelled) and tag == syntax.ALWAYS and statement.drawn:
            raise _undrawable(statement.drawn)
        elif tag in _MOVE_PARTS:
            raise PuzzleError(
                "`when`, `set` and `cost` belong inside a `move`",
                statement.span,
                "a constraint starts with `rule`, and a named value with `let`",
            )
        elif isinstance(statement, syntax.Move):
            check_places(statement.body, "move", depth + 1 + len(statement.loops))
        elif isinstance(statement, syntax.Candidates):
            check_places(statement.body, "candidates", depth + 1)


def assignment(place: Node, value: Node, span: Span) -> syntax.Set:
    """`set place = value`."""
    indexes: list[Node] = []
    while not isinstance(place, Name):
        if isinstance(place, syntax.Index):
            indexes = place.indexes + indexes
            place = place.target
        elif isinstance(place, syntax.Field):
            indexes.insert(0, Literal(place.field.span, place.field.name))
            place = place.target
        else:
            raise PuzzleError("`set` takes a part of the state, as in `x` or `x[i]`", place.span)
    return syntax.Set(span, place, indexes, value)


def drawn_as(statement: Statement, marks: syntax.Draw | None) -> Statement:
    """The statement, with these marks as its own."""
    if marks is None:
        return statement
    if isinstance(statement, syntax.Given):  # noqa: SIM114
        statement.drawn = marks
    elif isinstance(statement, syntax.Labelled) and statement.tag in _DRAWABLE:
        statement.drawn = marks
    else:
        raise _undrawable(marks)
    return statement


def _undrawable(marks: syntax.Draw) -> PuzzleError:
    message = "only a rule, a clue or a `given` can be `drawn as` marks"
    return PuzzleError(message, marks.span, "give them a `draw` of their own")


def _draw(calls: list[syntax.Call], span: Span, on_corners: bool) -> object:
    for call in calls:
        check_mark(call.function.name, len(call.arguments), call.function.span)
    return syntax.Draw(span, calls, on_corners)


def _marks(values: list[Any], span: Span) -> object:
    return _draw(values[0], span, False)


def _corner_marks(values: list[Any], span: Span) -> object:
    return _draw(values[0], span, True)


def _subject(values: list[Any], span: Span) -> object:
    return syntax.Subject(span, values[0], values[1] or [], values[2])


def _say(values: list[Any], span: Span) -> object:
    return syntax.Say(span, values[0], [text for text in values[1:] if text is not None])


def _assignment(values: list[Any], span: Span) -> object:
    return assignment(values[0], values[1], span)


def _title(values: list[Any], span: Span) -> object:
    text: Literal = values[0]
    return syntax.Title(span, str(text.value))


def _param(values: list[Any], span: Span) -> object:
    return syntax.Param(span, values[0], values[1])


def _let(values: list[Any], span: Span) -> object:
    return syntax.Let(span, values[0], values[1])


def _enum(values: list[Any], span: Span) -> object:
    return syntax.Enum(span, values[0], values[1])


def _var(values: list[Any], span: Span) -> object:
    return syntax.Var(span, values[0], values[1], False)


def _hidden_var(values: list[Any], span: Span) -> object:
    return syntax.Var(span, values[0], values[1], True)


def _declared(values: list[Any], span: Span) -> object:
    return syntax.Declared(span, values[0], values[1] or [])


def _entities(values: list[Any], span: Span) -> object:
    return syntax.Entities(span, values[0], False)


def _circular_entities(values: list[Any], span: Span) -> object:
    return syntax.Entities(span, values[0], True)


def _category(values: list[Any], span: Span) -> object:
    mark: Name | None = values[0]
    name: Any = values[1]
    if isinstance(name, Literal):
        name = Name(name.span, str(name.value))
    if mark is not None and mark.name not in MARKS:
        hint = did_you_mean(mark.name, list(MARKS)) or "a name with a space in it needs quotes"
        message = f"expected `ordered`, `spare` or `shared`, but found `{mark.name}`"
        raise PuzzleError(message, mark.span, hint)
    return syntax.Category(span, None if mark is None else mark.name, name, values[2])


def _given(values: list[Any], span: Span) -> object:
    return drawn_as(syntax.Given(span, values[0], values[1]), values[2])


def _for_block(values: list[Any], span: Span) -> object:
    return syntax.For(span, values[0], values[1])


def _if_block(values: list[Any], span: Span) -> object:
    return syntax.If(span, values[0], values[1], values[2] or [])


def _define(values: list[Any], span: Span) -> object:
    return syntax.Define(span, values[0][0], values[0][1] or [], values[1])


def _include(values: list[Any], span: Span) -> object:
    file: Literal = values[0]
    settings: list[list[Any]] = values[1] or []
    names = [setting[0] for setting in settings]
    return syntax.Include(span, str(file.value), names, [setting[1] for setting in settings])


def _candidates(values: list[Any], span: Span) -> object:
    return syntax.Candidates(span, values[0])


def _state(values: list[Any], span: Span) -> object:
    return syntax.State(span, values[0], values[1], values[2])


def _move(values: list[Any], span: Span) -> object:
    return syntax.Move(span, values[0], values[1] or [], values[2])


def _labelled(values: list[Any], span: Span) -> object:
    statement = syntax.Labelled(LABELLED_TAGS[values[0]], span, values[1], values[2])
    return drawn_as(statement, values[3])


def _wish(values: list[Any], span: Span) -> object:
    wish = syntax.Labelled(syntax.PREFER, span, values[-2], values[-1])
    wish.weight = values[0] if len(values) == 3 else None
    return wish


def _unlabelled(values: list[Any], span: Span) -> object:
    return syntax.Labelled(LABELLED_TAGS[values[0]], span, None, values[1])


BUILDERS: Final[dict[str, Builder]] = {
    "title": _title,
    "param": _param,
    "let": _let,
    "enum": _enum,
    "var": _var,
    "hidden_var": _hidden_var,
    "declared": _declared,
    "entities": _entities,
    "circular_entities": _circular_entities,
    "category": _category,
    "given": _given,
    "for_block": _for_block,
    "if_block": _if_block,
    "define": _define,
    "include": _include,
    "candidates": _candidates,
    "state": _state,
    "move": _move,
    "assignment": _assignment,
    "labelled": _labelled,
    "subject": _subject,
    "say": _say,
    "marks": _marks,
    "corner_marks": _corner_marks,
    "wish": _wish,
    "weighted_wish": _wish,
    "unlabelled": _unlabelled,
}
