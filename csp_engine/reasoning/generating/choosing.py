"""Chooses clues that leave the hidden solution no rival, with none to spare."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.generating.deck import Card, Deck, shuffled
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Outcome, Satisfied, Unsatisfiable
from csp_engine.solving.solver import UNLIMITED, Solver

_CARDS_PER_UNKNOWN: Final = 2
_BUDGET: Final = 3_000_000  # a clue stays if it takes longer to show that it can go


@final
class Chooser:
    """The solutions of `rivals` are the generator's, but for the hidden one."""

    def __init__(self, rivals: Puzzle, deck: Deck, cards: list[Card], limits: Limits) -> None:
        self.rivals = rivals
        self.deck = deck
        self.limits = limits
        self.cards = cards + deck.deal(_CARDS_PER_UNKNOWN * len(rivals.unknowns))
        self.is_on = [False] * len(self.cards)
        self.solver = self._lowered()
        self.turn = int(deck.random.random() * len(deck.kinds))  # the kind that comes next

    def _lowered(self) -> Solver:
        return Solver(self.rivals, self.limits, [card.constraint for card in self.cards])

    def _rival(self, budget: int) -> Outcome:
        """One that the chosen cards leave."""
        selectors = self.solver.selectors
        chosen = [selectors[at] for at, is_on in enumerate(self.is_on) if is_on]
        return self.solver.solve(chosen, self.limits, budget).decided()

    def add_until_unique(self) -> list[object] | None:
        """Gives a rival that meets every candidate, if there is one."""
        while True:
            unused = [at for at, is_on in enumerate(self.is_on) if not is_on]
            found = self._rival(_BUDGET if unused else UNLIMITED)
            if isinstance(found, Unsatisfiable):
                return None
            if not isinstance(found, Satisfied):  # more clues make the question easier
                for at in unused[: 1 + len(unused) // 8]:
                    self.is_on[at] = True
                continue
            rival = Evaluator(found.assignment())
            at = self._next_against(rival)
            if at >= 0:
                self.is_on[at] = True
                continue
            more = self.deck.against(rival)
            if not more:
                return found.assignment()
            self.cards += more + self.deck.deal(len(self.cards) // 2)
            self.is_on += [False] * (len(self.cards) - len(self.is_on))
            self.solver = self._lowered()

    def _next_against(self, rival: Evaluator) -> int:
        """A card that the rival breaks, of the next kind in turn that has one; else -1."""
        kinds = len(self.deck.kinds)
        for _ in range(kinds):
            self.turn = (self.turn + 1) % kinds
            for at, card in enumerate(self.cards):
                if card.kind == self.turn and not self.is_on[at] and card.rules_out(rival):
                    return at
        return -1

    def remove_redundant(self) -> None:
        """One pass is enough: a clue that is needed stays so as others go."""
        for at in shuffled([at for at, on in enumerate(self.is_on) if on], self.deck.random):
            self.is_on[at] = False
            self.is_on[at] = not isinstance(self._rival(_BUDGET), Unsatisfiable)

    def chosen(self) -> list[Card]:
        return [card for at, card in enumerate(self.cards) if self.is_on[at]]

    def spare(self) -> list[Card]:
        return [card for at, card in enumerate(self.cards) if not self.is_on[at]]
