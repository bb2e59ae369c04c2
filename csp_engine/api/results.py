"""What a model's calls give back."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, KeysView
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from csp_engine.api.conversion import Converter, Wrapped
from csp_engine.loading.files import PuzzleFile
from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.citing import Cited
from csp_engine.solving.enumeration import UNPROVED
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits, Stats
from csp_engine.solving.solutions import Assignment, SolutionData


class Solution:
    """One solution. Index it by the name of an unknown or an array, or by any term.

    An array over ranges reads as nested lists and any other as a dict. A logic grid is
    `solution["entities"]`, one dict a row. Values are worked out when first read.
    """

    def __init__(self, data: SolutionData, origin: Puzzle | None = None) -> None:
        self._data = data
        self._origin = origin  # the model's own puzzle, which terms belong to

    @property
    def values(self) -> dict[str, Any]:
        """Everything that is shown, by name. For a state puzzle, the last state."""
        return self._data.values

    @property
    def answers(self) -> list[Any]:
        """The value of each `ask`, in order; None where it is undefined."""
        return self._data.answers

    @property
    def objective(self) -> Any:
        """The objective's value, or None. It is a list if it has parts, wishes being the last."""
        return self._data.objective

    @property
    def broken(self) -> list[Cited]:
        """The wishes that it breaks."""
        return self._data.broken or []

    @property
    def moves(self) -> list[str]:
        """The labels of a state puzzle's moves, in order."""
        return self._data.moves

    @property
    def cost(self) -> Any:
        """What the moves cost together, or None if this is no state puzzle."""
        return self._data.cost

    @property
    def states(self) -> list[Any]:
        """The states that the moves pass through, from the start to the goal."""
        return self._data.states

    def to_svg(self) -> str:
        """Its picture, as an `<svg>` element. Raises `PuzzleError` if that would be too large."""
        return self._svg(None)

    def _svg(self, note: str | None) -> str:
        from csp_engine.pictures.puzzles import solution_svg

        if type(self._data) is SolutionData:
            hint = "call `to_svg` in the function that the worker runs"
            raise PuzzleError("this solution has come without its puzzle", None, hint)
        return solution_svg(self._data, note)

    def _repr_svg_(self) -> str | None:
        return for_notebook(self.to_svg)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._data,)

    def __copy__(self) -> Solution:
        return Solution(self._data, self._origin)

    def __deepcopy__(self, _: object) -> Solution:
        return Solution(self._data.twin(), self._origin)

    def keys(self) -> KeysView[str]:
        return self.values.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def __getitem__(self, key: object) -> Any:
        if isinstance(key, str):
            return self.values[key]
        if type(self._data) is SolutionData and isinstance(key, Wrapped):
            hint = "read it by name, or before it is pickled"
            raise PuzzleError("this solution has come without its puzzle", None, hint)
        if not isinstance(self._data, Assignment):
            raise KeyError(key)
        value = Converter(self._origin).value(key)
        try:
            return self._data.read(value)
        except IndexError:
            raise PuzzleError("this term has an unknown declared after the search") from None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        if self.cost is None:
            return other.cost is None and self.values == other.values
        return (self.moves, self.cost) == (other.moves, other.cost)

    def __repr__(self) -> str:
        if self.cost is None:
            return f"Solution({self.values!r})"
        return f"Solution(moves={self.moves!r}, cost={self.cost!r})"


@dataclass(slots=True)
class Result:
    """`status` is solved, optimal, unsatisfiable or unknown (a limit came before any solution).

    `complete` is true only if `solutions` is known to hold every solution.
    """

    status: str
    solutions: list[Solution]
    complete: bool
    stats: Stats

    def __bool__(self) -> bool:
        if not self.solutions:
            message = f"a `Result` is true even when {self.status}: test its `solutions`"
            warnings.warn(message, stacklevel=2)
        return True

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


class Generated:
    """A new puzzle: a whole `.csp` file, the labels of its chosen clues, and its one solution."""

    def __init__(
        self, source: str, clues: list[str], solution: Solution, difficulty: str | None
    ) -> None:
        self.source = source
        self.clues = clues
        self.solution = solution
        if difficulty is not None:
            self.difficulty = difficulty

    @cached_property
    def difficulty(self) -> str:
        """`easy`, `medium`, `hard` or `expert`. It is worked out when first read."""
        from csp_engine.reasoning.explaining.grading import grade

        puzzle = PuzzleFile.of_text(self.source).session({}).frozen()
        return grade(announced(puzzle, Limits()), Limits())[0]

    def __repr__(self) -> str:
        return f"<Generated: {len(self.clues):,} clues>"


def for_notebook(draw: Callable[[], str]) -> str | None:
    """None where there is no picture, which makes Jupyter show the text instead."""
    try:
        return draw()
    except PuzzleError:
        return None
