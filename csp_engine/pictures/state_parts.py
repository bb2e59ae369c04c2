"""The parts of a state as boxes: one for a value, a row for a list, and a grid for rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

import drawsvg

from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import label, safe_text, shortened, text_width, tidy
from csp_engine.render.grids import placed

BOX: Final = 28
KEY_SIZE: Final = 11
_WIDEST_TEXT: Final = 320
_LONGEST_ROW: Final = 24  # a longer list goes on in the next row
_ABSENT: Final = object()

Boxes = dict[tuple[int, int], object]  # by row and column


class StatePart:
    """One name's values along a path. It takes the same room at every step."""

    def __init__(self, name: str, values: Sequence[object]) -> None:
        self.name = shortened(safe_text(name), _WIDEST_TEXT)
        self.keys = _keys(values)
        self.steps = [_boxes(value, self.keys) for value in values]
        self._alone = not any(isinstance(value, (list, tuple, dict)) for value in values)
        self.rows = 1 + max((row for boxes in self.steps for row, _ in boxes), default=0)
        self.columns = 1 + max((column for boxes in self.steps for _, column in boxes), default=0)
        texts = {self._text(value) for boxes in self.steps for value in boxes.values()}
        widths = [*map(text_width, texts), *(text_width(_short(k), KEY_SIZE) for k in self.keys)]
        self._box_width = max(BOX, round(max(widths, default=0)) + 10)
        self.width = max(self.columns * self._box_width, round(text_width(self.name, 12)))
        self.height = self.rows * BOX

    def heading(self, x: float, y: float) -> list[Any]:
        """The name at height `y`, and any keys on the line below."""
        drawn = [label(self.name, x, y, 12, fill=canvas.MUTED)]
        for column, key in enumerate(self.keys):
            middle = x + (column + 0.5) * self._box_width
            drawn.append(label(_short(key), middle, y + 15, KEY_SIZE, text_anchor="middle"))
        return drawn

    def drawn(self, step: int, x: float, y: float) -> Any:
        group = drawsvg.Group(class_="part", text_anchor="middle")
        changed, width = self._changed(step), self._box_width
        for (row, column), value in self.steps[step].items():
            left, top = tidy(x + column * width), tidy(y + row * BOX)
            ground = canvas.HIGHLIGHT if (row, column) in changed else canvas.PAPER
            group.append(drawsvg.Rectangle(left, top, width, BOX, fill=ground, stroke=canvas.FAINT))
            if text := self._text(value):
                # Zero usually stands for nothing in a grid, so it recedes.
                ink = canvas.FAINT if self.rows > 1 and value == 0 else None
                group.append(label(text, left + width / 2, top + BOX / 2, fill=ink))
            elif value is True:
                group.append(drawsvg.Circle(tidy(left + width / 2), top + BOX // 2, 8))
        return group

    def _text(self, value: object) -> str:
        return "" if isinstance(value, bool) and not self._alone else _short(value)

    def _changed(self, step: int) -> set[tuple[int, int]]:
        before, after = self.steps[max(step - 1, 0)], self.steps[step]
        if len(before) == len(after) or self.keys:
            return {at for at, value in after.items() if before.get(at, _ABSENT) != value}
        # Entries shift when a list grows or shrinks, so only the new ones count.
        old, changed = Counter(map(safe_text, before.values())), set()
        for at, value in after.items():
            old[safe_text(value)] -= 1
            if old[safe_text(value)] < 0:
                changed.add(at)
        return changed


def parts_of(states: Sequence[object]) -> list[StatePart]:
    """A file's states have named parts. One from Python is a single value."""
    named = [state if isinstance(state, dict) else {"state": state} for state in states]
    return [StatePart(name, [state[name] for state in named]) for name in named[0]]


def _short(value: object) -> str:
    return shortened(safe_text(value), _WIDEST_TEXT)


def _keys(values: Sequence[object]) -> list[object]:
    """The keys that a map ever has, unless they are positions in a grid."""
    keys = {key: None for value in values if isinstance(value, dict) for key in value}
    return [] if not keys or placed(keys) else list(keys)


def _boxes(value: object, keys: list[object]) -> Boxes:
    if isinstance(value, dict):
        if keys:
            return {(0, column): value[key] for column, key in enumerate(keys) if key in value}
        return {(row - 1, column - 1): entry for (row, column), entry in value.items()}
    if isinstance(value, frozenset):
        return {(0, 0): "{" + ", ".join(sorted(map(safe_text, value))) + "}"}
    if not isinstance(value, (list, tuple)):
        return {(0, 0): value}
    # Tuples in a list are single values, such as positions; rows are of their holder's kind.
    if all(isinstance(row, list if isinstance(value, list) else tuple) for row in value):
        return {(r, c): entry for r, row in enumerate(value) for c, entry in enumerate(row)}
    return {divmod(place, _LONGEST_ROW): entry for place, entry in enumerate(value)}
