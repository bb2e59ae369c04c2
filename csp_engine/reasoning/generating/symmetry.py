"""Candidates joined in orbits, so that the places of the chosen clues are symmetric."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final, final

from csp_engine.language.grounding.drawings import WrittenDrawing
from csp_engine.language.syntax import Labelled
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Unknown
from csp_engine.model.logic import all_of
from csp_engine.model.marks import Mark
from csp_engine.model.puzzle import CLUE, Constraint, Puzzle
from csp_engine.model.values import has_unknown, key_of
from csp_engine.model.walking import scope_of
from csp_engine.reasoning.generating.deck import Card, Deck, shuffled

Spot = tuple[Fraction, Fraction]  # a row and a column

# Each moves a place that is measured from the middle of the board.
SYMMETRIES: Final[dict[str, Callable[[Fraction, Fraction], Spot]]] = {
    "half-turn": lambda r, c: (-r, -c),
    "quarter-turn": lambda r, c: (c, -r),
    "mirror": lambda r, c: (r, -c),
    "diagonal": lambda r, c: (c, r),
}


@final
class Symmetry:
    def __init__(self, name: str, puzzle: Puzzle) -> None:
        self.move = SYMMETRIES[name]
        self.unknowns = puzzle.unknowns
        shown = [unknown for unknown in puzzle.unknowns if not unknown.hidden]
        points = [point for unknown in shown for point in points_of(unknown)]
        if not points:
            raise PuzzleError("this puzzle has no board, so its clues can have no symmetry")
        rows, columns = [r for r, _ in points], [c for _, c in points]
        is_square = max(rows) - min(rows) == max(columns) - min(columns)
        if name in ("quarter-turn", "diagonal") and not is_square:
            raise PuzzleError(f"only a square board can have the symmetry `{name}`")
        marks = [mark for drawing in puzzle.drawings for mark in drawing.marks()]
        back = any(mark.on_corners and has_unknown(mark.arguments) for mark in marks)
        self.middle = (
            Fraction(min(rows) + max(rows) - back, 2),
            Fraction(min(columns) + max(columns) - back, 2),
        )

    def orbits(self, deck: Deck) -> list[Card]:
        """Takes all the deck's cards. An orbit needs a true candidate at each of its places."""
        placed: dict[Spot, Card] = {}
        for card in deck.deal(sum([len(sites) for sites in deck.kinds])):
            placed.setdefault(self._spot(card, deck), card)
        orbits: list[Card] = []
        for first in sorted(placed):
            spots = [first]
            while (spot := self.move(spots[-1][0], spots[-1][1])) != first:
                spots.append(spot)
            if first == min(spots) and all(spot in placed for spot in spots):
                cards = [placed[spot] for spot in spots]
                own = cards[0].constraint
                condition = all_of([card.constraint.condition for card in cards])
                together = Constraint(condition, CLUE, own.label, own.span)
                orbits.append(Card([card.sites[0] for card in cards], together, 0, 0))
        return [orbits[at] for at in shuffled(list(range(len(orbits))), deck.random)]

    def _spot(self, card: Card, deck: Deck) -> Spot:
        """That of its first mark, or else of its one unknown."""
        site, reader = card.sites[0], deck.unroller.reader
        statement, places = site.statement, list[Any]()
        if isinstance(statement, Labelled) and statement.drawn is not None:
            drawing = WrittenDrawing(reader, statement.drawn, site.frame.scope, True)
            places += filter(None, map(_place_of, drawing.read(reader)))
        scope = scope_of(card.constraint.condition)
        if not places and len(scope) == 1 and len(points_of(self.unknowns[scope[0]])) == 1:
            places += points_of(self.unknowns[scope[0]])
        if not places:
            hint = "draw it at one, as in `drawn as text(n, p)`"
            raise PuzzleError("this candidate has no place on the board", statement.span, hint)
        return places[0][0] - self.middle[0], places[0][1] - self.middle[1]


def _place_of(mark: Mark) -> list[Fraction]:
    if len(mark.arguments) != 2 or has_unknown(mark.arguments):
        return []
    place = key_of(mark.arguments[1])
    if (
        not isinstance(place, tuple)
        or [isinstance(x, (int, Fraction)) for x in place] != [True] * 2
    ):
        return []
    return [x - Fraction(mark.on_corners, 2) for x in place]


def points_of(unknown: Unknown) -> list[tuple[int, int]]:
    """Its cell, or the ends of its edge. None, if it lies on no board."""
    key: Any = unknown.index[0] if len(unknown.index) == 1 else unknown.index
    if not isinstance(key, tuple) or len(key) != 2:
        return []
    points: Any = list(key) if isinstance(key[0], tuple) else [key]
    is_placed = all(isinstance(p, tuple) and [type(x) for x in p] == [int, int] for p in points)
    return points if is_placed else []
