"""The marks of pictures, made from Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from csp_engine.api.conversion import Converter
from csp_engine.model.errors import PuzzleError
from csp_engine.model.marks import MARK_FORMS, Drawing, Mark, check_mark
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.walking import queries_in


@dataclass(frozen=True, eq=False)
class MarkCall:
    """A mark that no model has taken yet."""

    name: str
    arguments: tuple[object, ...]
    on_corners: bool


class Marks:
    """Every mark by its name, for `draw` and `drawn_as`: `mark.text(3, (1, 2))`.

    Each also takes `on_corners=True`.
    """

    def __getattr__(self, name: str) -> Callable[..., MarkCall]:
        if name not in MARK_FORMS:
            raise AttributeError(f"there is no mark `{name}`", name=name, obj=self)

        def call(*arguments: object, on_corners: bool = False) -> MarkCall:
            check_mark(name, len(arguments), None)
            return MarkCall(name, arguments, bool(on_corners))

        call.__name__ = call.__qualname__ = name
        return call

    def __dir__(self) -> list[str]:
        return list(MARK_FORMS)


mark = Marks()


def drawing_of(calls: MarkCall | Iterable[MarkCall], puzzle: Puzzle) -> Drawing:
    marks = []
    for call in calls if isinstance(calls, Iterable) else [calls]:
        if not isinstance(call, MarkCall):
            raise TypeError("expected a mark, such as `csp_engine.mark.text(3, (1, 2))`")
        values = [Converter(puzzle).value(argument) for argument in call.arguments]
        for query in queries_in(values):
            raise PuzzleError(f"a mark cannot read `{query.name}`")
        marks.append(Mark(call.name, values, call.on_corners, True, None))
    return Drawing(marks, None)
