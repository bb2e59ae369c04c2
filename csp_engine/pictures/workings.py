"""What a solver adds to a board: pencil marks, coordinates, and what a step uses and changes."""

from __future__ import annotations

import textwrap
from typing import Final

from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.pictures import canvas
from csp_engine.pictures.layers import CELL, ROUND, Layers, Spot
from csp_engine.pictures.pencilling import Pencilling
from csp_engine.pictures.places import Extent

_SLOTS: Final = 9
_LINES: Final = 3
_LINE_LENGTH: Final = 8  # characters


def number_lines(layers: Layers, extent: Extent) -> None:
    """Beyond any clues that stand beside the board."""
    left, top, _, _ = layers.bounds()
    rows, columns = extent
    for r in rows:
        layers.write("coordinates", f"r{r}", (left - 16, (r - 0.5) * CELL), 12, 28)
    for c in columns:
        layers.write("coordinates", f"c{c}", ((c - 0.5) * CELL, top - 12), 12, CELL)


def highlight(layers: Layers, spots: list[Spot], as_rim: bool, is_changed: bool = True) -> None:
    """A dark cell takes a rim."""
    colour, name = (canvas.HIGHLIGHT, "changed") if is_changed else (canvas.USED, "used")
    layer = layers.glow if is_changed else layers.light
    if len(spots) > 1:
        layer.line(spots, stroke_width=16, stroke=colour, class_=name, **ROUND)
    elif as_rim:
        rim = {"fill": "none", "stroke_width": 5, "stroke": colour}
        layers.fill(layer, spots[0], CELL - 5, class_=name, **rim)
    else:
        layers.fill(layer, spots[0], fill=colour, class_=name)


def pencil_marks(layers: Layers, unknown: Unknown, known: Pencilling, spot: Spot) -> None:
    """Each in a place of its own if they are few and short, and else as a list."""
    left = () if unknown.kind == BOOLEAN else known.narrowed(unknown)
    if not left:
        return
    x, y = spot
    struck = known.changed.get(unknown, ())
    slots = list(unknown.domain[: _SLOTS + 1])
    if len(slots) <= _SLOTS and all(len(known.name(unknown, value)) == 1 for value in slots):
        for value in [*left, *struck]:
            r, c = divmod(slots.index(value), 3)
            # They keep clear of a cage's label at the top.
            place = x - 12 + 12 * c, y - 5.8 + 10.3 * r
            kind = "pencil" if value in left else "struck"
            layers.write(kind, known.name(unknown, value), place, 10.3, 12)
        return
    kind, lines = "pencil", _lines(known.in_brief(unknown, left))
    if len(lines) > _LINES:
        kind, lines = "struck", _lines(known.in_brief(unknown, struck))
        lines[_LINES - 1 :] = ["\u2026"] if lines[_LINES:] else lines[_LINES - 1 :]
    for at, line in enumerate(lines):
        layers.write(kind, line, (x, y + 11.5 * (at - (len(lines) - 1) / 2)), 10, CELL - 4)


def _lines(names: list[str]) -> list[str]:
    return textwrap.wrap(", ".join(names), _LINE_LENGTH, break_long_words=False)
