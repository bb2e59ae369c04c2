"""Solutions as plain data, which is all that printing and drawing need."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import Any, Final

from csp_engine.model.constants import to_python
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.resolve import resolve

_FIELDS: Final = ("values", "answers", "objective", "moves", "cost", "states")


class SolutionData:
    """What the public `Solution` shows, and says more of. This base has no puzzle behind it."""

    values: dict[str, Any]
    answers: list[Any]
    objective: Any = None
    cost: Any = None

    @cached_property
    def moves(self) -> list[str]:
        return []

    @cached_property
    def states(self) -> list[Any]:
        return []

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels without its puzzle."""
        return SolutionData, (), {field: getattr(self, field) for field in _FIELDS}

    def twin(self) -> SolutionData:
        """The same solution of the same puzzle, with values of its own."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            vars(twin)[name] = deepcopy(value) if name in _FIELDS else value
        return twin


class Assignment(SolutionData):
    """A value for each unknown. `decode` gives them by number, and is called on first need."""

    def __init__(self, puzzle: Puzzle, decode: Callable[[], list[object]]) -> None:
        self.puzzle = puzzle  # as it stood when it was solved
        self._decode = decode

    @cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(self._decode())

    @property
    def by_number(self) -> list[object]:
        return list(self.evaluator.assignment)

    @cached_property
    def values(self) -> dict[str, Any]:  # type: ignore[override]
        """An unknown that is None, as in a partial assignment, stays so."""
        values = {name: self.read(value) for name, value in self.puzzle.shown.items()}
        grid = self.puzzle.entities
        if grid is None:
            return values
        rows = [dict.fromkeys(grid.categories) for _ in range(grid.size)]
        for category, items in grid.categories.items():
            for item in items:
                row = self.evaluator.value(item.row)
                if isinstance(row, int):
                    rows[row - 1][category] = item.value
        return {"entities": rows} | values

    @property
    def answers(self) -> list[Any]:  # type: ignore[override]
        return [self.read(ask.value) for ask in self.puzzle.asks]

    @property
    def objective(self) -> Any:
        objective = self.puzzle.objective
        return None if objective is None else self.read(objective.value) + 0

    def read(self, value: object) -> Any:
        """Any value of the language, as it is in this solution."""
        return to_python(resolve(value, self.evaluator))
