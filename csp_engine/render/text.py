"""Solutions as aligned text, drawn from the shape of their values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from csp_engine.render.edges import draw_edges, list_edges
from csp_engine.render.grids import draw_grid, placed
from csp_engine.render.scalars import harmless, inline, width
from csp_engine.render.style import Style
from csp_engine.solving.solutions import SolutionData


class Drawn:
    """A value whose lines are ready."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


def solution_text(solution: SolutionData, questions: Sequence[str], style: Style) -> str:
    """The values or the moves, then the objective or the cost and the answers, as paragraphs."""
    asked = labelled_answers(solution, map(harmless, questions))
    body = _values(solution, style) if solution.cost is None else [_moves(solution.moves)]
    return "\n\n".join(filter(None, [*_paragraphs(body), named_answers(asked, style)]))


def named_answers(asked: Iterable[tuple[str, Any]], style: Style) -> str:
    answers = [_named(label, colon_after(label), value, style) for label, value in asked]
    return "\n\n".join(_paragraphs(answers))


def labelled_answers(solution: SolutionData, questions: Iterable[str]) -> list[tuple[str, Any]]:
    """Any cost or objective, the broken wishes, and then the answer to each question."""
    totals = [("Cost", solution.cost), ("Objective", solution.objective)]
    known = [(label, value) for label, value in totals if value is not None]
    if solution.broken is not None:
        known += [("Broken wish", wish.label) for wish in solution.broken] or [
            ("Wishes", "all met")
        ]
    return known + list(zip(questions, solution.answers, strict=True))


def rival_text(
    solution: SolutionData, rival: SolutionData, questions: Sequence[str], style: Style
) -> str:
    """The answers of another solution, where they differ."""
    answers = zip(map(harmless, questions), solution.answers, rival.answers, strict=True)
    lines = [
        f"  {line}"
        for label, own, other in answers
        if own != other
        for line in _named(label, colon_after(label), other, style)
    ]
    return "\n".join(["This is not the only solution, and another answers differently:", *lines])


def colon_after(question: str) -> str:
    return "" if question.endswith(("?", ":", "\uff1f", "\uff1a")) else ":"


def _values(solution: SolutionData, style: Style) -> list[list[str]]:
    return [
        _logic_grid(value, style)
        if name == "entities" and _is_records(value)
        else _named(harmless(name), " =", value, style)
        for name, value in solution.values.items()
    ]


def _moves(labels: list[str]) -> list[str]:
    size = len(str(len(labels)))
    lines = [f"{number:>{size}}. {harmless(label)}" for number, label in enumerate(labels, 1)]
    return lines or ["No moves: the start is a goal."]


def table(rows: Sequence[Sequence[Any]], style: Style, headed: bool = False) -> list[str]:
    """Aligned columns, with numbers to the right. If `headed`, the first row is the heading."""
    cells = [[inline(value) for value in row] for row in rows]
    numeric = [all(map(_is_number, column)) for column in zip(*rows[headed:], strict=True)]
    for column, is_numeric in enumerate(numeric):
        if is_numeric:
            _even_decimals(cells[headed:], column)
    lines, widths = _align(cells, numeric, "  ")
    if headed:
        lines[:1] = [style.strong(lines[0]), "  ".join(style.rule * size for size in widths)]
    return lines


def _even_decimals(cells: list[list[str]], column: int) -> None:
    """Give a column's numbers as many decimal places each, so that their points line up."""
    places = max((len(row[column].partition(".")[2]) for row in cells), default=0)
    for row in cells:
        if places and "/" not in row[column]:
            whole, _, part = row[column].partition(".")
            row[column] = f"{whole}.{part.ljust(places, '0')}"


def _paragraphs(blocks: list[list[str]]) -> list[str]:
    """Blocks of one line run together; each longer one stands apart."""
    paragraphs: list[list[str]] = []
    joinable = False
    for block in blocks:
        if joinable and len(block) == 1:
            paragraphs[-1] += block
        else:
            paragraphs.append(block)
        joinable = len(block) == 1
    return ["\n".join(lines) for lines in paragraphs]


def _named(name: str, joiner: str, value: object, style: Style) -> list[str]:
    lines = _drawing(value, style)
    if lines is None:
        return [f"{style.strong(name)}{joiner} {inline(value)}"]
    return [style.strong(name), *(f"  {line}" for line in lines)]


def _drawing(value: Any, style: Style) -> list[str] | None:
    """The lines of a value that reads better on several."""
    if isinstance(value, Drawn):
        return value.lines
    if isinstance(value, dict) and value:
        return _keyed(value, style)
    if _is_records(value):
        return _logic_grid(value, style)
    return draw_grid(value, style.glyphs) if is_grid(value) else None


def _keyed(value: dict[Any, Any], style: Style) -> list[str]:
    """An array with indexes of its own, or a map."""
    entries = list(value.values())
    if _is_records(entries):
        rows = [[key, *record.values()] for key, record in value.items()]
        return table([["", *entries[0]], *rows], style, headed=True)
    grid = placed(value)
    if grid is not None:
        return draw_grid(grid, style.glyphs)
    return draw_edges(value, style.glyphs) or list_edges(value) or table(list(value.items()), style)


def _logic_grid(rows: list[dict[Any, Any]], style: Style) -> list[str]:
    return table([list(rows[0]), *(list(row.values()) for row in rows)], style, headed=True)


def _align(cells: list[list[str]], right: list[bool], gap: str) -> tuple[list[str], list[int]]:
    """The padded lines, and the width of each column."""
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = []
        for text, size, to_right in zip(row, widths, right, strict=True):
            padding = " " * (size - width(text))
            padded.append(padding + text if to_right else text + padding)
        lines.append(gap.join(padded).rstrip())
    return lines, widths


def _is_number(value: object) -> bool:
    return isinstance(value, (int, Fraction)) and not isinstance(value, bool)


def _is_rows_of(value: Any, kind: type) -> bool:
    """Whether it is a list, not empty, of lists or dicts that are not empty either."""
    return isinstance(value, list) and bool(value) and all(isinstance(r, kind) and r for r in value)


def is_grid(value: Any) -> bool:
    return _is_rows_of(value, list) and all(len(row) == len(value[0]) for row in value)


def _is_records(value: Any) -> bool:
    return _is_rows_of(value, dict) and all(list(row) == list(value[0]) for row in value)
