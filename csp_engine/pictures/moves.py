"""A state puzzle's solution: its states and moves, with what each move changed highlighted."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

import drawsvg

from csp_engine.model.errors import PuzzleError
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import (
    label,
    new_drawing,
    safe_text,
    shortened,
    svg_text,
    text_width,
)
from csp_engine.pictures.panels import Panel
from csp_engine.pictures.scenes import scenes_of
from csp_engine.pictures.state_parts import BOX, StatePart, parts_of

if TYPE_CHECKING:
    from csp_engine.solving.solutions import SolutionData

MOST_MOVES: Final = 1_100
MOST_BOXES: Final = 20_000

_MARGIN: Final = 12
_GAP: Final = 16
_LINE: Final = 22
_WIDEST_CAPTION: Final = 460
_STRIP_WIDTH: Final = 560
_SCENES_WIDTH: Final = 800
_SCENE_SCALE: Final = 0.6


def moves_svg(solution: SolutionData) -> str:
    """A table with a row for each move, or a strip of panels where a state holds a grid."""
    if len(solution.moves) > MOST_MOVES:
        message = f"{len(solution.moves):,} moves are too many to draw"
        raise PuzzleError(message, None, f"a picture holds {MOST_MOVES:,}")
    captions, footer = _captions(solution), f"Cost: {safe_text(solution.cost)}"
    if scenes := scenes_of(solution, _SCENE_SCALE):
        return _scenes(
            dict(zip(captions, scenes, strict=True)), _scene_width(scenes, captions), footer
        )
    parts = parts_of(solution.states)
    _check_size(parts, len(captions))
    draw = _strip if any(part.rows > 1 for part in parts) else _table
    return svg_text(draw(parts, captions, footer))


def state_drawer(solution: SolutionData) -> Callable[[int], str]:
    """Draws the state after so many moves, under the last of them. Every step has the same size."""
    captions = _captions(solution)
    if scenes := scenes_of(solution, 1):
        room = _scene_width(scenes, captions)
        return lambda index: _scenes({captions[index]: scenes[index]}, room, None)
    parts = parts_of(solution.states)
    width, height = _panel_size(parts, captions, named=True)

    def draw(index: int) -> str:
        _check_size(parts, 1)
        drawing = new_drawing(width + 2 * _MARGIN, height + 2 * _MARGIN)
        step = range(len(captions))[index]
        drawing.append(_panel(parts, captions[step], step, _MARGIN, _MARGIN, named=True))
        return svg_text(drawing)

    return draw


def _scene_width(scenes: list[Panel], captions: list[str]) -> int:
    return round(max(scenes[0].width, *map(text_width, captions))) + _GAP


def _scenes(scenes: dict[str, Panel], width: int, footer: str | None) -> str:
    """States as the file draws them, in rows, each under its caption."""
    height = round(max(scene.height for scene in scenes.values())) + _LINE + _GAP
    across = min(len(scenes), max(1, _SCENES_WIDTH // width))
    bottom = _MARGIN + -(-len(scenes) // across) * height
    inner = max(across * width - _GAP, text_width(footer or "", bold=True))
    drawing = new_drawing(inner + 2 * _MARGIN, bottom + (2 * _MARGIN if footer else 0))
    for step, (caption, scene) in enumerate(scenes.items()):
        x, y = _MARGIN + step % across * width, _MARGIN + step // across * height
        board = drawsvg.Group(scene.elements, transform=f"translate({x} {y + _LINE})")
        drawing.append(drawsvg.Group([label(caption, x, y + 8), board], class_="state"))
    if footer:
        drawing.append(label(footer, _MARGIN, bottom + 4, font_weight="bold"))
    return svg_text(drawing)


def _check_size(parts: list[StatePart], states: int) -> None:
    boxes = states * sum(part.rows * part.columns for part in parts)
    if boxes > MOST_BOXES:
        message = f"{boxes:,} values are too many to draw"
        raise PuzzleError(message, None, f"a picture holds {MOST_BOXES:,}")


def _captions(solution: SolutionData) -> list[str]:
    moves = (f"{step}. {safe_text(move)}" for step, move in enumerate(solution.moves, 1))
    return ["Start", *(shortened(move, _WIDEST_CAPTION) for move in moves)]


def _heading_height(parts: list[StatePart]) -> int:
    return 34 if any(part.keys for part in parts) else 19


def _table(parts: list[StatePart], captions: list[str], footer: str) -> Any:
    lefts = [_MARGIN + round(max(map(text_width, [*captions, footer]))) + _GAP // 2]
    for part in parts:
        lefts.append(lefts[-1] + part.width + _GAP)
    top, pitch = _MARGIN + _heading_height(parts), BOX + 6
    width, bottom = lefts.pop() - _GAP + _MARGIN, top + len(captions) * pitch
    drawing = new_drawing(width, bottom + _LINE + _MARGIN)
    for part, left in zip(parts, lefts, strict=True):
        drawing.extend(part.heading(left, _MARGIN + 7))
    for step, caption in enumerate(captions):
        y, row = top + step * pitch, drawsvg.Group(class_="state")
        if step % 2:
            row.append(drawsvg.Rectangle(4, y - 3, width - 8, pitch, rx=4, fill=canvas.WASH))
        row.append(label(caption, _MARGIN, y + BOX / 2))
        row.extend(part.drawn(step, left, y) for part, left in zip(parts, lefts, strict=True))
        drawing.append(row)
    drawing.append(label(footer, _MARGIN, bottom + _LINE / 2, font_weight="bold"))
    return drawing


def _strip(parts: list[StatePart], captions: list[str], footer: str) -> Any:
    named = len(parts) > 1 or any(part.keys for part in parts)
    width, height = (side + _GAP for side in _panel_size(parts, captions, named))
    across = min(len(captions), max(1, _STRIP_WIDTH // width))
    bottom = _MARGIN + -(-len(captions) // across) * height
    inner = max(across * width - _GAP, text_width(footer, bold=True))
    drawing = new_drawing(inner + 2 * _MARGIN, bottom + 2 * _MARGIN)
    for step, caption in enumerate(captions):
        x, y = _MARGIN + step % across * width, _MARGIN + step // across * height
        drawing.append(_panel(parts, caption, step, x, y, named))
    drawing.append(label(footer, _MARGIN, bottom + 4, font_weight="bold"))
    return drawing


def _panel_size(parts: list[StatePart], captions: list[str], named: bool) -> tuple[int, int]:
    width = sum(part.width + _GAP for part in parts) - _GAP
    height = _LINE + named * _heading_height(parts) + max((p.height for p in parts), default=0)
    return max(width, round(max(map(text_width, captions)))), height


def _panel(parts: list[StatePart], caption: str, step: int, x: int, y: int, named: bool) -> Any:
    panel = drawsvg.Group([label(caption, x, y + 8)], class_="state")
    for part in parts:
        if named:
            panel.extend(part.heading(x, y + _LINE + 7))
        panel.append(part.drawn(step, x, y + _LINE + named * _heading_height(parts)))
        x += part.width + _GAP
    return panel
