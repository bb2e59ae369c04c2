"""The candidates for one hidden solution. Each is ground only when it is drawn."""

from __future__ import annotations

from random import Random
from typing import final

from csp_engine.language.grounding.sites import Site, Unroller
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Expr
from csp_engine.model.puzzle import Constraint
from csp_engine.model.walking import queries_in


@final
class Card:
    """Candidates that are true of the hidden solution, and are taken or left together.

    `place` is its number in its kind.
    """

    def __init__(self, sites: list[Site], constraint: Constraint, kind: int, place: int) -> None:
        self.sites = sites
        self.constraint = constraint
        self.kind = kind
        self.place = place

    def rules_out(self, rival: Evaluator) -> bool:
        return not rival.value(self.constraint.condition)


@final
class Deck:
    def __init__(
        self, kinds: list[list[Site]], unroller: Unroller, hidden: Evaluator, random: Random
    ) -> None:
        self.kinds = kinds
        self.unroller = unroller
        self.hidden = hidden
        self.random = random
        self.left = [list(range(len(sites))) for sites in kinds]

    def draw(self, kind: int) -> Card | None:
        """A true candidate of this kind, at random; None once there are no more."""
        left = self.left[kind]
        while left:
            place = take(left, self.random)
            site = self.kinds[kind][place]
            constraint = self.unroller.ground(site)
            if self.unroller.reader.puzzle.has_queries and queries_in(constraint.condition):
                hint = "what it means depends on the clues above it, so state it as a fixed clue"
                raise PuzzleError("a candidate cannot use `knows`", constraint.span, hint)
            if isinstance(constraint.condition, Expr) and self.hidden.value(constraint.condition):
                return Card([site], constraint, kind, place)
        return None

    def deal(self, count: int) -> list[Card]:
        """So many, or all that are left, from the kinds in turn."""
        cards: list[Card] = []
        while len(cards) < count and any(self.left):
            for kind in range(len(self.kinds)):
                card = self.draw(kind)
                if card is not None:
                    cards.append(card)
        return cards

    def against(self, rival: Evaluator) -> list[Card]:
        """From each kind that has one, a candidate that the rival breaks."""
        cards: list[Card] = []
        for kind in range(len(self.kinds)):
            passed: list[int] = []
            card = self.draw(kind)
            while card is not None and not card.rules_out(rival):
                passed.append(card.place)
                card = self.draw(kind)
            self.left[kind] += passed
            if card is not None:
                cards.append(card)
        return cards


def take(numbers: list[int], random: Random) -> int:
    """Remove one at random. Only `random()` is promised to be the same in every Python."""
    at = int(random.random() * len(numbers))
    taken = numbers[at]
    numbers[at] = numbers[-1]
    numbers.pop()
    return taken


def shuffled(numbers: list[int], random: Random) -> list[int]:
    left = list(numbers)
    return [take(left, random) for _ in numbers]
