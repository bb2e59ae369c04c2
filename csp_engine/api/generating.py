"""New puzzles from a model that has `candidates`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from collections.abc import Generator as Stream
from contextlib import closing, contextmanager, nullcontext
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from csp_engine.api.custom.plugins import calls_users_code
from csp_engine.api.loading import loads
from csp_engine.api.results import Assignment, Decoded, LimitError, Solution
from csp_engine.api.search import MEMORY_LIMIT, TIME_LIMIT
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
    from concurrent.futures import Executor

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

    def __init__(
        self, source: str, clues: list[str], solution: Solution, ground: Callable[[], Puzzle]
    ) -> None:
        self.source = source
        self.clues = clues
        self.solution = solution
        self._ground = ground

    @cached_property
    def difficulty(self) -> str:
        """`easy`, `medium`, `hard` or `expert`. It is worked out when first read."""
        return _grade(self._ground(), Deadline())

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_ground": partial(_loaded, self.source)}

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
        self._model = model
        self._origin = model._puzzle
        self._seed = seed
        self._difficulty = difficulty
        self.can_grade = model._puzzle.objective is None
        self._deadline = deadline
        self._generator = model._generator or _prepared(model, model._grounded, deadline)

    def puzzle(self, number: int, graded: bool = False) -> Generated:
        """Numbers start at 1. If `graded`, its difficulty is found now, within the deadline."""
        draft = self._draft(number)
        solution = Assignment(draft.puzzle, self._origin, draft.solver, draft.snapshot)
        made = Generated(draft.source, draft.labels, solution, lambda: draft.puzzle)
        if self._difficulty is not None or graded:
            made.difficulty = self._difficulty or _grade(draft.puzzle, self._deadline)
        return made

    def puzzles(
        self, count: int, graded: bool, executor: Executor | None
    ) -> Stream[Generated, None, None]:
        numbers = range(1, count + 1)
        if executor is None or count == 1:
            yield from (self.puzzle(number, graded) for number in numbers)
            return
        from csp_engine.api.batches import mapped

        making = _Making(self._model._recipe, self._seed, self._difficulty, graded)
        with closing(mapped(executor, making, numbers, self._deadline, "puzzle")) as results:
            for number, (source, clues, values, difficulty) in enumerate(results, 1):
                solution = Decoded(self._generator.puzzle, self._origin, values)
                made = Generated(source, clues, solution, partial(self._made_again, number))
                if difficulty is not None:
                    made.difficulty = difficulty
                yield made

    def _made_again(self, number: int) -> Puzzle:
        return self._draft(number, Deadline()).puzzle

    def _draft(self, number: int, deadline: Deadline | None = None) -> Draft:
        self._generator.deadline = deadline or self._deadline
        # Grading leaves garbage; choosing only makes many short-lived objects.
        with deep_recursion(), nullcontext() if self._difficulty else collector_paused():
            return self._generator.make(self._seed, number, self._difficulty)


class _Making:
    """A series as a worker makes it."""

    def __init__(self, recipe: Any, seed: int, difficulty: str | None, graded: bool) -> None:
        self._recipe = recipe
        self._seed = seed
        self._difficulty = difficulty
        self._graded = graded
        self._series: Series | None = None

    def __call__(self, number: int, deadline: Deadline) -> object:
        if self._series is None:
            file, params, changes = self._recipe
            model = file.model(params, deadline)
            for method, arguments in changes:
                getattr(model, method)(*arguments)
            self._series = Series(model, self._seed, self._difficulty, deadline)
        made = self._series.puzzle(number, self._graded)
        assert isinstance(made.solution, Assignment)
        values = made.solution._evaluator.assignment
        return made.source, made.clues, values, vars(made).get("difficulty")


def generate(
    model: Model, seed: int, number: int, difficulty: str | None, deadline: Deadline
) -> Generated:
    if number < 1:
        raise ValueError("number must be at least 1")
    with _public_errors():
        return Series(model, seed, difficulty, deadline).puzzle(number)


def generate_many(
    model: Model,
    seed: int,
    count: int,
    difficulty: str | None,
    deadline: Deadline,
    executor: Executor | None,
) -> Iterator[Generated]:
    with _public_errors():
        yield from Series(model, seed, difficulty, deadline).puzzles(count, False, executor)


@contextmanager
def _public_errors() -> Iterator[None]:
    try:
        yield
    except OutOfTimeError:
        raise LimitError(TIME_LIMIT) from None
    except MemoryError:
        raise LimitError(MEMORY_LIMIT) from None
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


def _loaded(source: str) -> Puzzle:
    return loads(source)._puzzle


def _grade(puzzle: Puzzle, deadline: Deadline) -> str:
    from csp_engine.reasoning.explaining.grading import grade

    return grade(puzzle, deadline)[0]
