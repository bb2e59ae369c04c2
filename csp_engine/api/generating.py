"""New puzzles from a model that has `candidates`."""

from __future__ import annotations

from contextlib import nullcontext
from functools import cached_property
from typing import TYPE_CHECKING

from csp_engine.api.plugins import calls_users_code
from csp_engine.api.results import Assignment, LimitError, Solution
from csp_engine.api.search import TIME_LIMIT
from csp_engine.language.grounding.candidates import Offers
from csp_engine.language.loading import Grounded
from csp_engine.language.writing.puzzles import Writer
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.model.limits import collector_paused, deep_recursion
from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.generating.generator import (
    DIFFICULTIES,
    MAX_ATTEMPTS,
    Draft,
    Generator,
)

if TYPE_CHECKING:
    from csp_engine.api.model import Model

__all__ = [
    "DIFFICULTIES",
    "MAX_ATTEMPTS",
    "Generated",
    "NoPuzzleError",
    "OutOfAttemptsError",
    "Series",
    "generate",
]


class Generated:
    """A new puzzle: a whole `.csp` file, the labels of its chosen clues, and its one solution."""

    def __init__(self, draft: Draft, origin: Puzzle) -> None:
        self.source: str = draft.source
        self.clues: list[str] = draft.labels
        self.solution: Solution = Assignment(draft.puzzle, origin, draft.solver, draft.snapshot)
        self._puzzle = draft.puzzle

    @cached_property
    def difficulty(self) -> str:
        """`easy`, `medium`, `hard` or `expert`. It is worked out when first read."""
        return _grade(self._puzzle, Deadline())

    def __repr__(self) -> str:
        return f"<Generated: {len(self.clues):,} clues>"


class Series:
    """The puzzles of a seed. Each depends only on the seed and on its number."""

    def __init__(self, model: Model, seed: int, difficulty: str | None, deadline: Deadline) -> None:
        if difficulty is not None and difficulty not in DIFFICULTIES:
            choices = ", ".join(DIFFICULTIES)
            raise ValueError(f"difficulty must be one of {choices}, not {difficulty!r}")
        if model._puzzle.system is not None:
            hint = "`generate` chooses clues about unknowns"
            raise PuzzleError("a state puzzle cannot be generated", None, hint)
        if model._grounded is None:
            hint = "load a file or a text that has a `candidates` block"
            raise PuzzleError("a model built in code has no candidates", None, hint)
        self._origin = model._puzzle
        self._seed = seed
        self._difficulty = difficulty
        self.can_grade = model._puzzle.objective is None
        self._deadline = deadline
        self._generator = model._generator or _prepared(model, model._grounded, deadline)

    def puzzle(self, number: int, graded: bool = False) -> Generated:
        """Numbers start at 1. If `graded`, its difficulty is found now, within the deadline."""
        self._generator.deadline = self._deadline
        # Grading leaves garbage; choosing only makes many short-lived objects.
        with deep_recursion(), nullcontext() if self._difficulty else collector_paused():
            draft = self._generator.make(self._seed, number, self._difficulty)
        made = Generated(draft, self._origin)
        if self._difficulty is not None or graded:
            made.difficulty = self._difficulty or _grade(draft.puzzle, self._deadline)
        return made


def generate(
    model: Model, seed: int, number: int, difficulty: str | None, deadline: Deadline
) -> Generated:
    if number < 1:
        raise ValueError("number must be at least 1")
    try:
        return Series(model, seed, difficulty, deadline).puzzle(number)
    except OutOfTimeError:
        raise LimitError(TIME_LIMIT) from None
    except OutOfAttemptsError:
        raise LimitError("attempt") from None
    except NoPuzzleError as error:
        raise PuzzleError(str(error)) from None


def _prepared(model: Model, grounded: Grounded, deadline: Deadline) -> Generator:
    """The model keeps it, unless users' constraints have tied it to this deadline."""
    offers = Offers(grounded.grounder)
    offers.suppose(None, deadline)
    with deep_recursion():
        generator = Generator(model._puzzle, offers, Writer(grounded.grounder), _grade, deadline)
        if not calls_users_code(model._puzzle.extended(offers.rules())):
            model._generator = generator
    return generator


def _grade(puzzle: Puzzle, deadline: Deadline) -> str:
    from csp_engine.reasoning.explaining.grading import grade

    return grade(puzzle, deadline)[0]
