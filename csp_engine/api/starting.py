"""Which search a model and its options call for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from csp_engine.api.custom.plugins import calls_users_code
from csp_engine.api.search import AssignmentSearch, Search, Solvers
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from csp_engine.api.model import Model
    from csp_engine.api.paths import PathSearch


def new_path_search(
    model: Model, deadline: Deadline, algorithm: str = "auto", memory: int | None = None
) -> PathSearch:
    from csp_engine.api.paths import PathSearch

    system = model._puzzle.system
    if system is None:
        hint = "a state puzzle has `state`, `move` and `goal` in place of unknowns"
        raise PuzzleError("only a state puzzle has a graph", None, hint)
    return PathSearch(system, deadline, algorithm, memory)


def new_search(
    model: Model,
    deadline: Deadline,
    branch: str,
    seed: int,
    algorithm: str = "auto",
    memory: int | None = None,
) -> Search:
    """A search for callers that drive it themselves, as the command line does."""
    if model._puzzle.system is not None:
        if branch != "auto" or seed != 0:
            raise _misplaced("seed" if seed else "branch", "a state puzzle", "algorithm")
        return new_path_search(model, deadline, algorithm, memory)
    if algorithm != "auto" or memory is not None:
        option = "algorithm" if memory is None else "memory"
        raise _misplaced(option, "a puzzle without `state`", "branch")
    if model._solvers is None or model._bound_to not in (None, deadline):
        if model._puzzle.entities is not None and "entities" in model._puzzle.shown:
            message = "`entities` names the logic grid in a solution, so no unknown may have it"
            raise PuzzleError(message, None, "rename that `var`")
        model._solvers = Solvers(model._puzzle)
        model._bound_to = deadline if calls_users_code(model._puzzle) else None
    return AssignmentSearch(model._solvers, deadline, branch, seed)


def spread_over(executor: Executor | None, search: Search, most: int | None = None) -> Search:
    """A new search, spread if it can be. At `most` so many solutions are wanted."""
    if executor is None or most == 1 or not isinstance(search, AssignmentSearch):
        return search
    from csp_engine.api.spreading import SpreadSearch

    return SpreadSearch(search, executor, most)


def _misplaced(option: str, kind: str, instead: str) -> PuzzleError:
    hint = f"leave it out; `{instead}` chooses how this one is searched"
    return PuzzleError(f"the option `{option}` does not apply to {kind}", None, hint)
