"""Labels whose text is made only if someone reads it."""

from __future__ import annotations

from csp_engine.language.grounding.scopes import Scope
from csp_engine.model.kinds import quote, show
from csp_engine.model.limits import check_length
from csp_engine.model.puzzle import Label
from csp_engine.model.source import Span


def interpolate(texts: list[str], values: list[object]) -> str:
    pieces = [texts[0]]
    size = 0
    for place, value in enumerate(values):
        shown = show(value)
        size += len(shown)
        check_length(size)
        pieces += [shown, texts[place + 1]]
    return "".join(pieces)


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
