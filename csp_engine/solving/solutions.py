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
from csp_engine.solving.citing import Cited, cite
from csp_engine.solving.limits import Limits
from csp_engine.solving.questions import Asked, answer_queries

_FIELDS: Final = ("values", "answers", "objective", "broken", "moves", "cost", "states")


class SolutionData:
    """What the public `Solution` shows, and says more of. This base has no puzzle behind it."""

    values: dict[str, Any]
    answers: list[Any]
    objective: Any = None
    cost: Any = None
    broken: list[Cited] | None = None  # None if the puzzle has no wishes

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
        return {"entities": grid.table(self.evaluator.value)} | values

    @cached_property
    def asked(self) -> Asked:
        """A search sets this, so that the work counts against its limits."""
        return answer_queries(self.puzzle, self.by_number, Limits())

    @property
    def answers(self) -> list[Any]:  # type: ignore[override]
        if not self.puzzle.has_queries:
            return [self.read(ask.value) for ask in self.puzzle.asks]
        self.asked.prepare(self.evaluator)
        return [self.read(value) for value in self.asked.values]

    @property
    def objective(self) -> Any:
        scores = [self.read(score) + 0 for score in self.puzzle.scores()]
        stated = self.puzzle.objective
        is_list = len(scores) > 1 or (stated is not None and isinstance(stated.value, tuple))
        return scores if is_list else next(iter(scores), None)

    @property
    def broken(self) -> list[Cited] | None:  # type: ignore[override]
        wishes = self.puzzle.wishes
        broken = [wish for wish in wishes if not self.read(wish.condition)]
        return cite(self.puzzle, broken) if wishes else None

    def read(self, value: object) -> Any:
        """Any value of the language, as it is in this solution."""
        return to_python(resolve(value, self.evaluator))
