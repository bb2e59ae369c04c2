"""What all pictures share: the palette, the font, and text that is safe and of known width.

A picture has no ids and no style sheet, so any number of them can stand in one page.
"""

from __future__ import annotations

import unicodedata
from typing import Any, Final

import drawsvg

from csp_engine.render.scalars import inline

PAPER: Final = "#fff"
INK: Final = "#1f2933"
MUTED: Final = "#66737f"
FAINT: Final = "#c5ccd3"  # thin rules
WASH: Final = "#eef1f4"  # the ground of headings
ACCENT: Final = "#1d5fc2"  # whatever the solver has filled in
HIGHLIGHT: Final = "#ffe58a"  # what has just changed
USED: Final = "#c4e0ff"  # what a step rests on
CONFLICT: Final = "#ffb066"
GOOD: Final = "#17803d"
BAD: Final = "#c2362b"
SERIES: Final = (ACCENT, "#d9730d", GOOD, BAD, "#7c4dbe", "#0e8a94", "#b8336a", "#7a6a1f")
FONT: Final = "Helvetica,Arial,sans-serif"
FONT_SIZE: Final = 14

_WIDEST_LETTERS: Final = frozenset("mwMW@%")
_THINNEST_LETTERS: Final = frozenset(" fijlrtI.,:;!|'()[]-")
_NOT_XML: Final = {0xFFFE: "\\ufffe", 0xFFFF: "\\uffff"}


def safe_text(value: object) -> str:
    """A value on one line, with whatever XML forbids written as an escape. drawsvg quotes it."""
    return inline(value).translate(_NOT_XML)


def text_width(text: str, size: float = FONT_SIZE, bold: bool = False) -> float:
    """An estimate that errs on the wide side, as the reader's fonts are not known."""
    return sum(map(_ems, text)) * size * (1.08 if bold else 1)


def shortened(text: str, room: float, size: float = FONT_SIZE) -> str:
    """The text, cut with an ellipsis if it is wider than the room."""
    used = 0.0
    for place, character in enumerate(text):
        used += _ems(character) * size
        if used > room:
            return text[: max(place - 1, 1)] + "\u2026"
    return text


def label(text: str, x: float, y: float, size: float = FONT_SIZE, **style: Any) -> Any:
    """A line of safe text whose middle is at height `y`. Give `text_anchor` to centre it."""
    element = drawsvg.Text(text, None, tidy(x), tidy(y + 0.35 * size), **style)
    element.args["font-size"] = None if size == FONT_SIZE else tidy(size)
    return element


def tidy(length: float) -> float:
    """Rounded, so that it is written in few digits."""
    rounded = round(length, 1)
    return int(rounded) if rounded == int(rounded) else rounded


def new_drawing(width: float, height: float, **options: Any) -> Any:
    """A `drawsvg.Drawing` on white, which shrinks to fit a narrow page."""
    width, height = tidy(width), tidy(height)
    drawing = drawsvg.Drawing(
        width,
        height,
        font_family=FONT,
        font_size=FONT_SIZE,
        fill=INK,
        # To a browser this is `height:auto`, which CairoSVG takes for a height of 0.
        style="max-width:100%;block-size:auto",
        **options,
    )
    drawing.append(drawsvg.Rectangle(0, 0, width, height, fill=PAPER))
    return drawing


def svg_text(drawing: Any) -> str:
    """The `<svg>` element, without an XML prolog."""
    return str(drawing.as_svg(header="")).replace("<defs>\n</defs>\n", "", 1)


def _ems(character: str) -> float:
    if character in _THINNEST_LETTERS:
        return 0.35
    if character in _WIDEST_LETTERS:
        return 0.95
    if character.isascii():
        return 0.73 if character.isupper() else 0.58
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.3 if unicodedata.category(character) == "So" else 1.05
    return 0.72
