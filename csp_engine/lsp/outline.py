"""What a puzzle declares, and where each name can be seen. Nothing is ground or solved."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from csp_engine.language import syntax
from csp_engine.language.files import File
from csp_engine.language.reading.ordering import children, item_and_value
from csp_engine.language.syntax import Literal, Name, Node, Statement
from csp_engine.loading.drafts import Draft
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Span

_MOST_CHARACTERS: Final = 500_000  # parsing more would keep the typist waiting
_MOST_BAD_LINES: Final = 12
_PARTS: Final = ("label", "value", "weight", "target", "source", "condition", "default", "start")
_LISTS: Final = ("values", "indexes", "texts", "marks")


@dataclass(frozen=True)
class Declaration:
    """`span` is the name and `whole` what declares it. With no `scope` it is seen everywhere."""

    name: str
    kind: str
    span: Span
    whole: Span
    scope: Span | None = None


class Outline:
    """A line that does not parse, as the one being typed seldom does, is passed over."""

    def __init__(self, draft: Draft, cursor: int) -> None:
        self._cursor = cursor
        self._name = draft.name
        self._declarations: list[Declaration] = []
        self.includes: list[tuple[Span, str]] = []  # each with the path of its file
        file = _parsed(draft, cursor) if len(draft.text) <= _MOST_CHARACTERS else None
        if file is not None:
            self._block(file, file.statements, None)
            paths = [each.source.name for each in file.included]
            self.includes = list(zip([each.span for each in file.includes], paths, strict=True))

    def visible(self) -> dict[tuple[str, bool], Declaration]:
        """By name, and by whether it is a function's. An inner declaration hides an outer one."""
        seen = [each for each in self._declarations if self._is_seen(each.scope)]
        seen.reverse()  # a list of items may repeat a name, whose first declaration then stands
        seen.sort(key=lambda each: -1 if each.scope is None else each.scope.start)
        return {(each.name, each.kind == "function"): each for each in seen}

    def _is_seen(self, scope: Span | None) -> bool:
        if scope is None:
            return True
        return scope.source.name == self._name and scope.start <= self._cursor <= scope.end

    def _add(self, node: Node, kind: str, whole: Span, scope: Span | None = None) -> None:
        """A name, a quoted item, or a pattern of names."""
        if isinstance(node, Name):
            self._declarations.append(Declaration(node.name, kind, node.span, whole, scope))
        elif isinstance(node, Literal) and isinstance(node.value, str):
            self._declarations.append(Declaration(node.value, kind, node.span, whole, scope))
        elif isinstance(node, syntax.Series | syntax.Map):
            for part in node.items if isinstance(node, syntax.Series) else node.keys:
                self._add(part, kind, whole, scope)

    def _block(self, file: File, block: list[Statement], scope: Span | None) -> None:
        for statement in block:
            self._declare(statement, scope)
            self._comprehensions(_expressions(statement))
            if isinstance(statement, syntax.Include):
                included = file.includes[statement]
                self._block(included, included.statements, None)
            elif isinstance(statement, syntax.For | syntax.Move):
                self._loops(statement.loops, statement.span)
                self._block(file, statement.body, statement.span)
            elif isinstance(statement, syntax.Candidates):
                self._block(file, statement.body, statement.span)
            elif isinstance(statement, syntax.If):
                self._block(file, statement.yes + statement.no, statement.span)

    def _declare(self, statement: Statement, scope: Span | None) -> None:
        whole = statement.span
        if isinstance(statement, syntax.Param):
            self._add(statement.name, "param", whole)
        elif isinstance(statement, syntax.Let):
            self._add(statement.pattern, "let", whole, scope)
        elif isinstance(statement, syntax.Define):
            self._add(statement.name, "function", whole)
            for parameter in statement.parameters:
                self._add(parameter, "parameter", whole, whole)
        elif isinstance(statement, syntax.Var | syntax.State):
            kind = "unknown" if isinstance(statement, syntax.Var) else "state"
            for declared in statement.declared:
                self._add(declared.name, kind, whole)
            if isinstance(statement.domain, syntax.Series):
                self._items([statement.domain], whole)
        elif isinstance(statement, syntax.Enum):
            self._add(statement.name, "enum", whole)
            self._items(statement.items, whole)
        elif isinstance(statement, syntax.Entities):
            for category in statement.categories:
                self._add(category.name, "category", category.span)
                self._items(category.items, category.span)
        elif isinstance(statement, syntax.Say):
            for pattern in filter(None, [*statement.subject.patterns, statement.subject.value]):
                self._add(pattern, "parameter", whole, whole)

    def _items(self, items: list[Node], whole: Span) -> None:
        for item in items:
            self._add(item_and_value(item)[0], "item", whole)

    def _loops(self, loops: list[syntax.Loop], scope: Span) -> None:
        for loop in loops:
            whole = Span(scope.source, loop.pattern.span.start, loop.source.span.end)
            self._add(loop.pattern, "loop variable", whole, scope)
            self._comprehensions([loop.source, loop.condition])

    def _comprehensions(self, nodes: Iterable[object]) -> None:
        for node in nodes:
            if isinstance(node, syntax.Comprehension):
                self._loops(node.loops, node.span)
                self._comprehensions([node.element])
            elif isinstance(node, Node):
                self._comprehensions(children(node))


def _expressions(statement: Statement) -> list[object]:
    found: list[object] = [getattr(statement, part, None) for part in (*_PARTS, "body")]
    for owner in (statement, getattr(statement, "drawn", None)):
        found += [node for part in _LISTS for node in getattr(owner, part, [])]
    return found


def _parsed(draft: Draft, cursor: int) -> File | None:
    """Spaces take the place of each bad line, so that the others keep their offsets."""
    lines = draft.text.split("\n")
    typing = draft.text.count("\n", 0, cursor)
    for _ in range(_MOST_BAD_LINES):
        try:
            return replace(draft, text="\n".join(lines)).parsed()
        except PuzzleError as error:
            bad = (error.line or 1) - 1
            if error.file != draft.name:
                bad = next((k for k, line in enumerate(lines) if "include" in line), 0)
            elif bad > typing and lines[typing].strip():  # an open bracket runs on
                bad = typing
            elif not lines[bad].strip():  # the text ended too soon
                bad = max((k for k in range(bad) if lines[k].strip()), default=0)
            lines[bad] = " " * len(lines[bad])
    return None
