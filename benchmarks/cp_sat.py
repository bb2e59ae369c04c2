"""OR-Tools CP-SAT's side of the benchmarks: its native constraints, on one worker."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ortools.sat.python import cp_model

_LEAN: Mapping[str, object] = {
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
# No one choice is best everywhere, so a row tries several and keeps the fastest.
SETTINGS: Mapping[str, Mapping[str, object]] = {
    "default": {},
    "lean": _LEAN,
    "lean, fixed search": {**_LEAN, "search_branching": cp_model.FIXED_SEARCH},
}


def contenders(build: Callable[[], Any], *names: str) -> dict[str, Callable[[], object]]:
    """For each setting, or those named, a function that builds a model and counts its solutions."""
    return {f"CP-SAT ({n})": partial(_count, build, SETTINGS[n]) for n in names or SETTINGS}


def einstein() -> Any:
    model = cp_model.CpModel()

    def category() -> list[Any]:
        houses = [model.new_int_var(1, 5, "") for _ in range(5)]
        model.add_all_different(houses)
        return houses

    brit, swede, dane, norwegian, german = category()
    red, green, white, yellow, blue = category()
    tea, coffee, milk, beer, water = category()
    pall_mall, dunhill, blends, blue_master, prince = category()
    dog, bird, cat, horse, _fish = category()
    same = [(brit, red), (swede, dog), (dane, tea), (green, coffee), (pall_mall, bird)]
    same += [(yellow, dunhill), (blue_master, beer), (german, prince)]
    for a, b in [*same, (green + 1, white), (milk, 3), (norwegian, 1)]:
        model.add(a == b)
    one_apart = cp_model.Domain.from_values([-1, 1])
    for a, b in [(blends, cat), (horse, dunhill), (norwegian, blue), (blends, water)]:
        model.add_linear_expression_in_domain(a - b, one_apart)
    return model


def queens(n: int) -> Any:
    """Smallest domain first: on 11 queens, twice as fast as a model of one Boolean a square."""
    model = cp_model.CpModel()
    columns = [model.new_int_var(1, n, "") for _ in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different([column + slope * row for row, column in enumerate(columns)])
    model.add_decision_strategy(columns, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MIN_VALUE)
    return model


class _Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1


def _count(build: Callable[[], Any], settings: Mapping[str, object]) -> int | None:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    for name, value in settings.items():
        setattr(solver.parameters, name, value)
    counter = _Counter()
    return counter.found if solver.solve(build(), counter) == cp_model.OPTIMAL else None
