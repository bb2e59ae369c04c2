"""From a file with `candidates` to puzzles."""

from __future__ import annotations

from random import Random
from typing import Final, final

from csp_engine.language.candidates import Offers
from csp_engine.language.grounder import Grounder
from csp_engine.language.writing.puzzles import PuzzleWriter
from csp_engine.model.deadline import Deadline
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Puzzle, unnamed
from csp_engine.reasoning.explaining.grading import DIFFICULTIES, grade
from csp_engine.reasoning.generating.choosing import Chooser
from csp_engine.reasoning.generating.deck import Card, Deck
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.subsets import differs
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.optimising import StagedOptimiser, as_good_as, needs_stages
from csp_engine.solving.outcome import Satisfied, Unsatisfiable
from csp_engine.solving.solutions import Assignment
from csp_engine.solving.solver import Solver

MAX_ATTEMPTS: Final = 200
_MAX_OVERSHOOTS: Final = 8
_FIRST_BUDGET: Final = 200_000


@final
class Generator:
    """Nothing carries over from one puzzle to the next."""

    def __init__(self, puzzle: Puzzle, grounder: Grounder, limits: Limits) -> None:
        self.puzzle = announced(puzzle, limits)
        self.offers = Offers(grounder)
        self.offers.suppose(None, limits)
        self.writer = PuzzleWriter(grounder)
        self.limits = limits  # of the call at hand
        shaped = self.puzzle.extended(self.offers.rules())
        if needs_stages(shaped):
            shaped = StagedOptimiser(shaped, limits).settle()
        self.solver = Solver(shaped, limits)

    def make(
        self, seed: int, number: int, difficulty: str | None, limits: Limits
    ) -> tuple[str, list[str], Assignment]:
        """The text, the chosen labels and the solution of this number in the seed's series."""
        self.limits = limits
        random = Random(f"{seed}/{number}")
        was_unique = False
        try:
            for _ in range(MAX_ATTEMPTS):
                hidden = self._draw_solution(random)
                chooser = self._chooser(hidden.assignment(), random)
                if not chooser.add_until_unique():
                    continue
                was_unique = True
                chooser.remove_redundant()
                cards = chooser.chosen() if difficulty is None else self._eased(chooser, difficulty)
                if cards is not None:
                    cards.sort(key=_order)
                    source, labels = self.writer.write([card.site for card in cards])
                    return source, labels, Assignment(self._with(cards), hidden.assignment)
        finally:
            self.offers.suppose(None, Deadline())
        if was_unique:
            raise OutOfAttemptsError
        raise NoPuzzleError(
            "all the candidates together leave several solutions, for each of the "
            f"{MAX_ATTEMPTS} hidden solutions drawn; offer more kinds of clue"
        )

    def _draw_solution(self, random: Random) -> Satisfied:
        """A search that goes astray starts anew, with twice the budget."""
        solver, budget = self.solver, _FIRST_BUDGET
        while True:
            solver.restart("auto", 1 + int(random.random() * 2**40))
            left = budget
            while left > 0:
                self.limits.check()
                outcome = solver.next(self.limits, left).decided()
                left -= solver.spent
                if isinstance(outcome, Unsatisfiable):
                    raise NoPuzzleError("the rules and the fixed clues leave no solution to hide")
                if isinstance(outcome, Satisfied) and not outcome.is_improvement:
                    return outcome
            budget *= 2

    def _chooser(self, assignment: list[object], random: Random) -> Chooser:
        hidden = Evaluator(assignment)
        self.offers.suppose(hidden, self.limits)
        rivals = as_good_as(self.puzzle, assignment)  # it is a best one, so only a tie rivals it
        rivals.constraints.append(unnamed(differs(self.puzzle, assignment)))
        deck = Deck(self.offers.kinds(), self.offers.unroller, hidden, random)
        return Chooser(rivals, deck, self.limits)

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
        found = grade(self._with(sorted(cards, key=_order)), self.limits)[0]
        return DIFFICULTIES.index(found) - DIFFICULTIES.index(difficulty)

    def _with(self, cards: list[Card]) -> Puzzle:
        return self.puzzle.extended([card.constraint for card in cards])


def _order(card: Card) -> int:
    return card.site.place
