"""From a file with `candidates` to puzzles."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Final, final

from csp_engine.kernel.search import EXHAUSTED, SOLUTION, TOO_LARGE
from csp_engine.language.grounding.candidates import Offers
from csp_engine.language.writing.puzzles import Writer
from csp_engine.lowering.solver import Solver
from csp_engine.model.comparisons import equal
from csp_engine.model.deadline import Deadline
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import STRUCTURE, Constraint, Label, Puzzle
from csp_engine.reasoning.generating.choosing import Chooser
from csp_engine.reasoning.generating.deck import Card, Deck
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.subsets import differs

DIFFICULTIES: Final = ("easy", "medium", "hard", "expert")
MAX_ATTEMPTS: Final = 200
_MAX_OVERSHOOTS: Final = 8
_SLICE: Final = 20_000
_FIRST_SLICES: Final = 10


@final
class Draft:
    """A new puzzle: ground, as text, and with its solution as the `solver` holds it."""

    def __init__(
        self, puzzle: Puzzle, source: str, labels: list[str], solver: Solver, snapshot: object
    ) -> None:
        self.puzzle = puzzle
        self.source = source
        self.labels = labels
        self.solver = solver
        self.snapshot = snapshot


@final
class Generator:
    """`grade` gives a puzzle's difficulty. Nothing carries over from one puzzle to the next."""

    def __init__(
        self,
        puzzle: Puzzle,
        offers: Offers,
        writer: Writer,
        grade: Callable[[Puzzle, Deadline], str],
        deadline: Deadline,
    ) -> None:
        self.puzzle = puzzle.extended([])
        self.offers = offers
        self.writer = writer
        self.grade = grade
        self.deadline = deadline
        self.solver = Solver(puzzle.extended(offers.rules()), deadline)

    def make(self, seed: int, number: int, difficulty: str | None) -> Draft:
        """The puzzle of this number in the seed's series."""
        random = Random(f"{seed}/{number}")
        was_unique = False
        try:
            for _ in range(MAX_ATTEMPTS):
                snapshot = self._draw_solution(random)
                chooser = self._chooser(self.solver.assignment(snapshot), random)
                if not chooser.add_until_unique():
                    continue
                was_unique = True
                chooser.remove_redundant()
                cards = chooser.chosen() if difficulty is None else self._eased(chooser, difficulty)
                if cards is not None:
                    cards.sort(key=_order)
                    source, labels = self.writer.write([card.site for card in cards])
                    return Draft(self._with(cards), source, labels, self.solver, snapshot)
        finally:
            self.offers.suppose(None, Deadline())
        if was_unique:
            raise OutOfAttemptsError
        raise NoPuzzleError(
            "all the candidates together leave several solutions, for each of the "
            f"{MAX_ATTEMPTS} hidden solutions drawn; offer more kinds of clue"
        )

    def _draw_solution(self, random: Random) -> object:
        """A search that goes astray starts anew, with twice the patience."""
        slices = _FIRST_SLICES
        while True:
            self.solver.start("auto", 1 + int(random.random() * 2**40))
            for _ in range(slices):
                self.deadline.check()
                event = self.solver.advance(_SLICE)
                if event == SOLUTION:
                    return self.solver.snapshot()
                if event == EXHAUSTED:
                    raise NoPuzzleError("the rules and the fixed clues leave no solution to hide")
                if event == TOO_LARGE:
                    raise MemoryError
            slices *= 2

    def _chooser(self, assignment: list[object], random: Random) -> Chooser:
        hidden = Evaluator(assignment)
        self.offers.suppose(hidden, self.deadline)
        conditions = [differs(self.puzzle, assignment)]
        objective = self.puzzle.objective
        if objective is not None:  # the hidden solution is a best one, so only a tie rivals it
            conditions.append(equal(objective.value, hidden.value(objective.value)))
        rivals = self.puzzle.extended(
            [Constraint(c, STRUCTURE, Label(""), None) for c in conditions]
        )
        rivals.objective = None
        deck = Deck(self.offers.kinds(), self.offers.unroller, hidden, random)
        return Chooser(rivals, deck, self.deadline)

    def _eased(self, chooser: Chooser, difficulty: str) -> list[Card] | None:
        """Add clues while it is too hard, passing over those that make it too easy."""
        cards, spare = chooser.chosen(), chooser.spare()
        excess, overshoots = self._excess(cards, difficulty), 0
        while excess > 0 and overshoots < _MAX_OVERSHOOTS:
            spare = spare or chooser.deck.deal(1)
            if not spare:
                break
            more = [*cards, spare.pop()]
            now = self._excess(more, difficulty)
            if now < 0:
                overshoots += 1
            else:
                cards, excess = more, now
        return self._trimmed(cards, len(chooser.chosen()), difficulty) if excess == 0 else None

    def _trimmed(self, cards: list[Card], needed: int, difficulty: str) -> list[Card]:
        """Drop the added clues that made it no easier. The first `needed` keep it unique."""
        for card in cards[needed:-1]:
            fewer = [each for each in cards if each is not card]
            if self._excess(fewer, difficulty) == 0:
                cards = fewer
        return cards

    def _excess(self, cards: list[Card], difficulty: str) -> int:
        found = self.grade(self._with(sorted(cards, key=_order)), self.deadline)
        return DIFFICULTIES.index(found) - DIFFICULTIES.index(difficulty)

    def _with(self, cards: list[Card]) -> Puzzle:
        return self.puzzle.extended([card.constraint for card in cards])


def _order(card: Card) -> int:
    return card.site.place
