"""How a puzzle looks, as its author states it. Only pictures read this."""

from __future__ import annotations

from typing import Final

from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.source import Span

# The ways to call each mark.
MARK_FORMS: Final = {
    "text": ["grid", "value, place"],
    "note": ["grid", "value, place"],
    "shade": ["grid", "colour, place"],
    "symbol": ["grid", "name, place"],
    "borders": ["grid"],
    "lines": ["edges"],
    "cage": ["places", "places, label"],
    "path": ["places", "places, style"],
    "box": ["first, last", "first, last, label", "first, last, label, colour"],
    "board": ["height, width", "height, width, style"],
    "caption": ["text"],
}


class Mark:
    """Its arguments are values of the language. It shows only where the `guard` is true."""

    def __init__(
        self, name: str, arguments: list[object], on_corners: bool, guard: object, span: Span | None
    ) -> None:
        self.name = name
        self.arguments = arguments
        self.on_corners = on_corners
        self.guard = guard
        self.span = span

    def __reduce__(self) -> tuple[object, ...]:
        return Mark, (self.name, self.arguments, self.on_corners, self.guard, self.span)


class Drawing:
    """The marks of a `draw` or a `drawn as`. A file's are read only when they are asked for."""

    def __init__(self, stated: list[Mark], span: Span | None) -> None:
        self.stated = stated
        self.span = span
        self.given: list[object] = []  # of a `given`: the condition of each of its cells

    def __reduce__(self) -> tuple[object, ...]:
        """A file's travel unread: workers only solve, and a copy grounds the file again."""
        return Drawing, (self.stated, None)

    def marks(self) -> list[Mark]:
        return self.stated


def check_mark(name: str, count: int, span: Span | None) -> None:
    """Refuses a call that is no mark, or has the wrong number of arguments."""
    forms = MARK_FORMS.get(name)
    if forms is None:
        hint = did_you_mean(name, list(MARK_FORMS)) or f"the marks are {', '.join(MARK_FORMS)}"
        raise PuzzleError(f"there is no mark `{name}`", span, hint)
    if count not in [form.count(",") + 1 for form in forms]:
        hint = "write " + " or ".join([f"`{name}({form})`" for form in forms])
        noun = "argument" if count == 1 else "arguments"
        raise PuzzleError(f"`{name}` does not take {count} {noun}", span, hint)
