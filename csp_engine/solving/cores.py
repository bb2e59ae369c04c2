"""A lower bound on the weight of broken wishes, from sets of them that cannot all be met.

Each core is folded into the objective, as in core-guided CP (Gange et al., 2020): if penalties of
weight w cannot all be 0, then w is certain, and their sum less 1 is a new penalty of weight w.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from csp_engine.model.arithmetic import add, maximum, subtract, total, weighted_sum
from csp_engine.model.comparisons import at_most
from csp_engine.model.expressions import BOOLEAN, MAX_DEPTH, Expr, Number
from csp_engine.model.kinds import kind_of
from csp_engine.model.logic import negate
from csp_engine.model.puzzle import Constraint, Puzzle, Wish, unnamed
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import Satisfied, Unsatisfiable
from csp_engine.solving.solver import Solver

_TRIMMING_BUDGET: Final = 5_000


class CoreBound:
    """`cost` always equals the broken weight, wherever the `implied` constraints hold."""

    def __init__(
        self, puzzle: Puzzle, wishes: list[Wish], offer: Callable[[Satisfied], None]
    ) -> None:
        self.implied: list[Constraint] = []
        self.least: Number = 0
        self._puzzle = puzzle
        self._offer = offer
        self._penalties = [negate(wish.condition) for wish in wishes]
        self._weights = [wish.weight for wish in wishes]
        self._stratum = max(self._weights)  # lighter penalties wait, so that cores are heavy
        self._fuel = 0

    def cost(self) -> object:
        return add(weighted_sum(self._penalties, self._weights), self.least)

    def tighten(self, limits: Limits, budget: int) -> bool:
        """Whether it found any core."""
        before, self._fuel = self.least, budget
        while self._fuel > 0 and self._round(limits):
            pass
        return self.least > before

    def _round(self, limits: Limits) -> bool:
        """Take cores until the other penalties can be 0. Only then is the network built anew."""
        unbroken = [unnamed(_is_zero(each)) for each in self._penalties]
        puzzle = self._puzzle.under(self._puzzle.constraints + self.implied)
        solver = Solver(puzzle, limits, unbroken)
        self._fuel -= len(solver.store.state)
        weights, cores = self._weights, list[tuple[list[object], Number]]()
        while self._fuel > 0:
            places = [at for at, weight in enumerate(weights) if weight >= self._stratum]
            outcome = solver.solve(solver.select(places), limits, self._fuel, core=True).decided()
            self._fuel -= solver.spent + len(weights)
            lighter = [weight for weight in weights if 0 < weight < self._stratum]
            if isinstance(outcome, Satisfied):
                self._offer(outcome)
                if cores or not lighter:
                    break
                self._stratum = max(lighter)
            elif isinstance(outcome, Unsatisfiable):
                core = self._trimmed(solver, solver.selected(outcome.core), limits)
                if not core:
                    break
                weight = min(weights[at] for at in core)
                for at in core:
                    weights[at] -= weight
                cores.append(([self._penalties[at] for at in core], weight))
        self._penalties = [each for at, each in enumerate(self._penalties) if weights[at]]
        self._weights = [weight for weight in weights if weight]
        for penalties, weight in cores:
            self._fold(penalties, weight)
        depths = [each.depth for each in self._penalties if isinstance(each, Expr)]
        return bool(cores) and max(depths, default=0) < MAX_DEPTH // 4

    def _trimmed(self, solver: Solver, core: list[int], limits: Limits) -> list[int]:
        """Without the members that are quickly seen to be needless."""
        for member in list(core):
            rest = [place for place in core if place != member]
            if member in core and self._fuel > 0:
                outcome = solver.solve(solver.select(rest), limits, _TRIMMING_BUDGET, core=True)
                self._fuel -= solver.spent + len(self._weights)
                if isinstance(outcome.decided(), Unsatisfiable):
                    assert isinstance(outcome, Unsatisfiable)
                    core = solver.selected(outcome.core)
        return core

    def _fold(self, penalties: list[object], weight: Number) -> None:
        self.least += weight
        self.implied.append(unnamed(at_most(1, total(penalties))))
        if len(penalties) > 1 or kind_of(penalties[0]) != BOOLEAN:
            # As a maximum it gets a variable of its own, which the bound of 0 can rest on.
            self._penalties.append(maximum([subtract(total(penalties), 1), 0]))
            self._weights.append(weight)


def _is_zero(penalty: object) -> object:
    return negate(penalty) if kind_of(penalty) == BOOLEAN else at_most(penalty, 0)
