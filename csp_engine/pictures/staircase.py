"""A logic grid as its table, and as the staircase of ticks and crosses between its categories."""

from __future__ import annotations

from collections.abc import Iterator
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
_BOX: Final = 20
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


def staircase(entities: Entities, known: Pencilling) -> Panel | None:
    """None if there is nothing to pair, or too much to read."""
    names = list(entities.categories)
    sizes = {name: len(items) for name, items in entities.categories.items()}
    if not 0 < sum(a * b for a, b in combinations(sizes.values(), 2)) <= _MOST_BOXES:
        return None
    across, down = names[1:], [names[0], *names[:1:-1]]
    left, top = (_BAND + _room(entities, side) for side in (down, across))
    xs, ys = _starts(entities, across, left), _starts(entities, down, top)
    now = _whereabouts(entities, known.candidates)
    before = _whereabouts(entities, known.before)
    ground, marks, rules = Strokes(), Strokes(), Strokes()
    for r, upper in enumerate(down):
        for c, other in enumerate(across[: len(across) - r]):
            x, y, width, height = xs[c], ys[r], sizes[other] * _BOX, sizes[upper] * _BOX
            for k in range(_BOX, width, _BOX):
                rules.line([(x + k, y), (x + k, y + height)], stroke=canvas.FAINT)
            for k in range(_BOX, height, _BOX):
                rules.line([(x, y + k), (x + width, y + k)], stroke=canvas.FAINT)
            rules.box(x, y, width, height, fill="none", stroke=canvas.INK, stroke_width=1.5)
            for i, j in product(range(sizes[upper]), range(sizes[other])):
                place = (x + j * _BOX, y + i * _BOX)
                verdict = _verdict(now[upper][i], now[other][j])
                _mark(marks, place, verdict)
                if known.changed and verdict is not _verdict(before[upper][i], before[other][j]):
                    ground.box(*place, _BOX, _BOX, fill=canvas.HIGHLIGHT, class_="changed")
    # The headings across are those down the side, given a quarter turn.
    side = drawsvg.Group(_headings(entities, down, left, top, False), font_size=_TEXT)
    head = drawsvg.Group(
        _headings(entities, across, top, left, True), font_size=_TEXT, transform="rotate(-90)"
    )
    elements = [*ground.elements(), *marks.elements(), *rules.elements(), side, head]
    return Panel("staircase", xs[-1], ys[-1], elements)


def _starts(entities: Entities, names: list[str], first: int) -> list[int]:
    """Where each category's block starts, and the last ends."""
    return list(accumulate((len(entities.categories[x]) * _BOX for x in names), initial=first))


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
        block = len(entities.categories[name]) * _BOX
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


def _whereabouts(entities: Entities, candidates: Candidates) -> dict[str, list[Rows]]:
    return {
        name: entities.possible_rows(name, lambda unknown: candidates.get(unknown, unknown.domain))
        for name in entities.categories
    }


def _verdict(a: Rows, b: Rows) -> bool | None:
    """Whether two items share a row, if that is known."""
    if a[0].isdisjoint(b[0]):
        return False
    return None if a[1].isdisjoint(b[1]) else True


def _mark(marks: Strokes, corner: tuple[int, int], verdict: bool | None) -> None:
    x, y = corner
    if verdict:
        tick = [(x + 4, y + 11), (x + 8, y + 15), (x + 16, y + 5)]
        marks.line(tick, stroke=canvas.GOOD, stroke_width=2.8, class_="ticks")
    elif verdict is False:
        marks.cross(x + _BOX / 2, y + _BOX / 2, 3, stroke=canvas.MUTED, class_="crosses")
