"""What some pieces and facts imply, by meaning: each question is put to the search."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from csp_engine.kernel.literals import Lit
from csp_engine.kernel.store import CONSTANT, opposite, opposite_cell
from csp_engine.reasoning.explaining.deducing.deductions import (
    Deduction,
    Facts,
    extend_new,
    include_all,
)
from csp_engine.reasoning.explaining.deducing.knowledge import Knowledge
from csp_engine.reasoning.subsets import minimal_subset
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET, Unsatisfiable
from csp_engine.solving.solver import UNLIMITED, Solver

# The answers to a question.
IMPLIED: Final = 0
REFUTED: Final = 1  # the solver stands on a solution in which the fact is false
UNDECIDED: Final = 2

_SLICE: Final = 20_000
_FUEL_PER_UNKNOWN: Final = 20


@final
class Prover:
    def __init__(self, solver: Solver, knowledge: Knowledge, limits: Limits) -> None:
        self.solver = solver
        self.limits = limits
        self.knowledge = knowledge
        self.on: list[int] = []
        self.selected: list[Lit] = []
        # Any solution gives every unknown a value, which is no sign of a hard question.
        self.slice = _SLICE + _FUEL_PER_UNKNOWN * len(knowledge.xs)

    def use(self, pieces: list[int]) -> None:
        self.on, self.selected = pieces, self.solver.select(pieces)

    def ask(self, premises: Facts, cell: int, payload: int, slices: int) -> int:
        """Whether the pieces in use and the premises imply a fact, within so much work."""
        assumptions = self._assumptions(premises, cell, payload)
        budget = UNLIMITED if slices == UNLIMITED else slices * self.slice
        outcome = self.solver.solve(assumptions, self.limits, budget)
        if outcome is OUT_OF_BUDGET:
            return UNDECIDED
        return REFUTED if outcome.has_solution() else IMPLIED

    def is_consistent(self, facts: Facts) -> bool:
        return self.ask(facts, CONSTANT, 1, UNLIMITED) == REFUTED

    def solution(self, cells: list[int]) -> list[int]:
        """The state of each of these cells in the solution just found."""
        state = self.solver.store.state
        return [int(state[cell]) for cell in cells]

    def implies(self, premises: Facts, facts: Facts, slices: int) -> bool:
        return all(self.ask(premises, c, p, slices) == IMPLIED for c, p in facts.items())

    def fewest(self, known: Facts, facts: Facts, slices: int) -> Facts:
        """What is known of just enough unknowns to imply the facts."""
        by_unknown: dict[int, Facts] = {}
        for cell, payload in known.items():
            by_unknown.setdefault(self.knowledge.numbers[cell], {})[cell] = payload
        return fewest_facts(
            list(by_unknown.values()), lambda premises: self.implies(premises, facts, slices)
        )

    def core(self, premises: Facts, facts: Facts) -> Deduction:
        """Facts that follow, with those of the pieces in use and of the premises that showed it."""
        found = Deduction(facts, [], {})
        for cell, payload in facts.items():
            assumptions = self._assumptions(premises, cell, payload)
            outcome = self.solver.solve(assumptions, self.limits, UNLIMITED, True).decided()
            assert isinstance(outcome, Unsatisfiable)
            extend_new(found.pieces, sorted(self.solver.selected(outcome.core)))
            needed = {(int(literal.cell), int(literal.mask)) for literal in outcome.core}
            for c, p in premises.items():
                if (opposite_cell(c, p), opposite(p)) in needed:
                    found.premises[c] = p
        return found

    def _assumptions(self, premises: Facts, cell: int, payload: int) -> list[Lit]:
        known = [Lit(opposite_cell(c, p), opposite(p)) for c, p in premises.items()]
        return [*self.selected, *known, Lit(cell, payload)]


def fewest_facts(groups: list[Facts], is_enough: Callable[[Facts], bool]) -> Facts:
    """The facts of just enough of the groups. Earlier ones are preferred."""

    def united(chosen: list[int]) -> Facts:
        facts: Facts = {}
        for place in chosen:
            include_all(facts, groups[place])
        return facts

    return united(minimal_subset(list(range(len(groups))), lambda some: is_enough(united(some))))
