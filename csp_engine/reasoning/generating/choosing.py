"""Chooses clues that leave the hidden solution no rival, with none to spare."""

from __future__ import annotations

from typing import Final, final

from csp_engine.lowering.switchboard import Switchboard
from csp_engine.model.deadline import Deadline
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.generating.deck import Card, Deck, shuffled

_CARDS_PER_UNKNOWN: Final = 2


@final
class Chooser:
    """The solutions of `rivals` are the generator's, but for the hidden one."""

    def __init__(self, rivals: Puzzle, deck: Deck, deadline: Deadline) -> None:
        self.rivals = rivals
        self.deck = deck
        self.deadline = deadline
        self.cards = deck.deal(_CARDS_PER_UNKNOWN * len(rivals.unknowns))
        self.is_on = [False] * len(self.cards)
        self.board = self._lowered()
        self.turn = int(deck.random.random() * len(deck.kinds))  # the kind that comes next

    def _lowered(self) -> Switchboard:
        board = Switchboard(self.rivals, [card.constraint for card in self.cards], self.deadline)
        for at, is_on in enumerate(self.is_on):
            board.turn(at, is_on)
        return board

    def _switch(self, at: int, is_on: bool) -> None:
        self.is_on[at] = is_on
        self.board.turn(at, is_on)

    def add_until_unique(self) -> bool:
        """False if some rival meets every candidate."""
        while self.board.has_solution([]):
            self.deadline.check()
            rival = Evaluator(self.board.assignment())
            at = self._next_against(rival)
            if at >= 0:
                self._switch(at, True)
                continue
            more = self.deck.against(rival)
            if not more:
                return False
            self.cards += more + self.deck.deal(len(self.cards) // 2)
            self.is_on += [False] * (len(self.cards) - len(self.is_on))
            self.board = self._lowered()
        return True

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
            self._switch(at, False)
            if self.board.has_solution([]):
                self._switch(at, True)

    def chosen(self) -> list[Card]:
        return [card for at, card in enumerate(self.cards) if self.is_on[at]]

    def spare(self) -> list[Card]:
        return [card for at, card in enumerate(self.cards) if not self.is_on[at]]
