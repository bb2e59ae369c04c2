"""A puzzle that may still change, and all that is kept for it between calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from csp_engine.language.parsed import Grounded
from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.states import System
from csp_engine.solving import variations
from csp_engine.solving.enumeration import Enumeration, SolverEnumeration
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

if TYPE_CHECKING:
    from csp_engine.solving.routes import RouteEnumeration


class Recipe(NamedTuple):
    """How to get the session afresh, here or in another process, as its file has it."""

    file_name: str
    load: Callable[[], Session]


class Session:
    """`grounded` and `recipe` are None for a puzzle that was built in code."""

    def __init__(
        self, puzzle: Puzzle, grounded: Grounded | None = None, recipe: Recipe | None = None
    ) -> None:
        self.puzzle = puzzle
        self.grounded = grounded
        self.recipe = recipe
        self.cache: dict[type, Any] = {}  # what each service has built, until the puzzle changes
        self._frozen: Puzzle | None = None
        self._idle: list[Solver] = []

    def __reduce__(self) -> tuple[Any, ...]:
        """A file is ground again, as its names are no plain data. Then the changes are made."""
        self.puzzle.found_family()
        changed = self.puzzle.extended([])
        if self.grounded is None:
            return _built_again, (changed, self.puzzle.system)
        stated = {each: place for place, each in enumerate(self.grounded.grounder.stated)}
        places = [stated.get(each) for each in changed.constraints]
        changed.constraints = [each for each in changed.constraints if each not in stated]
        return _loaded_again, (self.recipe, changed, places)

    @property
    def questions(self) -> list[str]:
        return [ask.label.text() for ask in self.puzzle.asks]

    def changing(self) -> Puzzle:
        """The puzzle, for a caller that is about to change it."""
        if self.puzzle.system is not None:
            raise PuzzleError(
                "a state puzzle has no rules, clues or unknowns to add or leave out",
                None,
                "vary it through its params, or rule states out with `always`",
            )
        self.cache, self._frozen, self._idle = {}, None, []
        return self.puzzle

    def frozen(self) -> Puzzle:
        """The puzzle as it stands, which later changes do not reach."""
        if self._frozen is None:
            if self.puzzle.entities is not None and "entities" in self.puzzle.shown:
                message = "`entities` names the logic grid in a solution, so no unknown may have it"
                raise PuzzleError(message, None, "rename that `var`")
            self._frozen = self.puzzle.extended([])
        return self._frozen

    def names(self, instead: str) -> Grounded:
        """What a text in the language needs. `instead` tells what to do without it."""
        if self.grounded is None:
            hint = f"on a model built in code, {instead}"
            raise PuzzleError("only a loaded puzzle has names for a text to use", None, hint)
        return self.grounded

    def assume(self, text: str) -> None:
        self.changing().constraints.append(variations.assumption(self.names("use `clue`"), text))

    def drop(self, *labels: str) -> None:
        puzzle = self.changing()
        puzzle.constraints = variations.without(puzzle.constraints, labels)

    def search(
        self, limits: Limits, branch: str = "auto", seed: int = 0, algorithm: str = "auto"
    ) -> Enumeration:
        """Whichever kind the puzzle calls for. Options of the other kind are refused."""
        if self.puzzle.system is not None:
            if branch != "auto" or seed != 0:
                raise _misplaced("seed" if seed else "branch", "a state puzzle", "algorithm")
            return self.routes(limits, algorithm)
        if algorithm != "auto" or limits.megabytes is not None:
            option = "algorithm" if limits.megabytes is None else "memory"
            raise _misplaced(option, "a puzzle without `state`", "branch")
        return SolverEnumeration(self.frozen(), self._idle, limits, branch, seed)

    def assignments(self, limits: Limits) -> Enumeration:
        return SolverEnumeration(self.frozen(), self._idle, limits, "auto", 0)

    def routes(self, limits: Limits, algorithm: str = "auto") -> RouteEnumeration:
        from csp_engine.solving.routes import RouteEnumeration

        if self.puzzle.system is None:
            hint = "a state puzzle has `state`, `move` and `goal` in place of unknowns"
            raise PuzzleError("only a state puzzle has a graph", None, hint)
        return RouteEnumeration(self.puzzle.system, limits, algorithm)


def _built_again(puzzle: Puzzle, system: System | None) -> Session:
    puzzle.system = system
    return Session(puzzle)


def _loaded_again(recipe: Recipe, changed: Puzzle, places: list[int | None]) -> Session:
    """Each place is that of a constraint in the file, or None for the next of the `changed`."""
    session = recipe.load()
    puzzle, added = session.puzzle, iter(changed.constraints)
    puzzle.constraints = [next(added) if at is None else puzzle.constraints[at] for at in places]
    puzzle.unknowns += changed.unknowns[len(puzzle.unknowns) :]
    puzzle.asks += changed.asks[len(puzzle.asks) :]
    puzzle.shown, puzzle.enums = changed.shown | puzzle.shown, changed.enums
    puzzle.entities = puzzle.entities or changed.entities
    puzzle.objective = puzzle.objective or changed.objective
    puzzle.family = changed.family
    return session


def _misplaced(option: str, kind: str, instead: str) -> PuzzleError:
    hint = f"leave it out; `{instead}` chooses how this one is searched"
    return PuzzleError(f"the option `{option}` does not apply to {kind}", None, hint)
