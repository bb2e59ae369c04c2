"""The moves' labels, written beside their lines wherever they cover nothing."""

from __future__ import annotations

from cmath import phase
from math import pi
from typing import Any, Final

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, text_width
from csp_engine.pictures.graphs.links import Connector, Router

_SIZE: Final = 11
_LINE: Final = 13
_ARROWS: Final = "→↘↓↙←↖↑↗"

_Box = tuple[complex, complex]  # the centre, and half the width and height


def captions(
    links: list[Connector], steps: list[Connector], router: Router, size: complex
) -> list[Any]:
    """`steps` are the cheapest path's links, which choose first. `size` is the picture's."""
    links = [link for link in links if link.source != link.target]
    taken: list[_Box] = [(point, router.half + 2 + 2j) for point in router.points]
    lines = [(link, router.spots(link)) for link in [*steps, *links]]
    taken += [(spot, 1 + 1j) for _, spots in lines for spot in spots]
    drawn = []
    for link, spots in lines:
        foreign = [(spot, 1j) for other, its in lines if other is not link for spot in its]
        heading, middle = spots[-1] - spots[0], spots[len(spots) // 2]
        ways = [(link.moves, heading), (link.back, -heading)]
        texts = [_text(moves, way) for moves, way in ways if moves]
        half = complex(max(text_width(text, _SIZE) for text in texts), _LINE * len(texts)) / 2
        outwards = 1 if middle.real >= size.real / 2 - 1 else -1
        for side, offset in _offsets(half, outwards):
            box = (middle + offset, half)
            # Beyond another line, the text would seem to be that line's.
            approach = (middle + offset.real / 2, abs(offset.real) / 2 + 3j)
            if any(_overlap(approach, spot) for spot in foreign):
                continue
            if _is_within(box, size) and not any(_overlap(box, other) for other in taken):
                taken.append(box)
                colour = canvas.ACCENT if link in steps else canvas.MUTED
                drawn += _written(texts, box, side, colour)
                break
    return drawn


def _text(moves: list[str], heading: complex) -> str:
    others = len(set(moves)) - 1
    arrow = _ARROWS[round(phase(heading) / (pi / 4)) % len(_ARROWS)]
    return f"{arrow} {moves[0]}" + f" (+{others})" * bool(others)


def _offsets(half: complex, outwards: int) -> list[tuple[int, complex]]:
    """From a line's middle to where its text might go, each with its side: left is -1."""
    beside = [
        (side, complex(side * (half.real + gap), rise * half.imag))
        for side in (outwards, -outwards)
        for gap, rise in ((14, 0), (12, -0.5), (12, 0.5), (10, -1), (10, 1))
    ]
    return [*beside, (0, (half.imag + 10) * -1j), (0, (half.imag + 10) * 1j)]


def _written(texts: list[str], box: _Box, side: int, colour: str) -> list[Any]:
    centre, half = box
    x, top = centre.real - side * half.real, centre.imag - half.imag + _LINE / 2
    anchor = ("end", "middle", "start")[side + 1]
    return [
        label(
            text,
            x,
            top + _LINE * at,
            _SIZE,
            text_anchor=anchor,
            fill=canvas.MUTED if at else colour,
        )
        for at, text in enumerate(texts)
    ]


def _overlap(one: _Box, other: _Box) -> bool:
    gap, reach = one[0] - other[0], one[1] + other[1]
    return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag


def _is_within(box: _Box, size: complex) -> bool:
    first, last = box[0] - box[1], box[0] + box[1]
    return first.real > 0 and first.imag > 0 and last.real < size.real and last.imag < size.imag
