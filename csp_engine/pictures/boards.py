"""A board with its figures, drawn as far as the unknowns are known."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Unknown
from csp_engine.model.kinds import expected
from csp_engine.model.puzzle import Constraint
from csp_engine.pictures import canvas
from csp_engine.pictures.figures import Figure, placed
from csp_engine.pictures.layers import ROUND, STYLES, Layers
from csp_engine.pictures.painting import Painter, Shown, spots_of
from csp_engine.pictures.panels import Panel, check_size
from csp_engine.pictures.pencilling import Pencilling
from csp_engine.pictures.places import LONGEST_SIDE, Extent
from csp_engine.pictures.symbols import named
from csp_engine.pictures.workings import highlight, number_lines, pencil_marks

_MOST_FIGURES: Final = 200_000


@dataclass
class Board:
    """A `board` mark among the figures overrules the `extent` and the `style`."""

    figures: list[Figure]
    extent: Extent | None
    style: str = "cells"
    givens: dict[Unknown, Constraint] = field(default_factory=dict)

    def shown(self, values: Evaluator, lit: Collection[Constraint] = ()) -> list[Shown]:
        """Those of its figures whose unknowns all have values."""
        check_size(len(self.figures), _MOST_FIGURES, "marks")
        found = []
        for figure in self.figures:
            parts = figure.resolved(values)
            if parts is not None:
                givens = [self.givens[each] for each in figure.reads if each in self.givens]
                is_lit = any(each in lit for each in figure.owners + givens)
                found.append(Shown(figure, *parts, len(givens) < len(figure.reads), is_lit))
        return found

    def layers(self, shown: list[Shown], lit_colour: str = canvas.CONFLICT) -> Layers:
        layers, extent, style = Layers(lit_colour), self.extent, self.style
        for each in shown:
            if each.figure.kind == "board":
                extent, style = _stated_board(each, self.style)
        if extent is not None:
            layers.rule(extent, style)
        painted = [each for each in shown if each.figure.kind not in ("board", "caption")]
        Painter(layers, extent).paint(painted)
        return layers

    def panel(self, values: Evaluator, known: Pencilling, lit: Collection[Constraint]) -> Panel:
        shown = self.shown(values, lit)
        layers = self.layers(shown, canvas.USED if known.in_progress else canvas.CONFLICT)
        self._pencil(layers, [each for each in shown if each.places], values, known)
        if known.changed and not known.in_progress:
            self._light_regions(layers, known)
        if known.in_progress and layers.extent is not None:
            number_lines(layers, layers.extent)
        return layers.panel()

    def _light_regions(self, layers: Layers, known: Pencilling) -> None:
        """The changed cells of a grid that shows only in its borders."""
        spots = {
            unknown: spots_of(figure, [place])
            for figure in self.figures
            if figure.kind == "borders" and figure.is_fixed and len(figure.values) == 2
            for unknown, place in zip(figure.values, figure.places, strict=True)
            if isinstance(unknown, Unknown) and unknown in known.changed
        }
        for unknown in spots:
            if unknown not in self.homes:
                highlight(layers, spots[unknown], False)

    def _pencil(
        self, layers: Layers, shown: list[Shown], values: Evaluator, known: Pencilling
    ) -> None:
        """What a solver would note: what has just changed, what is ruled out and what is left."""
        visible = [each for each in shown if each.is_visible]
        seen = {
            unknown
            for each in visible
            for unknown in each.figure.reads
            if len(each.figure.reads) == 1
        }
        for each in visible:
            if not each.figure.is_fixed and not known.changed.keys().isdisjoint(each.figure.reads):
                highlight(layers, spots_of(each.figure, each.places[:1]), True)
        taken = {repr(each.places) for each in visible}
        dark = {each.figure.reads[0] for each in visible if _shades_one(each.figure)}
        for unknown, figure in self.homes.items():
            spots = spots_of(figure, figure.places)
            value = values.assignment[unknown.number]
            x, y = (sum(axis) / len(spots) for axis in zip(*spots, strict=True))
            if unknown in known.changed or unknown in known.used:
                highlight(layers, spots, unknown in dark, unknown in known.changed)
            if value is None and figure.kind == "lines" and known.narrowed(unknown) == [1, 2]:
                layers.lines.line(spots, stroke=canvas.MUTED, stroke_width=3, class_="lines")
            elif value is None and len(spots) == 1:
                pencil_marks(layers, unknown, known, (x, y))
            elif unknown not in seen and (known.in_progress or unknown in self.givens):
                if figure.kind == "borders" and value:
                    layers.lines.line([(x, y)] * 2, stroke=canvas.MUTED, stroke_width=5, **ROUND)
                elif value is not None and not value:
                    shift = 14 * (repr(figure.places) in taken)
                    style = {"stroke": canvas.MUTED, "stroke_width": 1.5, "class_": "crosses"}
                    layers.lines.cross(x + shift, y - shift, 3, **style)

    @cached_property
    def homes(self) -> dict[Unknown, Figure]:
        """The cell or edge of each unknown that a figure there depends on alone."""
        homes: dict[Unknown, Figure] = {}
        for figure in self.figures:
            if len(figure.reads) == 1 and figure.is_fixed and not figure.owners:
                is_edge = figure.kind in ("lines", "borders") and figure.values[0] in figure.reads
                if len(figure.places) == 1 or (is_edge and figure.reads[0].index[1:] == ()):
                    homes.setdefault(figure.reads[0], figure)
        return homes


def _shades_one(figure: Figure) -> bool:
    return figure.kind == "shade" and len(figure.reads) == 1


def _stated_board(shown: Shown, usual: str) -> tuple[Extent, str]:
    height, width, *style = shown.values
    try:
        for side in (height, width):
            if type(side) is not int or not 0 < side <= LONGEST_SIDE:
                raise expected(f"a number of cells from 1 to {LONGEST_SIDE}", side)
        extent = range(1, height + 1), range(1, width + 1)
        return extent, named("style of board", style[0], STYLES) if style else usual
    except PuzzleError as error:
        raise placed(error, shown.figure.mark) from None
