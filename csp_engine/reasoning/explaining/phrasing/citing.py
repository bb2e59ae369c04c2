"""Pieces in words: by their labels, or as the rows and columns that they are."""

from __future__ import annotations

import re
from collections import Counter
from typing import Final, final

from csp_engine.language.grounding.labels import SourceLabel
from csp_engine.model.puzzle import CLUE, STRUCTURE, Constraint
from csp_engine.model.walking import hidden_unknown
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.reasoning.explaining.deducing.locking import REGION, ROW, position_of, shape_of
from csp_engine.reasoning.explaining.deducing.pieces import MAX_NEAR
from csp_engine.reasoning.explaining.phrasing.lists import listed
from csp_engine.reasoning.explaining.phrasing.naming import Names

_WHOLE: Final = "the grid"
_MAX_LABELS: Final = 5
_MAX_ALIKE: Final = 2  # from one statement
_PLACED: Final = re.compile(r"r\d+c\d+|\d, \d|(row|column) \d")
_NAME: Final = re.compile(r"[^\W\d]+ (\d+|\w)")  # such as `box 3`


@final
class Citer:
    def __init__(self, ladder: Ladder, names: Names) -> None:
        self.owners = ladder.pieces.owners
        self.cells = ladder.alone.cells
        self.houses = ladder.alone.houses
        self.knowledge = ladder.knowledge
        self.names = names
        self.labels = Counter([self.owners[piece].label.text() for piece in self.houses])
        self.totals = {
            cage.pieces[1]: at
            for at, cage in ladder.alone.cages.stated.items()
            if len(cage.cells) == len(self.cells[cage.pieces[1]])
        }
        self.named: dict[int, str] = {}

    def constraints(self, pieces: list[int]) -> list[Constraint]:
        """The author's, each once. A question's own selector is none of them."""
        return list({self.owners[piece]: None for piece in pieces if piece < len(self.owners)})

    def is_structure(self, piece: int) -> bool:
        return piece < len(self.owners) and self.owners[piece].role == STRUCTURE

    def cite(self, pieces: list[int]) -> str:
        statements: dict[object, dict[str, None]] = {}
        for piece in [piece for piece in pieces if piece < len(self.owners)]:
            owner = self.owners[piece]
            statements.setdefault(owner.span or owner, {})[self._label(piece)] = None
        labels: list[str] = []
        for alike in statements.values():
            first, others = next(iter(alike)), len(alike) - 1
            labels += [f"{first} (and {others} more like it)"] if others >= _MAX_ALIKE else alike
        labels = list(dict.fromkeys(labels))
        if len(labels) > _MAX_LABELS:
            more = len(labels) - _MAX_LABELS + 2
            labels = [*labels[: _MAX_LABELS - 2], f"{more} more rules and clues"]
        return listed(labels, "and")

    def _label(self, piece: int) -> str:
        item = self.names.items.get(self.cells[piece][0]) if self.cells[piece] else None
        if item is not None and self.is_structure(piece):
            return f"the rule of one {item.category} for each {self.names.rows[0].category}"
        owner = self.owners[piece]
        # With no label, its text would speak of what the solver cannot see.
        if isinstance(owner.label, SourceLabel) and hidden_unknown(owner.condition) is not None:
            return f"the {'clue' if owner.role == CLUE else 'rule'} on line {owner.label.span.line}"
        return f'"{owner.label.text()}"{self._whereabouts(piece)}'

    def _whereabouts(self, piece: int) -> str:
        """For a clue on a part of the grid, if its label does not say which."""
        cells, owner, grid = self.cells[piece], self.owners[piece], self.names.places.cells
        is_local = 1 < len(cells) <= MAX_NEAR and all(
            self.knowledge.unknown(c) in grid for c in cells
        )
        if owner.role != CLUE or not is_local or _PLACED.search(owner.label.text()):
            return ""
        return "" if len(cells) == len(grid) else f" (at {self.names.subject(cells[0])})"

    def near(self, pieces: list[int]) -> list[int]:
        """What those read that may be about the sides of one cell."""
        own = [self.cells[piece] for piece in pieces if piece < len(self.cells)]
        return [cell for cells in own if len(cells) <= 4 for cell in cells]

    def places(self, pieces: list[int]) -> str:
        return listed(list({self.place(piece): None for piece in pieces}), "and")

    def within(self, piece: int) -> str:
        return "" if self.place(piece) == _WHOLE else f" in {self.place(piece)}"

    def place(self, piece: int) -> str:
        """A house or its like, as somewhere that a value goes."""
        if piece not in self.named:
            self.named[piece] = self._place(piece)
        return self.named[piece]

    def _place(self, piece: int) -> str:
        knowledge, cells, grid = self.knowledge, self.cells[piece], self.names.places.cells
        label = self.owners[piece].label.text()
        shape, first = shape_of(knowledge, cells), knowledge.unknown(cells[0])
        spot = position_of(knowledge, cells[0])
        if not _NAME.fullmatch(label) and piece in self.totals:
            return self.cite([self.totals[piece]])
        if spot is not None and first in grid and not self.names.places.has_grids:
            if len(cells) == len(grid):
                return _WHOLE
            axis = 0 if shape == ROW else 1
            if shape != REGION and len(cells) == sum(
                [p[axis] == spot[axis] for p in grid.values()]
            ):
                return f"{'row' if shape == ROW else 'column'} {spot[axis]}"
            is_area = piece not in self.houses and (
                self.owners[piece].role == CLUE or len(cells) > 4
            )
            if piece not in self.totals and (
                is_area or (self.labels[label] > 1 and len(cells) > 2)
            ):
                kind = "region" if shape == REGION else "run"
                return f"the {kind} of {self.names.subject(cells[0])}"
        return label if _NAME.fullmatch(label) and self.labels[label] == 1 else f'"{label}"'
