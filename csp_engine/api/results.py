"""What solving gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, KeysView
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

from csp_engine.api.conversion import Converter
from csp_engine.lowering.solver import Solver
from csp_engine.model.constants import to_python
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Entities, Puzzle
from csp_engine.model.resolve import resolve

UNPROVED: Final = "This solution is not proved the best."


class LimitError(Exception):
    """A time or memory limit came before the answer. `found` solutions had been seen by then."""

    def __init__(self, limit: str, found: int = 0) -> None:
        super().__init__(limit, found)
        self.limit = limit
        self.found = found

    def __str__(self) -> str:
        return f"the {self.limit} limit came first, with {self.found:,} solutions found"


@dataclass(slots=True)
class Stats:
    """How much work a search did. `nodes` counts the search states visited, the root included."""

    nodes: int
    failures: int
    seconds: float


class Solution:
    """One solution. Index it by the name of an unknown or an array, or by any term.

    An array over ranges reads as nested lists and any other as a dict. A logic grid is
    `solution["entities"]`, one dict a row. Values are worked out when first read.
    """

    @cached_property
    def values(self) -> dict[str, Any]:
        """Everything that is shown, by name. For a state puzzle, the last state."""
        raise NotImplementedError

    @property
    def answers(self) -> list[Any]:
        """The value of each `ask`, in order; None where it is undefined."""
        raise NotImplementedError

    @property
    def objective(self) -> Any:
        """The objective's value, or None if the puzzle has no objective."""
        return None

    @property
    def moves(self) -> list[str]:
        """The labels of a state puzzle's moves, in order."""
        return []

    @property
    def cost(self) -> Any:
        """What the moves cost together, or None if this is no state puzzle."""
        return None

    @property
    def states(self) -> list[Any]:
        """The states that the moves pass through, from the start to the goal."""
        return []

    def to_svg(self) -> str:
        """Its picture, as an `<svg>` element. Raises `PuzzleError` if that would be too large."""
        return self._svg(None)

    def _svg(self, note: str | None) -> str:
        from csp_engine.pictures.puzzles import solution_svg

        return solution_svg(self, note)

    def _repr_svg_(self) -> str | None:
        return for_notebook(self.to_svg)

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels without its puzzle."""
        fields = ("values", "answers", "objective", "moves", "cost", "states")
        return _Detached, (), {field: getattr(self, field) for field in fields}

    def keys(self) -> KeysView[str]:
        return self.values.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def __getitem__(self, key: object) -> Any:
        if not isinstance(key, str):
            raise KeyError(key)
        return self.values[key]


class _Detached(Solution):
    """A solution that has come from another process."""

    answers: Any = None
    objective: Any = None
    moves: Any = None
    cost: Any = None
    states: Any = None

    def _svg(self, note: str | None) -> str:
        hint = "call `to_svg` in the function that the worker runs"
        raise PuzzleError("this solution has come without its puzzle", None, hint)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.values, self.moves) == (other.values, other.moves)

    def __repr__(self) -> str:
        return f"Solution({self.values!r})"


class Assignment(Solution):
    """A value for each unknown."""

    def __init__(self, puzzle: Puzzle, origin: Puzzle, solver: Solver, snapshot: object) -> None:
        self._puzzle = puzzle  # as it stood when it was solved
        self._origin = origin  # the model's own, which terms belong to
        self._solver = solver
        self._snapshot = snapshot

    @cached_property
    def values(self) -> dict[str, Any]:
        values = {name: self._read(value) for name, value in self._puzzle.shown.items()}
        entities = self._puzzle.entities
        return values if entities is None else {"entities": self._rows(entities)} | values

    @property
    def answers(self) -> list[Any]:
        return [self._read(ask.value) for ask in self._puzzle.asks]

    @property
    def objective(self) -> Any:
        objective = self._puzzle.objective
        return None if objective is None else self._read(objective.value) + 0

    def __getitem__(self, key: object) -> Any:
        if isinstance(key, str):
            return self.values[key]
        value = Converter(self._origin).value(key)
        try:
            return self._read(value)
        except IndexError:
            raise PuzzleError("this term has an unknown declared after the search") from None

    def __eq__(self, other: object) -> bool:
        return self.values == other.values if isinstance(other, Assignment) else NotImplemented

    def __repr__(self) -> str:
        return f"Solution({self.values!r})"

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self._solver.assignment(self._snapshot))

    def _read(self, value: object) -> Any:
        return to_python(resolve(value, self._evaluator))

    def _rows(self, entities: Entities) -> list[dict[str, Any]]:
        rows: dict[int, dict[str, Any]] = {}
        for category, items in entities.categories.items():
            for item in items:
                rows.setdefault(self._read(item.row), {})[category] = item.value
        return list(rows.values())  # the first category has put them in order


class Decoded(Assignment):
    """An assignment that a worker has found: the value of each unknown, by its number."""

    def __init__(self, puzzle: Puzzle, origin: Puzzle, values: list[object]) -> None:
        self._puzzle = puzzle
        self._origin = origin
        self._evaluator = Evaluator(values)


@dataclass(slots=True)
class Result:
    """`status` is solved, optimal, unsatisfiable or unknown (a limit came before any solution).

    `complete` is true only if `solutions` is known to hold every solution.
    """

    status: str
    solutions: list[Solution]
    complete: bool
    stats: Stats

    def _repr_svg_(self) -> str | None:
        if not self.solutions:
            return None
        first, count = self.solutions[0], len(self.solutions)
        note = None
        if self.status == "solved" and first.objective is not None:
            note = UNPROVED
        elif count > 1:
            note = f"The first of {'' if self.complete else 'at least '}{count:,} solutions."
        return for_notebook(lambda: first._svg(note))


def for_notebook(draw: Callable[[], str]) -> str | None:
    """None where there is no picture, which makes Jupyter show the text instead."""
    try:
        return draw()
    except PuzzleError:
        return None
