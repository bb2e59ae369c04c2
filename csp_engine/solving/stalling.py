"""When a search has stalled, and so should consult `presolve`."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from csp_engine.kernel.branch_and_bound import BranchAndBound
from csp_engine.kernel.search import Search
from csp_engine.model.deadline import Deadline

_PATIENCE: Final = 8_000_000  # of fuel
_PATIENCE_AN_OPERAND: Final = 2_500  # more, as the whole network must be read
_FUEL_A_FAILURE: Final = 1_000  # as to visit learned clauses burns none
_FEWEST_FAILURES: Final = 100


@final
class StallWatch:
    """The settings are attributes, so that tests can make a tiny puzzle stall."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.presolver: Any = None  # made, and imported, on first need
        self.patience = _PATIENCE
        self.fewest_failures = _FEWEST_FAILURES  # with fewer it is only slow, unless bounds creep
        self.doublings = 0  # of the patience, while presolve finds nothing
        self.barren = 0  # fuel since the last solution or question
        self.creeping = 0  # fuel since the last decision
        self.nodes: i64 = 0
        self.failures: i64 = 0

    def reset(self) -> None:
        self.presolver = None
        self.patience = _PATIENCE + _PATIENCE_AN_OPERAND * self.search.network.size()
        self.creeping = 0
        self.note_question()

    def note_question(self) -> None:
        self.barren = self.doublings = 0
        self.nodes, self.failures = self.search.nodes, self.search.failures

    def note_solution(self) -> None:
        self.barren = 0
        self.failures = self.search.failures

    def note_work(self, fuel: int, optimiser: BranchAndBound | None, deadline: Deadline) -> None:
        """Call when the search has paused."""
        search = self.search
        self.barren += fuel + _FUEL_A_FAILURE * int(search.failures - self.failures)
        self.creeping = self.creeping + fuel if search.nodes == self.nodes else 0
        self.nodes, self.failures = search.nodes, search.failures
        if self.barren <= self.patience << self.doublings or not search.is_between_nodes():
            return
        if optimiser is not None and optimiser.is_guessing() and search.store.level:
            return
        is_creeping = 2 * self.creeping > self.patience
        if is_creeping or search.failures >= self.fewest_failures:
            self._consult(None if optimiser is None else optimiser.objective, is_creeping, deadline)

    def _consult(self, objective: int | None, is_creeping: bool, deadline: Deadline) -> None:
        if self.presolver is None:
            from csp_engine.presolve.presolver import Presolver

            self.presolver = Presolver(self.search)
        if self.presolver.consult(self.barren, objective, is_creeping, deadline):
            # The next question is likely to need the same.
            self.patience = min(self.patience, _PATIENCE_AN_OPERAND * self.search.network.size())
            self.barren = 0
        else:
            self.doublings += 2 if self.doublings else 1
