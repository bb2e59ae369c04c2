"""Solutions drawn with marks: where two differ, and where a value is open."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Final

from csp_engine.render.edges import draw_edges
from csp_engine.render.grids import cell_text, placed
from csp_engine.render.scalars import inline, width
from csp_engine.render.style import Style
from csp_engine.render.text import Drawn, is_grid, solution_text
from csp_engine.solving.solutions import SolutionData

MARK: Final = "*"
OPEN: Final = "?"


class _Sketch(SolutionData):
    """Stands in for a solution, with texts in place of some values."""

    def __init__(self, values: dict[str, Any], answers: list[Any], like: SolutionData) -> None:
        self.values = values
        self.answers = answers
        self.objective, self.broken = like.objective, like.broken


def marked_text(
    solution: SolutionData, other: SolutionData, questions: Sequence[str], style: Style
) -> str:
    """A solution, with a mark on each value that the other does not share."""
    values = {
        name: _marked(own, other.values[name], style) for name, own in solution.values.items()
    }
    pairs = zip(solution.answers, other.answers, strict=True)
    answers = [_marked(own, theirs, style) for own, theirs in pairs]
    return solution_text(_Sketch(values, answers, solution), questions, style)


def partial_text(values: dict[str, Any], style: Style) -> str:
    """Values in which None stands for an open one."""
    drawn = {name: _opened(value, style) for name, value in values.items()}
    return solution_text(_Sketch(drawn, [], SolutionData()), [], style)


def has_value(values: dict[str, Any]) -> bool:
    """Whether anything is known, beyond the category that gives a logic grid its rows."""
    rows = values.get("entities")
    if isinstance(rows, list) and rows and isinstance(rows[0], dict):
        known = [sum(value is not None for value in row.values()) for row in rows]
        values = values | {"entities": max(known) > 1 or None}
    return _has_leaf(values)


def _has_leaf(value: Any) -> bool:
    if isinstance(value, (dict, list)):
        return any(map(_has_leaf, value.values() if isinstance(value, dict) else value))
    return value is not None


def _marked(own: Any, other: Any, style: Style) -> Any:
    if own == other:
        return own
    if isinstance(own, dict) and isinstance(other, dict) and own.keys() == other.keys():
        shared = {edge: chosen and other[edge] for edge, chosen in own.items()}
        if (path := _path(shared, own, MARK, style)) is not None:
            return path
        if placed(own) is not None:
            return {key: _cell(own[key], style, 0, own[key] != other[key]) for key in own}
        return {key: _marked(own[key], other[key], style) for key in own}
    if isinstance(own, list) and isinstance(other, list) and len(own) == len(other):
        if is_grid(own) and is_grid(other) and len(own[0]) == len(other[0]):
            size = max(width(cell_text(cell, style.glyphs)) for row in own for cell in row)
            return [
                [_cell(a, style, size, a != b) for a, b in zip(row, theirs, strict=True)]
                for row, theirs in zip(own, other, strict=True)
            ]
        return [_marked(a, b, style) for a, b in zip(own, other, strict=True)]
    return inline(own) + MARK


def _cell(value: object, style: Style, size: int, differs: bool) -> str:
    text = cell_text(value, style.glyphs)
    return " " * (size - width(text)) + text + (MARK if differs else " ")


def _opened(value: Any, style: Style) -> Any:
    if isinstance(value, dict):
        sure = {edge: chosen is True for edge, chosen in value.items()}
        possible = {edge: chosen is None or chosen for edge, chosen in value.items()}
        path = _path(sure, possible, OPEN, style) if _has_leaf(value) else None
        return path or {key: _opened(entry, style) for key, entry in value.items()}
    if isinstance(value, list):
        return [_opened(entry, style) for entry in value]
    return OPEN if value is None else value


def _path(plain: dict[Any, Any], whole: dict[Any, Any], mark: str, style: Style) -> Drawn | None:
    """Boolean edges along a grid, with those that only `whole` has drawn in marks."""
    if not all(isinstance(chosen, bool) for chosen in [*plain.values(), *whole.values()]):
        return None
    under, over = draw_edges(plain, style.glyphs), draw_edges(whole, style.glyphs)
    if under is None or over is None:
        return None
    return Drawn(
        [
            "".join(mark if a == " " != b else a for a, b in zip_longest(low, top, fillvalue=" "))
            for low, top in zip(under, over, strict=True)
        ]
    )
