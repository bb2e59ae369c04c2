"""A count by parts, as a rival to the search that visits each solution."""

from __future__ import annotations

from typing import Final

from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

TURN: Final = 2_000_000  # of fuel, for the search between two of the rival's turns
_FEWEST_SOLUTIONS: Final = 200
_SHARE: Final = 32  # of the fuel, while the rival is the slower
_LEAD: Final = 3  # times as quick, at which it gets as much fuel as the search
# Of its cache, until it is first ahead and from then on.
_FEW_WORDS: Final = 100_000
_MANY_WORDS: Final = 20_000_000


class RivalCount:
    """With an objective, it counts the solutions in which its variable has the `optimum`."""

    def __init__(self, puzzle: Puzzle, optimum: int | None, limits: Limits) -> None:
        self._puzzle = puzzle
        self._optimum = optimum
        self._limits = limits
        self._solver: Solver | None = None
        self._search_fuel = 0
        self._allowance = 0

    def take_turn(self, visited: int) -> int | None:
        """The whole count, if it gets there. The search has visited so many solutions."""
        if visited < _FEWEST_SOLUTIONS:
            return None
        solver = self._solver
        if solver is None:
            solver = self._solver = Solver(self._puzzle, self._limits)
            if not solver.runs_user_code:  # which may read more than it watches
                solver.divide(self._optimum, self._limits)
        counter = solver.counter
        if counter is None:
            return None
        self._search_fuel += TURN
        counter.most_words = max(counter.most_words, _FEW_WORDS)
        if counter.largest > visited:
            counter.most_words, self._allowance = _MANY_WORDS, 8 * TURN
        elif counter.largest * self._search_fuel > _LEAD * visited * solver.network.burnt():
            self._allowance = TURN
        else:
            self._allowance += TURN // _SHARE
        if self._allowance > 0:
            solver.count_by_parts(self._limits, self._allowance).decided()
            self._allowance -= solver.spent
        return counter.total
