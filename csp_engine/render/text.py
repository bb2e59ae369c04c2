"""Solutions as aligned text, drawn from the shape of their values."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from csp_engine.api.results import Solution
from csp_engine.render.scalars import harmless, number, width


class Style:
    """Plain text, for pipes and files."""

    rule = "-"

    def strong(self, text: str) -> str:
        return text


class TerminalStyle(Style):
    """Bold headings and drawn rules."""

    rule = "─"

    def strong(self, text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m"


def solution_text(solution: Solution, questions: Sequence[str], style: Style) -> str:
    """The values, then the objective and the answers, as paragraphs."""
    values = [
        _logic_grid(value, style)
        if name == "entities" and _is_records(value)
        else _named(harmless(name), " =", value, style)
        for name, value in solution.values.items()
    ]
    asked = list(zip(map(harmless, questions), solution.answers, strict=True))
    if solution.objective is not None:
        asked.insert(0, ("Objective", solution.objective))
    answers = [
        _named(label, "" if label.endswith(("?", ":", "\uff1f", "\uff1a")) else ":", value, style)
        for label, value in asked
    ]
    return "\n\n".join(_paragraphs(values) + _paragraphs(answers))


def inline(value: object) -> str:
    """A value on one line, spelt as in the language."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, Fraction)):
        return number(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        entries = ", ".join([inline(entry) for entry in value])
        return f"[{entries}]" if isinstance(value, list) else f"({entries})"
    return harmless(str(value))


def table(rows: Sequence[Sequence[Any]], style: Style, headed: bool = False) -> list[str]:
    """Aligned columns, with numbers to the right. If `headed`, the first row is the heading."""
    cells = [[inline(value) for value in row] for row in rows]
    numeric = [all(map(_is_number, column)) for column in zip(*rows[headed:], strict=True)]
    lines, widths = _align(cells, numeric, "  ")
    if headed:
        lines[:1] = [style.strong(lines[0]), "  ".join(style.rule * size for size in widths)]
    return lines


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
    if isinstance(value, dict) and value:
        entries = list(value.values())
        if _is_records(entries):
            rows = [[key, *record.values()] for key, record in value.items()]
            return table([["", *entries[0]], *rows], style, headed=True)
        return table(list(value.items()), style)
    if _is_records(value):
        return _logic_grid(value, style)
    if _is_grid(value):
        cells = [[_cell(entry) for entry in row] for row in value]
        right = not any(isinstance(entry, str) for row in value for entry in row)
        return _align(cells, [right] * len(value[0]), " ")[0]
    return None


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


def _cell(value: object) -> str:
    return "#" if value is True else "." if value is False or value is None else inline(value)


def _is_number(value: object) -> bool:
    return isinstance(value, (int, Fraction)) and not isinstance(value, bool)


def _is_rows_of(value: Any, kind: type) -> bool:
    """Whether it is a list, not empty, of lists or dicts that are not empty either."""
    return isinstance(value, list) and bool(value) and all(isinstance(r, kind) and r for r in value)


def _is_grid(value: Any) -> bool:
    return _is_rows_of(value, list) and all(len(row) == len(value[0]) for row in value)


def _is_records(value: Any) -> bool:
    return _is_rows_of(value, dict) and all(list(row) == list(value[0]) for row in value)
