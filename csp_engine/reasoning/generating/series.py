"""The puzzles of a seed, made here or on an executor."""

from __future__ import annotations

from collections.abc import Generator as Stream
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from csp_engine.model.errors import PuzzleError
from csp_engine.model.interpreter import DEEP_RECURSION, CollectorPause
from csp_engine.reasoning.explaining.grading import DIFFICULTIES, grade
from csp_engine.reasoning.generating.generator import Generator
from csp_engine.reasoning.generating.symmetry import SYMMETRIES
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment

if TYPE_CHECKING:
    from csp_engine.parallel.executors import AnyExecutor as Executor


@dataclass
class NewPuzzle:
    """`difficulty` is None unless it was asked for."""

    source: str
    clues: list[str]
    solution: Assignment
    difficulty: str | None


class PuzzleSeries:
    """Each puzzle depends only on the options, the seed and its number."""

    def __init__(
        self,
        session: Session,
        seed: int,
        difficulty: str | None,
        limits: Limits,
        symmetry: str | None = None,
    ) -> None:
        if symmetry is not None and symmetry not in SYMMETRIES:
            raise ValueError(f"symmetry must be one of {', '.join(SYMMETRIES)}, not {symmetry!r}")
        if difficulty is not None and difficulty not in DIFFICULTIES:
            choices = ", ".join(DIFFICULTIES)
            raise ValueError(f"difficulty must be one of {choices}, not {difficulty!r}")
        if session.puzzle.system is not None:
            hint = "`generate` chooses clues about unknowns"
            raise PuzzleError("a state puzzle cannot be generated", None, hint)
        if session.grounded is None:
            hint = "load a file or a text that has a `candidates` block"
            raise PuzzleError("a model built in code has no candidates", None, hint)
        self.can_grade = not session.puzzle.optimises
        self._session = session
        self._seed = seed
        self._difficulty = difficulty
        self._symmetry = symmetry
        self._limits = limits
        if Generator not in session.cache:
            with DEEP_RECURSION:
                generator = Generator(session.frozen(), session.grounded.grounder, limits)
            session.cache[Generator] = generator
        self._generator: Generator = session.cache[Generator]

    def puzzle(self, number: int, graded: bool = False) -> NewPuzzle:
        """Numbers start at 1. If `graded`, its difficulty is found too, within the limits."""
        difficulty, limits = self._difficulty, self._limits
        # Grading leaves garbage; choosing only makes many short-lived objects.
        with DEEP_RECURSION, nullcontext() if difficulty else CollectorPause():
            source, clues, solution = self._generator.make(
                self._seed, number, difficulty, self._symmetry, limits
            )
        if graded and difficulty is None:
            difficulty = grade(solution.puzzle, limits)[0]
        return NewPuzzle(source, clues, solution, difficulty)

    def puzzles(
        self, count: int, graded: bool, executor: Executor | None
    ) -> Stream[NewPuzzle, None, None]:
        numbers = range(1, count + 1)
        if executor is None or count == 1:
            yield from (self.puzzle(number, graded) for number in numbers)
            return
        from csp_engine.parallel.ordering import mapped

        making = _Making(self._session, self._seed, self._difficulty, self._symmetry, graded)
        with closing(mapped(executor, making, numbers, self._limits, "puzzle")) as results:
            for source, clues, values, difficulty in results:
                solution = Assignment(self._generator.puzzle, values.copy)
                yield NewPuzzle(source, clues, solution, difficulty)


@dataclass
class _Making:
    """A series as a worker makes it."""

    session: Session
    seed: int
    difficulty: str | None
    symmetry: str | None
    graded: bool

    def __call__(self, number: int, limits: Limits) -> Any:
        series = PuzzleSeries(self.session, self.seed, self.difficulty, limits, self.symmetry)
        made = series.puzzle(number, self.graded)
        return made.source, made.clues, made.solution.by_number, made.difficulty
