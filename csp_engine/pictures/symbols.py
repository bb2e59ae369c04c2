"""The symbols and the colours that marks can name."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, Final, NamedTuple, TypeVar

import drawsvg

from csp_engine.model.errors import PuzzleError, did_you_mean
from csp_engine.model.printing import quote
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import tidy

DARK: Final = "#34414e"
COLOURS: Final = {
    "black": DARK,
    "grey": "#c9cfd6",
    "gray": "#c9cfd6",
    "white": canvas.PAPER,
    "blue": "#b5d3f7",
    "orange": "#fbc78f",
    "green": "#b3e0b8",
    "purple": "#d4c2f0",
    "yellow": "#fbe27a",
    "pink": "#f8c8dc",
    "brown": "#d2b48c",
    "red": "#f29b92",
}
_NUMBERED: Final = list(COLOURS.values())[4:]
_INK: Final = "ink"  # stands for the colour that the symbol is drawn in

_Named = TypeVar("_Named")


class Glyph(NamedTuple):
    """A path about the middle of a cell 44 wide."""

    course: str
    fill: str = "none"
    line: float = 2  # the width of its outline


def _disc(radius: float, x: float = 0, y: float = 0) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def _spikes(count: int, outer: float, inner: float) -> str:
    turns = [(inner if k % 2 else outer, k * math.pi / count) for k in range(2 * count)]
    corners = [f"{tidy(r * math.sin(a))} {tidy(-r * math.cos(a))}" for r, a in turns]
    return f"M{'L'.join(corners)}z"


SYMBOLS: Final = {
    "white circle": Glyph(_disc(16), canvas.PAPER),
    "black circle": Glyph(_disc(16), _INK),
    "grey circle": Glyph(_disc(16), COLOURS["grey"], 0),
    "white dot": Glyph(_disc(5), canvas.PAPER, 1.5),
    "black dot": Glyph(_disc(5), _INK, 1.5),
    "white square": Glyph("M-15-15h30v30h-30z", canvas.PAPER),
    "black square": Glyph("M-15-15h30v30h-30z", _INK),
    "grey square": Glyph("M-16-16h32v32h-32z", COLOURS["grey"], 0),
    "cross": Glyph("M-9-9L9 9M9-9L-9 9", line=2.5),
    "star": Glyph(_spikes(5, 16, 6.7), _INK, 0),
    "lamp": Glyph(_disc(12), "#f5b81c", 1.5),
    "north": Glyph("M0 12V-12M-4-6L0-12L4-6"),
    "south": Glyph("M0-12V12M-4 6L0 12L4 6"),
    "west": Glyph("M12 0H-12M-6-4L-12 0L-6 4"),
    "east": Glyph("M-12 0H12M6-4L12 0L6 4"),
    "top left": Glyph("M-22-22h44L-22 22z", _INK, 0),
    "top right": Glyph("M-22-22h44v44z", _INK, 0),
    "bottom right": Glyph("M22-22v44h-44z", _INK, 0),
    "bottom left": Glyph("M-22-22v44h44z", _INK, 0),
    "falling": Glyph("M-22-22L22 22"),
    "rising": Glyph("M-22 22L22-22"),
    "plus": Glyph("M-10 0h20M0-10v20", line=3),
    "minus": Glyph("M-10 0h20", line=3),
    "upright": Glyph("M0-10v20", line=3),
    "sun": Glyph(_spikes(10, 16, 11), "#f5b81c", 1.2),
    "moon": Glyph("M3-14A14 14 0 1 0 13 6A11.5 11.5 0 0 1 3-14z", _INK, 0),
    "<": Glyph("M4-6L-4 0L4 6"),
    ">": Glyph("M-4-6L4 0L-4 6"),
    "^": Glyph("M-6 4L0-4L6 4"),
    "v": Glyph("M-6-4L0 4L6-4"),
    "ship north": Glyph("M-15 15V0a15 15 0 0 1 30 0V15z", _INK),
    "ship south": Glyph("M-15-15V0a15 15 0 0 0 30 0V-15z", _INK),
    "ship west": Glyph("M15-15H0a15 15 0 0 0 0 30H15z", _INK),
    "ship east": Glyph("M-15-15H0a15 15 0 0 1 0 30H-15z", _INK),
    "water": Glyph("M-14-4q3.5-5 7 0t7 0t7 0t7 0M-14 5q3.5-5 7 0t7 0t7 0t7 0"),
    "tree": Glyph(
        "M-2 17V8H-6A7 7 0 0 1-10-5A10 11 0 0 1 10-5A7 7 0 0 1 6 8H2V17z", "#6fbf73", 1.5
    ),
    "tent": Glyph("M0-14L16 14H5L0 2L-5 14H-16z", _INK, 1),
    "queen": Glyph("M-11 9L-16-10L-7 0L-6-14L0-2L6-14L7 0L16-10L11 9zM-11 12h22v3h-22z", _INK, 1),
    "mine": Glyph(_disc(8) + "M-13 0h26M0-13v26M-9-9L9 9M9-9L-9 9", _INK),
}
# How far an arrow gives way to a number in its cell: x and y. The number moves the other way.
BESIDE_TEXT: Final = {"north": (13, 0), "south": (13, 0), "west": (0, -13), "east": (0, -13)}
SIGNS: Final = ("<", ">", "^", "v")


def named(kind: str, name: object, choices: Mapping[str, _Named]) -> _Named:
    if isinstance(name, str) and name in choices:
        return choices[name]
    hint = did_you_mean(name, list(choices)) if isinstance(name, str) else None
    listed = ", ".join(f'"{choice}"' for choice in choices)
    raise PuzzleError(f"there is no {kind} {quote(name)}", None, hint or f"choose from {listed}")


def colour_of(value: object) -> str | None:
    """True is dark. Numbers from 1 take light colours in turn."""
    if value is None or value == 0:
        return None
    if isinstance(value, int):
        return DARK if value is True else _NUMBERED[(value - 1) % len(_NUMBERED)]
    return named("colour", value, COLOURS)


def symbol(name: object, x: float, y: float, ink: str, scale: float) -> Any:
    course, fill, line = named("symbol", name, SYMBOLS)
    return drawsvg.Path(
        course,
        class_=str(name).replace(" ", "-") if name not in SIGNS else "sign",
        transform=f"translate({tidy(x)} {tidy(y)})" + (f" scale({scale})" if scale != 1 else ""),
        fill=ink if fill == _INK else fill,
        **({"stroke": ink, "stroke_width": line, "stroke_linejoin": "round"} if line else {}),
    )
