"""The disks of the Towers of Hanoi in motion, by SMIL. A still viewer shows the start."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, new_drawing, safe_text, shortened, svg_text

if TYPE_CHECKING:
    from csp_engine.hanoi import Towers

MOST_MOVES: Final = 1_023
MOST_PEGS: Final = 16

_MARGIN: Final = 16
_LIFTED: Final = 52  # the height at which disks travel
_REST: Final = 2  # moves' worth of stillness, before the first and after the last
_NAME_ROOM: Final = 110

_Frame = tuple[float, int, int]  # when, counted in moves, and where


def towers_svg(towers: Towers, moves: Sequence[tuple[str, str]]) -> str:
    thickness = max(4, min(20, 300 // towers.disks))
    pitch = max(130, min(220, 70 + 20 * towers.disks, 1100 // towers.pegs))
    top = _LIFTED + thickness + 10
    floor = top + thickness * towers.disks + 20
    width = pitch * towers.pegs + 2 * _MARGIN
    across = {name: _MARGIN + pitch * peg + pitch // 2 for peg, name in enumerate(towers.names)}
    drawing = new_drawing(width, floor + 44)
    for name, x in across.items():
        drawing.append(drawsvg.Rectangle(x - 3, top, 6, floor - top + 4, rx=3, fill=canvas.FAINT))
        text = shortened(safe_text(name), _NAME_ROOM)
        weight = "bold" if name == towers.target else None
        drawing.append(label(text, x, floor + 24, text_anchor="middle", font_weight=weight))
    drawing.append(drawsvg.Rectangle(_MARGIN, floor, width - 2 * _MARGIN, 8, rx=3, fill=canvas.INK))

    clock = _Clock(len(moves))
    for disk, frames in enumerate(_journeys(towers, moves, across, floor, thickness)):
        breadth = 30 + (pitch - 42) * (disk + 1) // towers.disks
        colour = canvas.SERIES[disk % len(canvas.SERIES)]
        shape = drawsvg.Rectangle(
            -breadth / 2, 0, breadth, thickness - 1, rx=thickness // 2, fill=colour, class_="disk"
        )
        shape.args["transform"] = "translate({} {})".format(*frames[0][1:])
        places = ";".join(f"{x} {y}" for _, x, y in frames)
        timing = clock.timing([when for when, _, _ in frames])
        shape.append_anim(drawsvg.AnimateTransform("translate", clock.duration, places, **timing))
        drawing.append(shape)
    drawing.extend(_captions(moves, clock, width - 2 * _MARGIN))
    return svg_text(drawing)


class _Clock:
    """One loop, which every part of the picture shares. Many moves go faster."""

    def __init__(self, moves: int) -> None:
        self._beats = moves + 2 * _REST
        self.duration = f"{self._beats * max(0.25, min(0.9, 40 / moves)):.2f}s"

    def timing(self, moments: list[float]) -> dict[str, str]:
        shares = (f"{round((moment + _REST) / self._beats, 6):g}" for moment in moments)
        return {"keyTimes": ";".join(shares), "repeatCount": "indefinite"}


def _journeys(
    towers: Towers,
    moves: Sequence[tuple[str, str]],
    across: dict[str, int],
    floor: int,
    thickness: int,
) -> list[list[_Frame]]:
    """For each disk, smallest first, the corners of its way: up, across and down."""
    piles: dict[str, list[int]] = {name: [] for name in across}
    piles[towers.source] = list(reversed(range(towers.disks)))
    journeys: list[list[_Frame]] = [
        [(-_REST, across[towers.source], floor - thickness * (towers.disks - disk))]
        for disk in range(towers.disks)
    ]
    for made, (start, end) in enumerate(moves):
        disk = piles[start].pop()
        piles[end].append(disk)
        journeys[disk] += [
            (made, *journeys[disk][-1][1:]),
            (made + 0.25, across[start], _LIFTED),
            (made + 0.6, across[end], _LIFTED),
            (made + 0.85, across[end], floor - thickness * len(piles[end])),
        ]
    return [[*frames, (len(moves) + _REST, *frames[-1][1:])] for frames in journeys]


def _captions(moves: Sequence[tuple[str, str]], clock: _Clock, room: int) -> list[Any]:
    """One for the start and one for each move, each seen only in its turn."""
    total = len(moves)
    texts = [f"{total:,} move" + "s" * (total != 1)] + [
        f"Move {made:,} of {total:,}: {safe_text(start)} \u2192 {safe_text(end)}"
        for made, (start, end) in enumerate(moves, 1)
    ]
    drawn = []
    for made, text in enumerate(texts):
        turns = {-_REST: "hidden", made - 1 if made else -_REST: "visible"}
        if made < total:
            turns[made] = "hidden"
        timing = clock.timing(list(turns))
        switch = drawsvg.Animate(
            "visibility", clock.duration, ";".join(turns.values()), calcMode="discrete", **timing
        )
        caption = label(shortened(text, room), _MARGIN, 22)
        drawn.append(drawsvg.Group([caption, switch], visibility=turns[-_REST]))
    return drawn
