"""Labels whose text is made only if someone reads it."""

from __future__ import annotations

from csp_engine.language.grounding.loops import LoopReader
from csp_engine.language.grounding.scopes import Scope
from csp_engine.language.syntax import Labelled
from csp_engine.model.labels import Label
from csp_engine.model.printing import interpolate, quote
from csp_engine.model.source import Span


class WrittenLabel(Label):
    """A label with values in its holes."""

    def __init__(self, texts: list[str], values: list[object]) -> None:
        super().__init__("")
        self.texts = texts
        self.values = values

    def text(self) -> str:
        return interpolate(self.texts, self.values)


class SourceLabel(Label):
    """Stands in for a missing label: the source text, with its loop values."""

    def __init__(self, span: Span, scope: Scope) -> None:
        super().__init__("")
        self.span = span
        self.scope = scope

    def text(self) -> str:
        source = " ".join([line.strip() for line in self.span.text.splitlines()])
        loops = [each for each in self.scope.bindings() if each.is_loop and each.name != "_"]
        values = ", ".join([f"{each.name} = {quote(each.value)[1:-1]}" for each in loops])
        return f"{source} ({values})" if values else source


def label_of(reader: LoopReader, statement: Labelled, scope: Scope) -> Label:
    label = statement.label
    if label is None:
        return SourceLabel(statement.value.span, scope)
    reader.budget.spend(len(label.holes))
    return WrittenLabel(label.texts, [reader.value(hole, scope) for hole in label.holes])
