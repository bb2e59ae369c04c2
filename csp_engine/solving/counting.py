"""A count by parts, as a rival to the search that visits each solution."""

from __future__ import annotations

from typing import Final

from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

TURN: Final = 2_000_000  # of fuel, for the search between two of the rival's turns
_FEWEST_SOLUTIONS: Final = 200
# While it is behind, the rival gets this share of the fuel, and an even start.
_SHARE: Final = 32
_EVEN_TURNS: Final = 4


class RivalCount:
    """With an objective, it counts the solutions in which its variable has the `optimum`."""

    def __init__(self, puzzle: Puzzle, optimum: int | None, limits: Limits) -> None:
        self._puzzle = puzzle
        self._optimum = optimum
        self._limits = limits
        self._solver: Solver | None = None
        self._turns = 0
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
        if solver.counter is None:
            return None
        self._turns += 1
        if solver.counter.largest > visited:
            self._allowance = 8 * TURN
        else:
            self._allowance += TURN if self._turns <= _EVEN_TURNS else TURN // _SHARE
        if self._allowance > 0:
            solver.count_by_parts(self._limits, self._allowance).decided()
            self._allowance -= solver.spent
        return solver.counter.total
