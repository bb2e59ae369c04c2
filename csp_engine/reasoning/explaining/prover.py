"""What some pieces and facts imply, by meaning: each question is put to the search."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.literals import Lit
from csp_engine.kernel.store import CONSTANT, opposite, opposite_cell
from csp_engine.reasoning.explaining.knowledge import Facts, Knowledge, bits_of, include
from csp_engine.reasoning.subsets import minimal_subset
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import OUT_OF_BUDGET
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
        assumptions = self.selected + [
            Lit(opposite_cell(c, p), opposite(p)) for c, p in premises.items()
        ]
        assumptions.append(Lit(cell, payload))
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

    def fewest(self, groups: list[Facts], cell: int, payload: int, slices: int) -> Facts:
        """The facts of just enough of the groups to imply a fact. Earlier ones are preferred."""

        def is_enough(chosen: list[int]) -> bool:
            return self.ask(_united(groups, chosen), cell, payload, slices) == IMPLIED

        return _united(groups, minimal_subset(list(range(len(groups))), is_enough))

    def fewest_pieces(self, premises: Facts, cell: int, payload: int, slices: int) -> list[int]:
        """Just enough of the pieces in use to imply a fact."""

        def is_enough(chosen: list[int]) -> bool:
            self.use(chosen)
            return self.ask(premises, cell, payload, slices) == IMPLIED

        return minimal_subset(self.on, is_enough)

    def by_unknown(self, facts: Facts) -> list[Facts]:
        groups: dict[int, Facts] = {}
        for cell, payload in facts.items():
            groups.setdefault(self.knowledge.numbers[cell], {})[cell] = payload
        return list(groups.values())

    def by_value(self, facts: Facts) -> list[Facts]:
        """The facts, which must all be on small cells, grouped by the value that is lost."""
        groups: dict[int, Facts] = {}
        for cell, payload in facts.items():
            for bit in bits_of(payload):
                groups.setdefault(self.knowledge.value_of(cell, bit), {})[cell] = bit
        return list(groups.values())


def _united(groups: list[Facts], chosen: list[int]) -> Facts:
    facts: Facts = {}
    for place in chosen:
        for cell, payload in groups[place].items():
            include(facts, cell, payload)
    return facts
