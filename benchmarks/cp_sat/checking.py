"""What `check` finds about Einstein's riddle: that it is unique, and which clues can each go.

One model serves every question, with a literal for each clue that is true exactly if it holds.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import Any

from ortools.sat.python import cp_model
from riddle import CATEGORIES, FIXED, LEFT_OF, NEXT_TO, SAME

from cp_sat.solving import Encoding, new_model, new_solver, total, up_to_two

Findings = tuple[int, list[str]]  # solutions, up to two, and the redundant clues


class Riddle:
    """The model, built once."""

    def __init__(self) -> None:
        self.model = model = new_model()
        house = {item: model.new_int_var(1, 5, "") for items in CATEGORIES for item in items}
        for items in CATEGORIES:
            model.add_all_different([house[item] for item in items])
        self.houses = list(house.values())
        self.clues: dict[str, Any] = {}
        for a, b in SAME:
            self._clue(f"{a} is {b}", house[a] - house[b], [0])
        for item, number in FIXED.items():
            self._clue(f"{item} at {number}", house[item], [number])
        self._clue(" left of ".join(LEFT_OF), house[LEFT_OF[1]] - house[LEFT_OF[0]], [1])
        for a, b in NEXT_TO:
            self._clue(f"{a} next to {b}", house[a] - house[b], [-1, 1])

    def _clue(self, name: str, term: Any, values: list[int]) -> None:
        holds = self.clues[name] = self.model.new_bool_var("")
        domain = cp_model.Domain.from_values(values)
        self.model.add_linear_expression_in_domain(term, domain).only_enforce_if(holds)
        self.model.add_linear_expression_in_domain(term, domain.complement()).only_enforce_if(
            ~holds
        )

    def by_questions(self, settings: Mapping[str, object], assuming: bool) -> Findings:
        """A clue can go if the others cannot be met with its opposite."""
        whole = self.model.clone()
        whole.add_bool_and(list(self.clues.values()))
        solutions = up_to_two(Encoding(whole, self.houses), settings, True, inf) or []
        solver, redundant = new_solver(settings, inf, enumerating=False), []
        for name, tested in self.clues.items():
            literals = [~clue if clue is tested else clue for clue in self.clues.values()]
            model = self.model if assuming else self.model.clone()
            if assuming:
                model.add_assumptions(literals)
            else:
                model.add_bool_and(literals)
            if solver.solve(model) == cp_model.INFEASIBLE:
                redundant.append(name)
            model.clear_assumptions()
        return len(solutions), redundant

    def by_listing(self, settings: Mapping[str, object]) -> Findings:
        """One search lists all that break at most one clue, which on this riddle are few."""
        model, literals = self.model.clone(), list(self.clues.values())
        model.add_at_most_one([~clue for clue in literals])
        numbers = range(1, len(literals) + 1)
        tally = _Tally(sum(numbers) - total(literals, numbers))
        new_solver(settings, inf, enumerating=True).solve(model, tally)
        redundant = [name for at, name in enumerate(self.clues, 1) if at not in tally.broken]
        return min(tally.broken.count(0), 2), redundant


class _Tally(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    """The number of the clue that each solution breaks, or 0."""

    def __init__(self, number: Any) -> None:
        super().__init__()
        self.number = number
        self.broken: list[int] = []

    def on_solution_callback(self) -> None:
        self.broken.append(self.value(self.number))
