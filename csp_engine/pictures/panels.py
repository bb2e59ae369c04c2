"""The parts of a page, which stand one under another: tables, lists and whatever else is drawn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import drawsvg

from csp_engine.model.errors import PuzzleError
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, shortened, text_width, tidy

MOST_ROWS: Final = 1_000
NARROWEST_PROSE: Final = 360

_MARGIN: Final = 16
_GAP: Final = 16
_ROW: Final = 26
_PADDING: Final = 9
_LINE: Final = 19
_WIDEST_CELL: Final = 420
_LONGEST_PARAGRAPH: Final = 2_000  # characters


@dataclass
class Panel:
    """Elements drawn from (0, 0). `kind` becomes the class of their group."""

    kind: str
    width: float
    height: float
    elements: list[Any]


class Strokes:
    """Lines and boxes, gathered into one path for each style so that pictures stay small."""

    def __init__(self) -> None:
        self._paths: dict[tuple[tuple[str, object], ...], list[str]] = defaultdict(list)

    def line(self, points: Iterable[tuple[float, float]], **style: object) -> None:
        course = "L".join(f"{tidy(x)} {tidy(y)}" for x, y in points)
        self._paths[tuple({"fill": "none", **style}.items())].append(f"M{course}")

    def box(self, x: float, y: float, width: float, height: float, **style: object) -> None:
        course = f"M{tidy(x)} {tidy(y)}h{tidy(width)}v{tidy(height)}h{tidy(-width)}z"
        self._paths[tuple(style.items())].append(course)

    def cross(self, x: float, y: float, reach: float, **style: object) -> None:
        size = tidy(2 * reach)
        course = f"M{tidy(x - reach)} {tidy(y - reach)}l{size} {size}m0-{size}l-{size} {size}"
        self._paths[tuple(style.items())].append(course)

    def elements(self) -> list[Any]:
        return [drawsvg.Path("".join(path), **dict(style)) for style, path in self._paths.items()]


def page_size(panels: Sequence[Panel]) -> tuple[float, float]:
    width = max((panel.width for panel in panels), default=0) + 2 * _MARGIN
    height = max(0, sum(panel.height + _GAP for panel in panels) - _GAP) + 2 * _MARGIN
    return width, height


def page(panels: Sequence[Panel]) -> str:
    drawing = canvas.new_drawing(*page_size(panels), role="img")
    top = float(_MARGIN)
    for panel in panels:
        place = f"translate({_MARGIN} {round(top)})"
        drawing.append(drawsvg.Group(panel.elements, class_=panel.kind, transform=place))
        top += panel.height + _GAP
    return canvas.svg_text(drawing)


def check_size(size: int, most: int, things: str) -> None:
    if size > most:
        message = f"this puzzle is too large to draw: it has {size:,} {things}"
        raise PuzzleError(message, None, f"a picture holds {most:,}")


def table(
    rows: Sequence[Sequence[str]],
    headed: bool,
    changed: Collection[tuple[int, int]] = (),
    narrowest: Sequence[float] = (),
    keyed: bool = True,
    key: int = 0,
) -> Panel:
    """Safe texts in ruled cells. The first row heads them if `headed`, and `key` if `keyed`."""
    check_size(len(rows), MOST_ROWS, "rows")
    cells = [[shortened(text, _WIDEST_CELL) for text in row] for row in rows]
    lefts = [0]
    for place, column in enumerate(zip(*cells, strict=True)):
        widths = [text_width(text, bold=headed and not r) for r, text in enumerate(column)]
        least = min(narrowest[place], _WIDEST_CELL) if narrowest else 0
        lefts.append(lefts[-1] + round(max(*widths, least, _PADDING)) + 2 * _PADDING)
    width, height = lefts[-1], len(rows) * _ROW
    strokes, texts = Strokes(), []
    key_ink = canvas.INK if keyed else None
    strokes.box(0, 0, *((width, _ROW) if headed else (lefts[1], height)), fill=canvas.WASH)
    for r, c in changed:
        size = lefts[c + 1] - lefts[c]
        strokes.box(lefts[c], r * _ROW, size, _ROW, fill=canvas.HIGHLIGHT, class_="changed")
    for r, row in enumerate(cells):
        strokes.line([(0, r * _ROW), (width, r * _ROW)], stroke=canvas.FAINT)
        line = [
            label(text, lefts[c] + _PADDING, (r + 0.5) * _ROW, fill=key_ink if c == key else None)
            for c, text in enumerate(row)
            if text
        ]
        style = {"font_weight": "bold"} if headed and not r else {"fill": canvas.ACCENT}
        texts.append(drawsvg.Group(line, **style))
    for left in lefts:
        strokes.line([(left, 0), (left, height)], stroke=canvas.FAINT)
    strokes.line([(0, height), (width, height)], stroke=canvas.FAINT)
    return Panel("table", width, height, [*strokes.elements(), *texts])


def prose(
    kind: str, text: str, room: float, size: float = canvas.FONT_SIZE, **style: object
) -> Panel:
    lines = _wrapped(text, room, size * (1.08 if "font_weight" in style else 1))
    pitch = size * _LINE / canvas.FONT_SIZE
    elements = [label(line, 0, (k + 0.5) * pitch, size, **style) for k, line in enumerate(lines)]
    width = max(text_width(line, size, "font_weight" in style) for line in lines)
    return Panel(kind, width, len(lines) * pitch, elements)


def numbered(kind: str, texts: Sequence[str], room: float) -> Panel:
    """A list, with numbers unless its entries have their own."""
    check_size(len(texts), MOST_ROWS, f"{kind} to write out")
    has_numbers = all(text.startswith(f"{k}.") for k, text in enumerate(texts, 1))
    indent = 0 if has_numbers else text_width(f"{len(texts)}. ") + 2
    elements, top, width = [], 0.0, 0.0
    for number, text in enumerate(texts, 1):
        if not has_numbers:
            style: dict[str, Any] = {"text_anchor": "end", "fill": canvas.MUTED}
            elements.append(label(f"{number}.", indent - 6, top + _LINE / 2, **style))
        for line in _wrapped(text, room - indent, canvas.FONT_SIZE):
            elements.append(label(line, indent, top + _LINE / 2))
            width = max(width, indent + text_width(line))
            top += _LINE
        top += 3
    return Panel(kind, width, top, elements)


def under(upper: Panel, lower: Panel, gap: float = 4) -> Panel:
    """Two panels that belong together, such as a name and what it names."""
    top = round(upper.height + gap)
    moved = drawsvg.Group(lower.elements, transform=f"translate(0 {top})")
    width = max(upper.width, lower.width)
    return Panel(lower.kind, width, top + lower.height, [*upper.elements, moved])


def _wrapped(text: str, room: float, size: float) -> list[str]:
    """Broken at spaces where there are any, and else anywhere, as Chinese and Japanese are."""
    if len(text) > _LONGEST_PARAGRAPH:
        text = text[:_LONGEST_PARAGRAPH] + "\u2026"
    lines, start, used = [], 0, 0.0
    for place, character in enumerate(text):
        used += text_width(character, size)
        if used > room and place > start:
            end = text.rfind(" ", start, place + 1) + 1 or place
            lines.append(text[start:end].rstrip())
            start, used = end, text_width(text[end : place + 1], size)
    return [*lines, text[start:]]
