"""A logic grid as its table, and as the staircase of ticks and crosses between its categories."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations, product
from typing import Any, Final

import drawsvg

from csp_engine.model.entities import Entities
from csp_engine.model.values import Item
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text, shortened, text_width, tidy
from csp_engine.pictures.panels import Panel, Strokes, table
from csp_engine.pictures.pencilling import Candidates, Pencilling

_MOST_BOXES: Final = 10_000
BOX: Final = 20
_BAND: Final = 22  # holds a category's name
_TEXT: Final = 13
_LONGEST_NAME: Final = 200

Rows = tuple[set[int], set[int]]  # those that may have an item, and those that are sure to


def entity_table(entities: Entities, known: Pencilling) -> Panel:
    categories = entities.categories
    records = entities.table(known.value)
    rows = [list(map(safe_text, categories))]
    rows += [["" if x is None else safe_text(x) for x in record.values()] for record in records]
    news = entities.table(
        lambda unknown: known.value(unknown) if unknown in known.changed else None
    )
    changed = [
        (row, column)
        for row, record in enumerate(news, 1)
        for column, (category, value) in enumerate(record.items())
        if value is not None and category != entities.order
    ]
    widths = [max(text_width(safe_text(i.value)) for i in items) for items in categories.values()]
    return table(rows, True, changed, widths, key=list(categories).index(entities.order))


@dataclass(frozen=True)
class Box:
    """Where the staircase pairs two items, each given by its category and its place there."""

    x: int
    y: int
    pair: tuple[tuple[str, int], tuple[str, int]]


def boxes(entities: Entities) -> list[Box]:
    across, down, xs, ys = _layout(entities)
    return [
        Box(xs[c] + j * BOX, ys[r] + i * BOX, ((upper, i), (other, j)))
        for r, upper in enumerate(down)
        for c, other in enumerate(across[: len(across) - r])
        for i, j in product(*(range(len(entities.categories[name])) for name in (upper, other)))
    ]


def verdicts(entities: Entities, paired: list[Box], candidates: Candidates) -> list[bool | None]:
    """For each box, whether its two items share a row, if that is known."""
    rows = {
        name: entities.possible_rows(name, lambda unknown: candidates.get(unknown, unknown.domain))
        for name in entities.categories
    }
    return [_verdict(*(rows[name][at] for name, at in box.pair)) for box in paired]


def _layout(entities: Entities) -> tuple[list[str], list[str], list[int], list[int]]:
    """The categories across and down, and where their blocks start."""
    names = list(entities.categories)
    across, down = names[1:], [names[0], *names[:1:-1]]
    left, top = (_BAND + _room(entities, side) for side in (down, across))
    return across, down, _starts(entities, across, left), _starts(entities, down, top)


def staircase(entities: Entities, known: Pencilling) -> Panel | None:
    """None if there is nothing to pair, or too much to read."""
    sizes = {name: len(items) for name, items in entities.categories.items()}
    if not 0 < sum(a * b for a, b in combinations(sizes.values(), 2)) <= _MOST_BOXES:
        return None
    across, down, xs, ys = _layout(entities)
    left, top, paired = xs[0], ys[0], boxes(entities)
    ground, marks, rules = Strokes(), Strokes(), Strokes()
    for r, upper in enumerate(down):
        for c, other in enumerate(across[: len(across) - r]):
            x, y, width, height = xs[c], ys[r], sizes[other] * BOX, sizes[upper] * BOX
            for k in range(BOX, width, BOX):
                rules.line([(x + k, y), (x + k, y + height)], stroke=canvas.FAINT)
            for k in range(BOX, height, BOX):
                rules.line([(x, y + k), (x + width, y + k)], stroke=canvas.FAINT)
            rules.box(x, y, width, height, fill="none", stroke=canvas.INK, stroke_width=1.5)
    now, before = (verdicts(entities, paired, each) for each in (known.candidates, known.before))
    for box, verdict, earlier in zip(paired, now, before, strict=True):
        mark_box(marks, (box.x, box.y), verdict)
        if known.changed and verdict is not earlier:
            ground.box(box.x, box.y, BOX, BOX, fill=canvas.HIGHLIGHT, class_="changed")
    # The headings across are those down the side, given a quarter turn.
    side = drawsvg.Group(_headings(entities, down, left, top, False), font_size=_TEXT)
    head = drawsvg.Group(
        _headings(entities, across, top, left, True), font_size=_TEXT, transform="rotate(-90)"
    )
    elements = [*ground.elements(), *marks.elements(), *rules.elements(), side, head]
    return Panel("staircase", xs[-1], ys[-1], elements)


def _starts(entities: Entities, names: list[str], first: int) -> list[int]:
    """Where each category's block starts, and the last ends."""
    return list(accumulate((len(entities.categories[x]) * BOX for x in names), initial=first))


def _room(entities: Entities, names: list[str]) -> int:
    items = [item for name in names for item in entities.categories[name]]
    return round(max(text_width(_name(item), _TEXT) for item in items)) + 12


def _name(item: Item) -> str:
    """With its value, which the clues may count on."""
    worth = "" if item.worth is None else f" = {safe_text(item.worth)}"
    return shortened(safe_text(item.value) + worth, _LONGEST_NAME, _TEXT)


def _headings(
    entities: Entities, names: list[str], depth: int, start: int, turned: bool
) -> Iterator[Any]:
    band = -_BAND if turned else 0
    for name, y in zip(names, _starts(entities, names, start), strict=False):
        block = len(entities.categories[name]) * BOX
        yield drawsvg.Rectangle(band, y + 1, _BAND, block - 2, rx=3, fill=canvas.WASH)
        centre = (band + _BAND / 2, y + block / 2)
        turn = f"rotate({90 if turned else -90} {tidy(centre[0])} {tidy(centre[1])})"
        text = safe_text(name)
        size = max(9, min(_TEXT, (block - 6) / max(text_width(text, 1, bold=True), 1)))
        text = shortened(text, block - 6, size)
        yield label(text, *centre, size, text_anchor="middle", font_weight="bold", transform=turn)
        x, anchor = (6 - depth, None) if turned else (depth - 6, "end")
        items = enumerate(entities.categories[name])
        texts = [label(_name(item), x, y + (k + 0.5) * BOX) for k, item in items]
        yield drawsvg.Group(texts, text_anchor=anchor)


def _verdict(a: Rows, b: Rows) -> bool | None:
    """Whether two items share a row, if that is known."""
    if a[0].isdisjoint(b[0]):
        return False
    return None if a[1].isdisjoint(b[1]) else True


def mark_box(marks: Strokes, corner: tuple[int, int], verdict: bool | None) -> None:
    x, y = corner
    if verdict:
        tick = [(x + 4, y + 11), (x + 8, y + 15), (x + 16, y + 5)]
        marks.line(tick, stroke=canvas.GOOD, stroke_width=2.8, class_="ticks")
    elif verdict is False:
        marks.cross(x + BOX / 2, y + BOX / 2, 3, stroke=canvas.MUTED, class_="crosses")
