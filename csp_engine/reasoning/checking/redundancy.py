"""Which clues a puzzle with one solution can do without."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model import expressions as ops
from csp_engine.model.comparisons import at_most, less
from csp_engine.model.expressions import Expr
from csp_engine.model.logic import all_of, any_of, negate
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.reasoning.checking.trials import Effort, Trial, apart_from, unnamed
from csp_engine.reasoning.subsets import differs, minimal_subset

_PLAIN_DEPTH: Final = 4


@final
class Redundancy:
    """Some clues are enough if they leave no *rival*: another solution, or a better one.

    All the clues leave none, so a rival that meets all but one breaks that one. Saying so
    shortens the search, where the clue's negation is cheap.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        tested: list[Constraint],
        solution: list[object],
        optimum: object,
        effort: Effort,
    ) -> None:
        self.puzzle = puzzle
        self.tested = tested
        self.rival = len(tested)  # the place of its switch
        optional = [*tested, unnamed(_rival(puzzle, solution, optimum))]
        self.negations: dict[int, int] = {}
        for place, clue in enumerate(tested):
            if _is_plain(clue.condition, _PLAIN_DEPTH):
                self.negations[place] = len(optional)
                optional.append(unnamed(negate(clue.condition)))
        self.trial = Trial(puzzle, apart_from(puzzle, tested), optional, effort)
        self.needed: list[int] = []

    def find(self, redundant: list[Constraint]) -> list[Constraint]:
        """List each redundant clue as it is found. Gives a minimal set that is enough."""
        trial = self.trial
        places = list(range(len(self.tested)))
        # A rival is likeliest to be found near the solution.
        if self.puzzle.objective is None and trial.can_meet(places):
            trial.board.stay_near()
        self.needed = []
        spare: list[int] = []
        for place in places:
            chosen = places.copy()
            chosen[place] = self.rival
            if place in self.negations:
                chosen.append(self.negations[place])
            if trial.can_meet(chosen):
                self.needed.append(place)
            else:
                spare.append(place)
                redundant.append(self.tested[place])
        kept = minimal_subset(spare, self._is_enough) if len(spare) > 1 else []
        return [self.tested[place] for place in sorted(self.needed + kept)]

    def _is_enough(self, spare: list[int]) -> bool:
        return self.trial.cannot_meet([*self.needed, *spare, self.rival])


def _rival(puzzle: Puzzle, solution: list[object], optimum: object) -> object:
    other = differs(puzzle, solution)
    objective = puzzle.objective
    if objective is None:
        return other
    low = optimum if objective.maximize else objective.value
    high = objective.value if objective.maximize else optimum
    # Through hidden unknowns, the same shown values may reach a better objective.
    return all_of([at_most(low, high), any_of([other, less(low, high)])])


def _is_plain(operand: object, depth: int) -> bool:
    """Whether it is shallow and calls no constraint type, whose negation would prune little."""
    if not isinstance(operand, Expr):
        return True
    if operand.op == ops.CALL or operand.depth > depth:
        return False
    return all(_is_plain(arg, depth - 1) for arg in operand.args)
