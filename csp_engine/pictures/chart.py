"""The lengths of the methods for the Towers of Hanoi, against the number of disks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, groupby
from math import ceil, log10
from typing import TYPE_CHECKING, Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, new_drawing, shortened, svg_text, text_width, tidy

if TYPE_CHECKING:
    from csp_engine.hanoi import Comparison

_WIDTH: Final = 560
_LEFT: Final = 76
_RIGHT: Final = _WIDTH - 28
_TOP: Final = 64
_BOTTOM: Final = 344
_INSET: Final = 12
_LINE: Final = 22
_MOST_TICKS: Final = 10
_MOST_MARKS: Final = 40
_LONGEST_ON_A_PLAIN_AXIS: Final = 100
_RAISED: Final = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Methods often tie, so each has a mark and a dash through which the others show.
_LOOKS: Final = ((2.5, None), (4.5, "8 4"), (2.5, None), (7, "2 5"))


def chart_svg(comparisons: Sequence[Comparison]) -> str:
    """A line for each method. A length that is not known leaves a gap, which the key names."""
    axes = _Axes(comparisons)
    methods = comparisons[0].methods
    drawing = new_drawing(_WIDTH, _BOTTOM + 66 + _LINE * len(methods))
    title = f"The Towers of Hanoi on {comparisons[0].pegs:,} pegs"
    drawing.append(label(title, 16, 20, 16, font_weight="bold"))
    drawing.extend(axes.drawn())
    for place, (method, first) in enumerate(methods.items()):
        colour, (radius, dash) = canvas.SERIES[place], _LOOKS[place % len(_LOOKS)]
        stroke = {"stroke": colour, "stroke_width": 1.8, "fill": "none"}
        mark = stroke | {"fill": colour if dash is None else "none"}
        series = drawsvg.Group(class_="series", data_method=method)
        lengths = [(each.disks, each.methods[method].length) for each in comparisons]
        gaps = []
        for unknown, run in groupby(lengths, lambda point: point[1] is None):
            points = [(disks, length or 0) for disks, length in run]
            if unknown:
                gaps.append("..".join(map(str, sorted({points[0][0], points[-1][0]}))))
                continue
            corners = [n for point in points for n in axes.place(*point)]
            series.append(drawsvg.Lines(*corners, stroke_dasharray=dash, **stroke))
            for disks, length in points if len(lengths) <= _MOST_MARKS else points[-1:]:
                dot = drawsvg.Circle(*axes.place(disks, length), radius, **mark)
                moves = (
                    f"{length:,}" if length < 10**30 else f"about {_power(round(log10(length)))}"
                )
                dot.append_title(f"{method}, disks: {disks}, moves: {moves}")
                series.append(dot)
        y = _BOTTOM + 66 + _LINE * place
        text = f"{method}, {first.pegs:,} pegs" + f" (skipped at disks {', '.join(gaps)})" * bool(
            gaps
        )
        sample = drawsvg.Line(_LEFT, y, _LEFT + 36, y, stroke_dasharray=dash, **stroke)
        drawing.extend([series, sample, drawsvg.Circle(_LEFT + 18, y, radius, **mark)])
        drawing.append(label(shortened(text, _RIGHT - _LEFT - 30), _LEFT + 46, y))
    return svg_text(drawing)


class _Axes:
    def __init__(self, comparisons: Sequence[Comparison]) -> None:
        self._first, self._last = comparisons[0].disks, comparisons[-1].disks
        lengths = [t.length for each in comparisons for t in each.methods.values() if t.length]
        self._logarithmic = max(lengths) > _LONGEST_ON_A_PLAIN_AXIS
        low, high = 0, max(lengths)
        if self._logarithmic:
            low = int(log10(min(lengths)))
            high = max(low + 1, ceil(log10(high)))
        step = _round_step(high - low, _MOST_TICKS)
        self._ticks = range(low - low % step, high + step, step)

    def place(self, disks: int, length: int) -> tuple[float, float]:
        return self._x(disks), self._y(log10(length) if self._logarithmic else length)

    def drawn(self) -> list[Any]:
        heading = "moves (log scale)" if self._logarithmic else "moves"
        drawn = [
            label(heading, 16, _TOP - 20, fill=canvas.MUTED),
            label(
                "disks", (_LEFT + _RIGHT) / 2, _BOTTOM + 40, fill=canvas.MUTED, text_anchor="middle"
            ),
        ]
        for tick in self._ticks:
            y, text = self._y(tick), str(tick)
            if self._logarithmic:
                text = f"{10**tick:,}" if self._ticks[-1] < 7 else _power(tick)
            drawn.append(drawsvg.Line(_LEFT, y, _RIGHT, y, stroke=canvas.FAINT, stroke_width=0.6))
            drawn.append(label(text, _LEFT - 10, y, 13, text_anchor="end"))
        fitting = (_RIGHT - _LEFT) // round(text_width(str(self._last)) + 20)
        step = _round_step(self._last - self._first, fitting)
        for disks in range(self._first + -self._first % step, self._last + 1, step):
            x = self._x(disks)
            drawn.append(drawsvg.Line(x, _BOTTOM, x, _BOTTOM + 5, stroke=canvas.MUTED))
            drawn.append(label(str(disks), x, _BOTTOM + 18, 13, text_anchor="middle"))
        return drawn

    def _x(self, disks: int) -> float:
        span = self._last - self._first
        share = (disks - self._first) / span if span else 0.5
        return tidy(_LEFT + _INSET + (_RIGHT - _LEFT - 2 * _INSET) * share)

    def _y(self, height: float) -> float:
        low, high = self._ticks[0], self._ticks[-1]
        return tidy(_BOTTOM - (_BOTTOM - _TOP) * (height - low) / (high - low))


def _round_step(span: int, most: int) -> int:
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= most * step)


def _power(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)
