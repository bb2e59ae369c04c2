"""One search from start to end, in slices, with a look at the clock between them. Compiled."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Final

from mypy_extensions import mypyc_attr

from csp_engine.api.build import BUILD
from csp_engine.api.results import Assignment, Result, Solution, Stats
from csp_engine.kernel.search import EXHAUSTED, IMPROVED, SOLUTION, TOO_LARGE
from csp_engine.lowering.solver import Solver
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.model.puzzle import Puzzle

BRANCHES: Final = ("auto", "clue", "domain")
TIME_LIMIT: Final = "time"
MEMORY_LIMIT: Final = "memory"

_SLICE: Final[int] = 200_000 if BUILD == "compiled" else 8_000  # a few milliseconds of work


class Solvers:
    """Lends out a puzzle's solver. Searches that overlap each get their own."""

    def __init__(self, origin: Puzzle) -> None:
        self.origin = origin
        self.puzzle: Puzzle = origin.extended([])  # later changes must not reach a live search
        self.idle: list[Solver] = []

    def borrow(self, deadline: Deadline) -> Solver:
        return self.idle.pop() if self.idle else Solver(self.puzzle, deadline)

    def give_back(self, solver: Solver) -> None:
        if not self.idle:
            self.idle.append(solver)


@mypyc_attr(allow_interpreted_subclasses=True)
class Search:
    """A search that starts when first asked for something. `progress` is called between slices.

    This base finds nothing.
    """

    def __init__(self, deadline: Deadline) -> None:
        self.progress: Callable[[Search], None] | None = None
        self.found = 0
        self.complete = False
        self.limit: str | None = None  # the limit that cut the search short
        self.megabytes: int | None = None  # the memory limit, where the user can set it
        self.warning: str | None = None  # why what was found may not be the best
        self.best: Solution | None = None  # the best so far, until the optimum is proved
        self.unproved = False  # whether `next` had to settle for the best so far
        self._deadline = deadline
        self._nodes = 0
        self._failures = 0
        self._started: float = perf_counter()

    def next(self) -> Solution | None:
        """The next solution, or None when the search is over."""
        return None

    def count(self) -> int:
        """How many solutions were passed over before the search ended."""
        return 0

    def collect(self, most: int | None) -> Result:
        """Up to `most` solutions, and how the search went."""
        solutions: list[Solution] = []
        while most is None or len(solutions) < most:
            solution = self.next()
            if solution is None:
                break
            solutions.append(solution)
        self.close()
        return Result(self.status(), solutions, self.complete, self.stats())

    def status(self) -> str:
        if self.found:
            return "optimal" if self._is_optimal() else "solved"
        return "unsatisfiable" if self.complete else "unknown"

    def stats(self) -> Stats:
        return Stats(self._nodes, self._failures, perf_counter() - self._started)

    def close(self) -> None:
        """End the search, and let go of what it holds."""

    def _is_optimal(self) -> bool:
        return False

    def _pause(self) -> None:
        self._deadline.check()
        if self.progress is not None:
            self.progress(self)


class AssignmentSearch(Search):
    """A search for values of the unknowns."""

    def __init__(self, solvers: Solvers, deadline: Deadline, branch: str, seed: int) -> None:
        if branch != "auto" and branch not in BRANCHES:
            raise ValueError(f"branch must be one of {', '.join(BRANCHES)}, not {branch!r}")
        super().__init__(deadline)
        self._solvers = solvers
        self._branch = branch
        self._seed = seed
        self._solver: Solver | None = None
        self._over = False

    def next(self) -> Solution | None:
        """The next solution. When a limit ends an optimisation, the best so far comes last."""
        solver = self._run(False)
        if solver is not None:
            solution = self._solution(solver)
        elif self.best is not None:
            solution = self.best
            self.unproved = True
        else:
            return None
        self.best = None
        self.found += 1
        return solution

    def count(self) -> int:
        self._run(True)
        return self.found

    def _is_optimal(self) -> bool:
        return self._solvers.puzzle.objective is not None and not self.unproved

    def close(self) -> None:
        """End the search, so that its solver can serve the next."""
        self._over = True
        if self._solver is not None:
            self._solvers.give_back(self._solver)
            self._solver = None

    def _run(self, counting: bool) -> Solver | None:
        """The solver standing on its next solution, or None when the search is over."""
        if self._over:
            return None
        # Held only here while it runs: a solver that an exception stops midway is never reused.
        solver = self._solver
        self._solver = None
        self._over = True
        try:
            if solver is None:
                solver = self._solvers.borrow(self._deadline)
                solver.start(self._branch, self._seed)
            else:
                self._pause()
            while not self._slice(solver, counting):
                self._pause()
        except OutOfTimeError:
            self.limit = TIME_LIMIT
        self._solver = solver
        if self.complete or self.limit is not None:
            self.close()
            return None
        self._over = False
        return solver

    def _slice(self, solver: Solver, counting: bool) -> bool:
        """Work for a moment. True on a solution or at the end."""
        outcome = solver.count(_SLICE) if counting else solver.advance(_SLICE)
        self._nodes = solver.nodes
        self._failures = solver.failures
        if counting:
            self.found = solver.solutions
        if outcome == IMPROVED:
            self.best = self._solution(solver)
        elif outcome == EXHAUSTED:
            self.complete = True
        elif outcome == TOO_LARGE:
            self.limit = MEMORY_LIMIT
        return self.complete or self.limit is not None or (outcome == SOLUTION and not counting)

    def _solution(self, solver: Solver) -> Solution:
        return Assignment(self._solvers.puzzle, self._solvers.origin, solver, solver.snapshot())


def unstarted() -> Search:
    """Stands for the search of a puzzle that time ran out on before it was loaded."""
    search = Search(Deadline())
    search.limit = TIME_LIMIT
    return search
