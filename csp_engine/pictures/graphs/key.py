"""The key under a state graph: what its marks mean, and the moves of the cheapest path."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text, shortened, text_width
from csp_engine.pictures.graphs.links import Connector, arrowhead

if TYPE_CHECKING:
    from csp_engine.solving.solutions import SolutionData

PLAIN: Final[dict[str, Any]] = {"fill": canvas.PAPER, "stroke": canvas.MUTED}
VISITED: Final[dict[str, Any]] = {"fill": "#dce8fa", "stroke": canvas.ACCENT, "stroke_width": 1.5}
START: Final[dict[str, Any]] = {"fill": canvas.INK, "stroke": canvas.INK, "stroke_width": 3}
GOAL: Final[dict[str, Any]] = {"fill": "#c9f0d4", "stroke": canvas.GOOD, "stroke_width": 3}

_MOST_MOVES_LISTED: Final = 32
_SIZE: Final = 13
_LINE: Final = 21
_MARGIN: Final = 16


def key(
    links: list[Connector], route: SolutionData | None, reading: str, width: float
) -> tuple[list[Any], float]:
    """Its elements, and its height. `reading` names the values written in a state."""
    marks = [
        ("start", [drawsvg.Circle(16, 0, 6, **START)]),
        ("goal", [drawsvg.Circle(16, 0, 6, **GOAL)]),
    ]
    if route is not None:
        marks.append((f"cheapest path, cost {safe_text(route.cost)}", _line(canvas.ACCENT, 3)))
    if any(link.back for link in links):
        marks.append(("both ways", _line(canvas.MUTED, 1)[:1]))
    if any(not link.back and link.source != link.target for link in links):
        marks.append(("one way", _line(canvas.MUTED, 1)))
    if any(link.source == link.target for link in links):
        looped = [
            drawsvg.Circle(20, -3, 5, **PLAIN),
            drawsvg.Rectangle(4, -3, 16, 10, rx=3, **PLAIN),
        ]
        marks.append(("move that changes nothing", looped))
    drawn = []
    room = width - 2 * _MARGIN
    x, y = 0, 8
    for meaning, mark in marks:
        text = shortened(meaning, room - 30, _SIZE)
        needed = 30 + round(text_width(text, _SIZE))
        if x and x + needed > room:
            x, y = 0, y + _LINE
        place = f"translate({_MARGIN + x} {y})"
        drawn.append(drawsvg.Group([*mark, label(text, 30, 0, _SIZE)], transform=place))
        x += needed + 10
    notes = [f"A state shows: {reading}"] * bool(reading)
    for note in notes + ["No goal can be reached."] * (route is None):
        y += _LINE
        drawn.append(label(shortened(note, room, _SIZE), _MARGIN, y, _SIZE, fill=canvas.MUTED))
    if route is not None and 0 < len(route.moves) <= _MOST_MOVES_LISTED:
        listed, height = _listed(route.moves, room, y + _LINE + 6)
        return drawn + listed, y + height + _LINE + 6
    return drawn, y + _LINE


def _line(colour: str, width: float) -> list[Any]:
    line = drawsvg.Line(0, 0, 19, 0, stroke=colour, stroke_width=width)
    return [line, arrowhead(25, 1, 7 + width, colour)]


def _listed(moves: list[str], room: float, top: int) -> tuple[list[Any], int]:
    """In as many columns as fit."""
    texts = [shortened(f"{n}. {safe_text(move)}", room, _SIZE) for n, move in enumerate(moves, 1)]
    pitch = max(text_width(text, _SIZE) for text in texts) + _MARGIN
    rows = -(-len(texts) // max(1, int(room // pitch)))
    return [
        label(
            text, _MARGIN + at // rows * pitch, top + at % rows * _LINE, _SIZE, fill=canvas.ACCENT
        )
        for at, text in enumerate(texts)
    ], rows * _LINE
