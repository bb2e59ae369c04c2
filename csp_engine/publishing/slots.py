"""The places on a blank where a solver writes, and how each entry looks there."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

import drawsvg

from csp_engine.model.entities import Entities
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import BOOLEAN, Unknown
from csp_engine.model.sayings import Phrasebook
from csp_engine.pictures import canvas, staircase
from csp_engine.pictures.boards import Board
from csp_engine.pictures.figures import Figure
from csp_engine.pictures.layers import CELL, Layers, Spot
from csp_engine.pictures.painting import Painter, Shown, spots_of
from csp_engine.pictures.panels import Panel, Strokes
from csp_engine.pictures.pencilling import Candidates, Pencilling
from csp_engine.pictures.shapes import Shape
from csp_engine.pictures.workings import number_lines

_MOST_VALUES: Final = 999


@dataclass(frozen=True)
class Filling:
    """One thing that can be entered. Its `art` is SVG about the slot's middle, or None for text.

    A solver who leaves a slot empty means the choice that `is_blank`.
    """

    name: str
    art: str | None
    is_blank: bool = False


@dataclass
class Slot:
    kind: str  # cell, edge or box
    name: str
    middle: Spot
    choices: tuple[Filling, ...]
    reads: list[Unknown]
    is_needed: bool = True  # for the puzzle to count as solved


@dataclass
class Worksheet:
    """`entered` gives each slot's choice, as far as some candidates settle it."""

    panel: Panel
    slots: list[Slot]
    entered: Callable[[Candidates], list[int | None]]


def grid_sheet(entities: Entities) -> Worksheet:
    panel, boxes = staircase.staircase(entities, Pencilling({})), staircase.boxes(entities)
    if panel is None:
        raise PuzzleError("this logic grid is too large to play, or has only one category")
    panel.elements += [drawsvg.Group(class_="entries")]
    half, first = staircase.BOX // 2, next(iter(entities.categories))
    choices = []
    for truth in (False, True):
        strokes = Strokes()
        staircase.mark_box(strokes, (-half, -half), truth)
        choices.append(Filling("yes" if truth else "no", _svg(strokes.elements()), not truth))
    slots = []
    for box in boxes:
        items = [entities.categories[name][at] for name, at in box.pair]
        name = " and ".join(canvas.safe_text(item.value) for item in items)
        middle = box.x + half, box.y + half
        slots.append(Slot("box", name, middle, tuple(choices), [], box.pair[0][0] == first))

    def entered(known: Candidates) -> list[int | None]:
        return [None if x is None else int(x) for x in staircase.verdicts(entities, boxes, known)]

    return Worksheet(panel, slots, entered)


def board_sheet(shape: Shape, board: Board, phrasebook: Phrasebook) -> Worksheet:
    """A slot for each unknown that a cell or an edge shows, or else for each border."""
    start, names = shape.start, Pencilling({}, phrasebook=phrasebook)
    given = board.shown(Evaluator(start))
    layers = board.layers(given)
    if layers.extent is not None:
        number_lines(layers, layers.extent)
    layers.shapes.insert(0, drawsvg.Group(class_="entries"))
    readers: dict[Unknown, list[Figure]] = {}
    for figure in board.figures:
        if len(figure.reads) == 1 and figure.is_fixed and figure.places:
            readers.setdefault(figure.reads[0], []).append(figure)
    slots: list[Slot] = []
    reading: list[Callable[[Evaluator], int | None]] = []
    for unknown, home in board.homes.items():
        if start[unknown.number] is None and not unknown.hidden:
            choices = _choices(unknown, readers[unknown], home, names, len(start))
            slots.append(_slot(home, choices, [unknown]))
            reading.append(partial(_place_of_value, unknown))
    for figure in [] if slots else board.figures:
        if figure.kind == "borders" and figure.resolved(Evaluator(start)) is None:
            line = _art([Shown(figure, figure.places, [False, True], True)], _middle(figure))
            slots.append(
                _slot(
                    figure, (Filling("no border", "", True), Filling("border", line)), figure.reads
                )
            )
            reading.append(partial(_is_border, figure))

    def entered(known: Candidates) -> list[int | None]:
        values = Evaluator(Pencilling(known).assignment(start))
        return [read(values) for read in reading]

    return Worksheet(layers.panel(), slots, entered)


def _place_of_value(unknown: Unknown, values: Evaluator) -> int | None:
    value, domain = values.assignment[unknown.number], unknown.domain
    return None if value is None else list(domain).index(value)


def _is_border(figure: Figure, values: Evaluator) -> int | None:
    parts = figure.resolved(values)
    return None if parts is None else int(parts[1][0] != parts[1][1])


def _middle(figure: Figure) -> Spot:
    spots = spots_of(figure, figure.places)
    return sum(x for x, _ in spots) / len(spots), sum(y for _, y in spots) / len(spots)


def _slot(figure: Figure, choices: tuple[Filling, ...], reads: list[Unknown]) -> Slot:
    name = " to ".join(f"r{r}c{c}" for r, c in figure.places)
    is_edge = len(figure.places) > 1
    return Slot("edge" if is_edge else "cell", name, _middle(figure), choices, reads)


def _choices(
    unknown: Unknown, figures: list[Figure], home: Figure, names: Pencilling, count: int
) -> tuple[Filling, ...]:
    if unknown.domain[_MOST_VALUES:]:
        raise PuzzleError(f"`{unknown.name}` has too many values to play", unknown.span)
    if (
        unknown.kind != BOOLEAN
        and [figure.values for figure in figures] == [[unknown]]
        and home.kind == "text"
    ):
        return tuple(Filling(canvas.safe_text(value), None) for value in unknown.domain)
    choices, values = [], list[object]([None] * count)
    for value in unknown.domain:
        values[unknown.number] = value
        resolved = [(figure, figure.resolved(Evaluator(values))) for figure in figures]
        shown = [Shown(figure, *parts, True) for figure, parts in resolved if parts is not None]
        shown = [each for each in shown if each.is_visible]
        name = names.name(unknown, value)
        if unknown.kind == BOOLEAN and names.phrasebook.words(unknown, value) is None:
            name = "marked" if shown else "empty"
        art = _art(shown, _middle(home)) if shown else ""
        choices.append(Filling(name, art, not shown))
    if sum(choice.is_blank for choice in choices) > 1:  # they must be told apart
        return tuple(Filling(c.name, None) if c.is_blank else c for c in choices)
    return tuple(choices)


def _art(shown: list[Shown], middle: Spot) -> str:
    layers = Layers()
    Painter(layers, None).paint(shown)
    move = f"translate({canvas.tidy(-middle[0])} {canvas.tidy(-middle[1])})"
    return _svg([drawsvg.Group(layers.elements(), transform=move)])


def _svg(elements: list[Any]) -> str:
    drawing = drawsvg.Drawing(CELL, CELL)
    drawing.extend(elements)
    return canvas.svg_text(drawing).partition(">")[2].removesuffix("</svg>").replace("\n", "")
