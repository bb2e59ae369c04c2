"""A logic grid as its table, and as the staircase of ticks and crosses between its categories."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any, Final

import drawsvg

from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import Entities
from csp_engine.model.values import Item
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text, shortened, text_width, tidy
from csp_engine.pictures.panels import Panel, Strokes, table
from csp_engine.pictures.pencilling import Candidates, Pencilling

_MOST_BOXES: Final = 10_000
_BOX: Final = 20
_BAND: Final = 22  # holds a category's name
_TEXT: Final = 13
_LONGEST_NAME: Final = 200


def entity_table(entities: Entities, known: Pencilling) -> Panel:
    categories = entities.categories
    rows = [list(map(safe_text, categories))] + [
        [""] * len(categories) for _ in range(entities.size)
    ]
    changed = []
    for column, items in enumerate(categories.values()):
        for item in items:
            row = known.value(item.row) if isinstance(item.row, Unknown) else item.row
            if isinstance(row, int):
                rows[row][column] = safe_text(item.value)
                if item.row in known.changed:
                    changed.append((row, column))
    widths = [max(text_width(safe_text(i.value)) for i in items) for items in categories.values()]
    return table(rows, True, changed, widths)


def staircase(entities: Entities, known: Pencilling) -> Panel | None:
    """None if there is nothing to pair, or too much to read."""
    names, size = list(entities.categories), entities.size
    if not 0 < len(names) * (len(names) - 1) // 2 * size * size <= _MOST_BOXES:
        return None
    across, down = names[1:], [names[0], *names[:1:-1]]
    left, top = (_BAND + _room(entities, side) for side in (down, across))
    block = size * _BOX
    ground, marks, rules = Strokes(), Strokes(), Strokes()
    for r, upper in enumerate(down):
        for c, other in enumerate(across[: len(across) - r]):
            x, y = left + c * block, top + r * block
            for k in range(_BOX, block, _BOX):
                rules.line([(x + k, y), (x + k, y + block)], stroke=canvas.FAINT)
                rules.line([(x, y + k), (x + block, y + k)], stroke=canvas.FAINT)
            rules.box(x, y, block, block, fill="none", stroke=canvas.INK, stroke_width=1.5)
            for i, a in enumerate(entities.categories[upper]):
                for j, b in enumerate(entities.categories[other]):
                    place = (x + j * _BOX, y + i * _BOX)
                    _mark(marks, place, _verdict(a, b, known.candidates, size))
                    if _is_new(a, b, known, size):
                        ground.box(*place, _BOX, _BOX, fill=canvas.HIGHLIGHT, class_="changed")
    # The headings across are those down the side, given a quarter turn.
    side = drawsvg.Group(_headings(entities, down, left, top, False), font_size=_TEXT)
    head = drawsvg.Group(
        _headings(entities, across, top, left, True), font_size=_TEXT, transform="rotate(-90)"
    )
    elements = [*ground.elements(), *marks.elements(), *rules.elements(), side, head]
    return Panel("staircase", left + len(across) * block, top + len(down) * block, elements)


def _room(entities: Entities, names: list[str]) -> int:
    items = [item for name in names for item in entities.categories[name]]
    return round(max(text_width(_name(item), _TEXT) for item in items)) + 12


def _name(item: Item) -> str:
    return shortened(safe_text(item.value), _LONGEST_NAME, _TEXT)


def _headings(
    entities: Entities, names: list[str], depth: int, start: int, turned: bool
) -> Iterator[Any]:
    block = entities.size * _BOX
    band = -_BAND if turned else 0
    for place, name in enumerate(names):
        y = start + place * block
        yield drawsvg.Rectangle(band, y + 1, _BAND, block - 2, rx=3, fill=canvas.WASH)
        centre = (band + _BAND / 2, y + block / 2)
        turn = f"rotate({90 if turned else -90} {tidy(centre[0])} {tidy(centre[1])})"
        text = safe_text(name)
        size = max(9, min(_TEXT, (block - 6) / max(text_width(text, 1, bold=True), 1)))
        text = shortened(text, block - 6, size)
        yield label(text, *centre, size, text_anchor="middle", font_weight="bold", transform=turn)
        x, anchor = (6 - depth, None) if turned else (depth - 6, "end")
        items = enumerate(entities.categories[name])
        texts = [label(_name(item), x, y + (k + 0.5) * _BOX) for k, item in items]
        yield drawsvg.Group(texts, text_anchor=anchor)


def _rows(item: Item, candidates: Candidates, size: int) -> Collection[object]:
    if isinstance(item.row, Unknown):
        return candidates.get(item.row, range(1, size + 1))
    return (item.row,)


def _verdict(a: Item, b: Item, candidates: Candidates, size: int) -> bool | None:
    """Whether two items share a row, if that is known."""
    these, those = _rows(a, candidates, size), _rows(b, candidates, size)
    if set(these).isdisjoint(those):
        return False
    return True if len(these) == len(those) == 1 else None


def _is_new(a: Item, b: Item, known: Pencilling, size: int) -> bool:
    if a.row not in known.changed and b.row not in known.changed:
        return False
    earlier = None if known.before is None else _verdict(a, b, known.before, size)
    return _verdict(a, b, known.candidates, size) is not earlier


def _mark(marks: Strokes, corner: tuple[int, int], verdict: bool | None) -> None:
    x, y = corner
    if verdict:
        tick = [(x + 4, y + 11), (x + 8, y + 15), (x + 16, y + 5)]
        marks.line(tick, stroke=canvas.GOOD, stroke_width=2.8, class_="ticks")
    elif verdict is False:
        marks.cross(x + _BOX / 2, y + _BOX / 2, 3, stroke=canvas.MUTED, class_="crosses")
