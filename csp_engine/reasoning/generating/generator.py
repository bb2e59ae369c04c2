"""From a file with `candidates` to puzzles."""

from __future__ import annotations

from random import Random
from typing import Final, final

from csp_engine.kernel.literals import Lit
from csp_engine.kernel.store import at_most, value_in
from csp_engine.language.candidates import Offers
from csp_engine.language.grounder import Grounder
from csp_engine.language.grounding.sites import Site
from csp_engine.language.writing.puzzles import PuzzleWriter
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Constraint, Puzzle, unnamed
from csp_engine.reasoning.explaining.grading import DIFFICULTIES, grade
from csp_engine.reasoning.generating.choosing import Chooser
from csp_engine.reasoning.generating.deck import Card, Deck
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.generating.symmetry import Symmetry, points_of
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
_MAX_MENDS: Final = 60  # of one hidden solution
_MAX_SYMMETRIC_MENDS: Final = 600
_REACHES: Final = (1, 2, 2, 3, 3, 4)  # of a mend, in cells
_MENDING_BUDGET: Final = 1_000_000


@final
class Generator:
    """Nothing carries over from one puzzle to the next."""

    def __init__(self, puzzle: Puzzle, grounder: Grounder, limits: Limits) -> None:
        self.puzzle = announced(puzzle, limits)
        self.offers = Offers(grounder)
        self.offers.suppose(None, limits)
        self.writer = PuzzleWriter(grounder)
        self.limits = limits  # of the call at hand
        self.symmetry: Symmetry | None = None
        self.always: dict[Site, Constraint] = {}  # for the hidden solution at hand
        shaped = self.puzzle.extended(self.offers.rules())
        if needs_stages(shaped):
            shaped = StagedOptimiser(shaped, limits).settle()
        self.solver = Solver(shaped, limits)

    def make(
        self, seed: int, number: int, difficulty: str | None, symmetry: str | None, limits: Limits
    ) -> tuple[str, list[str], Assignment]:
        """The text, the chosen labels and the solution of this number in the seed's series."""
        self.limits = limits
        self.symmetry = None if symmetry is None else Symmetry(symmetry, self.puzzle)
        random = Random("/".join([str(seed), str(number), *filter(None, [difficulty, symmetry])]))
        was_unique = False
        try:
            for _ in range(MAX_ATTEMPTS):
                limits.attempts += 1
                limits.poll()
                found = self._single_out(random)
                if found is None:
                    continue
                was_unique, hidden, chooser = True, found[0], found[1]
                chooser.remove_redundant()
                cards = chooser.chosen() if difficulty is None else self._eased(chooser, difficulty)
                if cards is not None:
                    source, labels = self.writer.write(self._sites(cards))
                    return source, labels, Assignment(self._with(cards), hidden.assignment)
        finally:
            self.offers.suppose(None, Deadline())
        if was_unique:
            raise OutOfAttemptsError
        raise NoPuzzleError(
            "all the candidates together leave several solutions, for each of the "
            f"{MAX_ATTEMPTS} hidden solutions drawn; offer more kinds of clue"
        )

    def _single_out(self, random: Random) -> tuple[Satisfied, Chooser] | None:
        """A hidden solution, with clues that leave it no rival.

        Where no clue can tell it from one, only that part of the board is drawn again.
        """
        hidden = kept = self._draw_solution(random)
        orbits, points = 0, list[tuple[int, int]]()
        for _ in range(_MAX_MENDS if self.symmetry is None else _MAX_SYMMETRIC_MENDS):
            values = hidden.assignment()
            deck = self._deck(values, random)
            cards = [] if self.symmetry is None else self.symmetry.orbits(deck)
            # Where few places can hold a clue, few have a partner: no mend may lose any.
            if len(cards) >= orbits:
                kept, orbits = hidden, len(cards)
                chooser = Chooser(self._rivals(values), deck, cards, self.limits)
                rival = chooser.add_until_unique()
                if rival is None:
                    return hidden, chooser
                points = [
                    point
                    for x in self.puzzle.unknowns
                    if not x.hidden and values[x.number] != rival[x.number]
                    for point in points_of(x)
                ]
            if not points or self.solver.optimiser is not None:
                break
            mended = self._redrawn(kept, points[int(random.random() * len(points))], random)
            if mended is None:
                break
            hidden = mended
        return None

    def _redrawn(
        self, hidden: Satisfied, middle: tuple[int, int], random: Random
    ) -> Satisfied | None:
        """Another that is the same far from one place."""
        solver, values = self.solver, hidden.assignment()
        for reach in _REACHES:
            held: list[Lit] = []
            for unknown in self.puzzle.unknowns:
                far = [max(abs(r - middle[0]), abs(c - middle[1])) for r, c in points_of(unknown)]
                if far and min(far) > reach:
                    held += _holding(hidden, solver.decoder.xs[unknown.number])
            if not held:
                break
            solver.restart("auto", 1 + int(random.random() * 2**40))
            found = solver.solve(held, self.limits, _MENDING_BUDGET).solution()
            if found is not None and found.assignment() != values:
                return found
        return None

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

    def _deck(self, assignment: list[object], random: Random) -> Deck:
        hidden = Evaluator(assignment)
        self.offers.suppose(hidden, self.limits)
        kinds, always = self.offers.kinds()
        self.always = {site: self.offers.unroller.ground(site) for site in always}
        for constraint in self.always.values():
            if not hidden.value(constraint.condition):
                hint = "a `rule` in the block can see to it that it is true"
                raise PuzzleError("this is false of a hidden solution", constraint.span, hint)
            if self.symmetry is not None:
                message = "a clue that is `always` written cannot be placed symmetrically"
                raise PuzzleError(message, constraint.span)
        return Deck(kinds, self.offers.unroller, hidden, random)

    def _rivals(self, assignment: list[object]) -> Puzzle:
        rivals = as_good_as(self.puzzle, assignment)  # it is a best one, so only a tie rivals it
        rivals.constraints.append(unnamed(differs(self.puzzle, assignment)))
        rivals.constraints += self.always.values()
        return rivals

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
        found = grade(self._with(cards), self.limits)[0]
        return DIFFICULTIES.index(found) - DIFFICULTIES.index(difficulty)

    def _sites(self, cards: list[Card]) -> list[Site]:
        return sorted([*self.always, *[site for card in cards for site in card.sites]], key=_order)

    def _with(self, cards: list[Card]) -> Puzzle:
        """As it will be written."""
        ground = self.always | {
            card.sites[0]: card.constraint for card in cards if not card.sites[1:]
        }
        unroller = self.offers.unroller
        return self.puzzle.extended(
            [ground.get(x) or unroller.ground(x) for x in self._sites(cards)]
        )


def _order(site: Site) -> int:
    return site.place


def _holding(solution: Satisfied, x: int) -> list[Lit]:
    """That a variable has its value in a solution."""
    if solution.states[x] >= 0:
        return [Lit(x, solution.states[x])]
    value = value_in(solution.states, solution.bases, x)
    return [Lit(x, at_most(value)), Lit(x ^ 1, at_most(-value))]
