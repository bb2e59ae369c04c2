"""CP-SAT's settings, and the ways to have it find a solution and rule out a second."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from ortools.sat.python import cp_model

Answer = tuple[int, ...]
Clause = list[Any]

_LEAN: Mapping[str, object] = {
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
# No one choice is best everywhere, so a row tries several and keeps the fastest.
SETTINGS: Mapping[str, Mapping[str, object]] = {
    "lean, no presolve": {**_LEAN, "cp_model_presolve": False},
    "lean": _LEAN,
    "no LP": {"linearization_level": 0},
    "default": {},
}
FIXED_SEARCH: Mapping[str, object] = {**_LEAN, "search_branching": cp_model.FIXED_SEARCH}

# An enumeration gathers the cuts of this many false solutions before it starts again with them.
_MOST_FALSE_SOLUTIONS = 8


@dataclass(frozen=True)
class Encoding:
    """A model, and the expressions that make its answer.

    `cuts` gives the clauses that an answer breaks, of a rule left out of the model.
    """

    model: Any
    shown: Sequence[Any]
    cuts: Callable[[Answer], list[Clause]] | None = None
    literals: Sequence[Any] = ()  # Booleans that fix the answer, where `shown` are not
    boolean: bool = False  # whether `shown` are
    enumerable: bool = True  # false if one answer has a great many assignments


def new_model() -> Any:
    return cp_model.CpModel()


def integer_in(model: Any, values: Sequence[int]) -> Any:
    return model.new_int_var_from_domain(cp_model.Domain.from_values(values), "")


def total(terms: Sequence[Any], weights: Sequence[int] | None = None) -> Any:
    if weights is None:
        return cp_model.LinearExpr.sum(terms)
    return cp_model.LinearExpr.weighted_sum(terms, weights)


def first(encoding: Encoding, settings: Mapping[str, object], seconds: float) -> Answer | None:
    """A solution, or None if time runs out."""
    solver = new_solver(settings, seconds, enumerating=False)
    if solver.solve(encoding.model) == cp_model.UNKNOWN:
        return None
    return tuple(map(solver.value, encoding.shown))


def count(encoding: Encoding, settings: Mapping[str, object], seconds: float) -> int | None:
    counter = _Counter()
    status = new_solver(settings, seconds, enumerating=True).solve(encoding.model, counter)
    return counter.found if status == cp_model.OPTIMAL else None


def up_to_two(
    encoding: Encoding, settings: Mapping[str, object], enumerating: bool, deadline: float
) -> list[Answer] | None:
    """Every solution, or two of them; None if the deadline comes first."""
    found: list[Answer] = []
    enumerating = enumerating and encoding.enumerable
    while (seconds := deadline - perf_counter()) > 0:
        collector = _Collector(encoding, found)
        status = new_solver(settings, seconds, enumerating).solve(encoding.model, collector)
        if status == cp_model.MODEL_INVALID:
            raise ValueError(encoding.model.validate())
        exhausted = enumerating and status == cp_model.OPTIMAL and not collector.stopped
        if len(found) == 2 or exhausted or status == cp_model.INFEASIBLE:
            return found
        for clause in collector.clauses:
            encoding.model.add_bool_or(clause)
        if collector.fresh is not None:
            _forbid(encoding, collector.fresh)
    return None


def _forbid(encoding: Encoding, values: Answer) -> None:
    model = encoding.model
    if encoding.literals or encoding.boolean:
        pairs = zip(encoding.literals or encoding.shown, values, strict=True)
        model.add_bool_or([~x if value else x for x, value in pairs])
    else:
        pairs = zip(encoding.shown, values, strict=True)
        if free := [(x, value) for x, value in pairs if not isinstance(x, int)]:
            model.add_forbidden_assignments([x for x, _ in free], [[value for _, value in free]])
        else:
            model.add_bool_or([])


def new_solver(settings: Mapping[str, object], seconds: float, enumerating: bool) -> Any:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.enumerate_all_solutions = enumerating
    solver.parameters.catch_sigint_signal = False
    for name, value in settings.items():
        setattr(solver.parameters, name, value)
    return solver


class _Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1


class _Collector(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    """Adds true solutions to `found`, and gathers the cuts against false ones."""

    def __init__(self, encoding: Encoding, found: list[Answer]) -> None:
        super().__init__()
        self.encoding = encoding
        self.found = found
        self.clauses: list[Clause] = []
        self.fresh: Answer | None = None  # what to forbid, so as not to find a solution again
        self.false_solutions = 0
        self.stopped = False

    def on_solution_callback(self) -> None:
        if self.stopped:
            return
        encoding = self.encoding
        answer = tuple(map(self.value, encoding.shown))
        if encoding.cuts and (cuts := encoding.cuts(answer)):
            self.clauses += cuts
            self.false_solutions += 1
        elif answer not in self.found:
            self.found.append(answer)
            self.fresh = tuple(map(self.value, encoding.literals)) or answer
        if len(self.found) == 2 or self.false_solutions == _MOST_FALSE_SOLUTIONS:
            self.stopped = True
            self.stop_search()
