"""Unrolling `for`: in a statement, in a comprehension, or in a move."""

from __future__ import annotations

from typing import final

from csp_engine.language.grounding.budget import Budget
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import Loop, Name, Node, Series
from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import boolean, expected, in_words
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entries, entry_at, is_sequence, length
from csp_engine.model.logic import all_of
from csp_engine.model.values import is_range, valued


class LoopReader:
    """What a loop needs from the reader of expressions, which in turn needs loops."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def value(self, node: Node, scope: Scope) -> object:
        raise NotImplementedError

    def condition(self, node: Node, scope: Scope) -> object:
        """The value, which must be a Boolean."""
        try:
            return boolean(self.value(node, scope))
        except PuzzleError as error:
            error.locate(node.span)
            raise


@final
class Passes:
    """The scope of each pass, and its guard: `True`, or the unknown filters that it depends on."""

    def __init__(self, scopes: list[Scope], guards: list[object]) -> None:
        self.scopes = scopes
        self.guards = guards


def unroll(reader: LoopReader, loops: list[Loop], scope: Scope, unknown_filters: bool) -> Passes:
    passes = Passes([scope], [True])
    for loop in loops:
        try:
            passes = _nest(reader, loop, passes, unknown_filters)
        except PuzzleError as error:
            error.locate(loop.source.span)
            raise
    return passes


def is_plain_loop(loops: list[Loop]) -> bool:
    return len(loops) == 1 and loops[0].condition is None


def each_value(reader: LoopReader, element: Node, loop: Loop, scope: Scope) -> list[object]:
    """A comprehension of one loop with no filter, the usual kind, needs no list of passes."""
    budget = reader.budget
    try:
        made = entries(loop_source(reader.value(loop.source, scope))).copy()
        budget.spend(len(made))
    except PuzzleError as error:
        error.locate(loop.source.span)
        raise
    started_at = budget.steps
    inner: Scope | None = None
    for place in range(len(made)):
        inner = _rebind(loop.pattern, made[place], scope, inner)
        made[place] = reader.value(element, inner)
        budget.check_pace(started_at, place + 1, len(made))
    return made


def _nest(reader: LoopReader, loop: Loop, outer: Passes, unknown_filters: bool) -> Passes:
    """Every source is sized before any pass is made, so that too many are refused at once."""
    sources = [loop_source(reader.value(loop.source, scope)) for scope in outer.scopes]
    count = 0
    for source in sources:
        count += length(source)
    condition = loop.condition
    reader.budget.expect(count if condition is None else 2 * count)
    if condition is None:
        check_length(count)
    inner = Passes([], [])
    started_at, done = reader.budget.steps, 0
    for place, source in enumerate(sources):
        around, outer_guard = outer.scopes[place], outer.guards[place]
        listed, first = (None, source.start) if is_range(source) else (entries(source), 0)
        unused: Scope | None = None
        for turn in range(length(source)):
            reader.budget.spend(1)
            entry: object = first + turn if listed is None else listed[turn]
            scope = unused = _rebind(loop.pattern, entry, around, unused)
            guard = outer_guard
            if condition is not None:
                kept = reader.condition(condition, scope)
                done += 1
                reader.budget.check_pace(started_at, done, count)
                if kept is False:
                    continue
                if kept is not True:
                    if not unknown_filters:
                        raise _unknown_filter(condition)
                    guard = all_of([guard, kept])
                check_length(len(inner.scopes) + 1)
            unused = None
            inner.scopes.append(scope)
            inner.guards.append(guard)
    return inner


def _rebind(pattern: Node, value: object, around: Scope, unused: Scope | None) -> Scope:
    """As `bind`. No value keeps a scope, so one that only expressions have seen serves again."""
    if unused is None or type(pattern) is not Name:
        return bind(pattern, value, around, True)
    unused.value = value
    return unused


def loop_source(value: object) -> object:
    if isinstance(value, dict):
        return list(value)
    if type(value) is int:
        raise expected("a list to loop over", value, "for the numbers up to `n`, write `1..n`")
    return value


def _unknown_filter(condition: Node) -> PuzzleError:
    return PuzzleError(
        "this filter depends on an unknown, so the list would have no fixed length",
        condition.span,
        "only `sum`, `all` and `any` take such a filter; or write `if ... then ... else ...`",
    )


def bind(pattern: Node, value: object, scope: Scope, is_loop: bool) -> Scope:
    """The scope with a pattern's names standing for the parts of a value."""
    if type(pattern) is Name:
        return scope.bind(pattern.name, value, is_loop)
    assert isinstance(pattern, Series)
    wanted, value = len(pattern.items), valued(value)
    if not is_sequence(value) or length(value) != wanted:
        found = f"{length(value)} values" if is_sequence(value) else in_words(value)
        raise PuzzleError(f"cannot unpack {found} into {wanted} names", pattern.span)
    for place, part in enumerate(pattern.items):
        scope = bind(part, entry_at(value, place), scope, is_loop)
    return scope
