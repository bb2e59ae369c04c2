"""What the output can show: bold text, and characters beyond ASCII."""

from __future__ import annotations

from typing import NamedTuple


class Glyphs(NamedTuple):
    """What drawings are made of.

    `joints` is indexed by the sum of the ways out of a point: 1 up, 2 down, 4 left and 8 right.
    `level` and `upright` are indexed by the number of lines.
    """

    shade: str
    dot: str
    hole: str
    joints: str
    level: str
    upright: str


ASCII = Glyphs("#", ".", " ", ".++|++++++++-+++", " -=", " |H")
BOXES = Glyphs("█", "·", "░", "·╵╷│╴┘┐┤╶└┌├─┴┬┼", " ─═", " │║")


def glyphs_for(encoding: str) -> Glyphs:
    """Box drawing, if the encoding holds all of it."""
    try:
        "".join(BOXES).encode(encoding)
    except (UnicodeError, LookupError):
        return ASCII
    return BOXES


class Style:
    """Plain text, for pipes and files."""

    rule = "-"

    def __init__(self, glyphs: Glyphs = ASCII) -> None:
        self.glyphs = glyphs

    def strong(self, text: str) -> str:
        return text


class TerminalStyle(Style):
    """Bold headings and drawn rules."""

    rule = "─"

    def strong(self, text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m"
