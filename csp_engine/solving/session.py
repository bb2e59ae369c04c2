"""A puzzle that may still change, and all that is kept for it between calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from csp_engine.language.parsed import Grounded
from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import Constraint, Puzzle, Wish
from csp_engine.model.states import System
from csp_engine.solving import variations
from csp_engine.solving.enumeration import Enumeration, SolverEnumeration
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

if TYPE_CHECKING:
    from csp_engine.solving.routes import RouteEnumeration


class Session:
    """`reload` gives it afresh from its file. Like `grounded`, it is None if built in code."""

    def __init__(
        self,
        puzzle: Puzzle,
        grounded: Grounded | None = None,
        reload: Callable[[], Session] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.grounded = grounded
        self.reload = reload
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
        present = [*changed.constraints, *changed.wishes]
        changed.constraints, changed.wishes = [each for each in present if each not in stated], []
        return _loaded_again, (self.reload, changed, [stated.get(each) for each in present])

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
        _state(puzzle, variations.without([*puzzle.constraints, *puzzle.wishes], labels))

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


def _loaded_again(
    reload: Callable[[], Session], changed: Puzzle, places: list[int | None]
) -> Session:
    """Each place is that of a constraint in the file, or None for the next of the `changed`."""
    session = reload()
    puzzle, added = session.puzzle, iter(changed.constraints)
    stated = [*puzzle.constraints, *puzzle.wishes]
    _state(puzzle, [next(added) if at is None else stated[at] for at in places])
    puzzle.unknowns += changed.unknowns[len(puzzle.unknowns) :]
    puzzle.asks += changed.asks[len(puzzle.asks) :]
    puzzle.drawings += changed.drawings[len(puzzle.drawings) :]
    puzzle.sayings += changed.sayings[len(puzzle.sayings) :]
    puzzle.shown, puzzle.enums = changed.shown | puzzle.shown, changed.enums
    puzzle.entities = puzzle.entities or changed.entities
    puzzle.objective = puzzle.objective or changed.objective
    puzzle.family, puzzle.has_queries = changed.family, changed.has_queries
    return session


def _state(puzzle: Puzzle, statements: list[Constraint]) -> None:
    puzzle.constraints = [each for each in statements if not isinstance(each, Wish)]
    puzzle.wishes = [each for each in statements if isinstance(each, Wish)]


def _misplaced(option: str, kind: str, instead: str) -> PuzzleError:
    hint = f"leave it out; `{instead}` chooses how this one is searched"
    return PuzzleError(f"the option `{option}` does not apply to {kind}", None, hint)
