"""The lines of a state graph. All the moves between two states share one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text, tidy

_MOST_MOVES_IN_A_TIP: Final = 12
_BENDS: Final = (0, 24, -24, 48, -48, 80, -80, 120, -120)
_SAMPLES: Final = 40
_CLEARANCE: Final = 3


@dataclass
class Connector:
    """The moves from `source` to `target`, and any that go `back`."""

    source: int
    target: int
    moves: list[str] = field(default_factory=list)
    back: list[str] = field(default_factory=list)

    def turned(self) -> Connector:
        return Connector(self.target, self.source, self.back, self.moves)


def links_of(edges: Iterable[tuple[int, int, str, Any]]) -> list[Connector]:
    links: dict[frozenset[int], Connector] = {}
    for source, target, name, cost in edges:
        link = links.setdefault(frozenset((source, target)), Connector(source, target))
        move = safe_text(name) + (f" (cost {safe_text(cost)})" if cost != 1 else "")
        (link.moves if link.source == source else link.back).append(move)
    return list(links.values())


def tooltip(link: Connector, names: list[str]) -> Any:
    lines = []
    for way in (link, link.turned()):
        if moves := list(dict.fromkeys(way.moves)):
            lines.append(f"From {names[way.source]} to {names[way.target]}:")
            lines += [f"  {move}" for move in moves[:_MOST_MOVES_IN_A_TIP]]
            if len(moves) > _MOST_MOVES_IN_A_TIP:
                lines.append(f"  and {len(moves) - _MOST_MOVES_IN_A_TIP:,} more")
    return drawsvg.Title("\n".join(lines))


def arrowhead(tip: complex, heading: complex, size: float, colour: str) -> Any:
    back = -heading / (abs(heading) or 1) * size
    corners = (tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j))
    return drawsvg.Lines(*(n for c in corners for n in xy(c)), close=True, fill=colour)


def xy(point: complex) -> tuple[float, float]:
    return tidy(point.real), tidy(point.imag)


class Router:
    """Draws lines between boxes that reach `half` a width and height from the `points`."""

    def __init__(self, points: list[complex], half: complex, roomy: bool) -> None:
        self.points = points
        self.half = half
        self._roomy = roomy

    def course(self, link: Connector) -> tuple[complex, complex, complex]:
        """A quadratic curve from rim to rim. It bends only to go around other states."""
        start, end = self.points[link.source], self.points[link.target]
        middle, sideways = (start + end) / 2, (end - start) / (abs(end - start) or 1) * 1j
        control = middle
        if self._roomy:
            others = [point for point in self.points if point not in (start, end)]
            least = _SAMPLES
            for bend in _BENDS:
                hits = self._hits(_along(start, middle + bend * sideways, end), others)
                if hits < least:
                    least, control = hits, middle + bend * sideways
                if not hits:
                    break
        return self._rim(start, control), control, self._rim(end, control)

    def line(self, link: Connector, colour: str, width: float, headed: bool) -> list[Any]:
        style = {"fill": "none", "stroke": colour, "stroke_width": width}
        if link.source == link.target:
            corner = self.points[link.source] + self.half.conjugate()
            radius = 7 if self._roomy else 4
            return [drawsvg.Circle(*xy(corner), radius, **style)]
        start, control, end = self.course(link)
        size = (6.5 if self._roomy else 3.5) + 1.5 * width
        heading = (end - control) / (abs(end - control) or 1)
        short = end - heading * size * 0.8 * headed  # so that the line does not blunt the head
        path = drawsvg.Path(**style).M(*xy(start)).Q(*xy(control), *xy(short))
        return [path, arrowhead(end, heading, size, colour)] if headed else [path]

    def badge(self, link: Connector, step: int) -> list[Any]:
        """The number of a move on the cheapest path, if its line is long enough to bear one."""
        spots = self.spots(link)
        if abs(spots[-1] - spots[0]) < (18 if self._roomy else 40):
            return []
        middle = spots[_SAMPLES * 9 // 20]
        style = {"text_anchor": "middle", "fill": canvas.PAPER, "font_weight": "bold"}
        disc = drawsvg.Circle(*xy(middle), 8, fill=canvas.ACCENT)
        return [disc, label(str(step), middle.real, middle.imag, 10, **style)]

    def spots(self, link: Connector) -> list[complex]:
        return _along(*self.course(link))

    def _hits(self, spots: list[complex], boxes: list[complex]) -> int:
        wide, high = self.half.real + _CLEARANCE, self.half.imag + _CLEARANCE
        middle = spots[len(spots) // 2]
        reach = max(abs(spot - middle) for spot in spots) + wide + high
        return sum(
            abs(spot.real - box.real) < wide and abs(spot.imag - box.imag) < high
            for box in boxes
            if abs(box - middle) < reach
            for spot in spots
        )

    def _rim(self, centre: complex, towards: complex) -> complex:
        way = towards - centre
        if not self._roomy:
            return centre + way / (abs(way) or 1) * self.half.real
        return centre + way / max(abs(way.real) / self.half.real, abs(way.imag) / self.half.imag, 1)


def _along(start: complex, control: complex, end: complex) -> list[complex]:
    shares = (step / _SAMPLES for step in range(_SAMPLES + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end for t in shares]
