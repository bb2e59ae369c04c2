"""The solutions of one call, one by one, and how the search for them ended."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from csp_engine.model.deadline import StoppedError
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.puzzle import Puzzle
from csp_engine.solving.counting import TURN, RivalCount
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.optimising import StagedOptimiser, needs_stages
from csp_engine.solving.outcome import FAILURE, OUT_OF_BUDGET, Outcome, Satisfied
from csp_engine.solving.questions import Asked, answer_queries
from csp_engine.solving.solutions import Assignment, SolutionData
from csp_engine.solving.solver import UNLIMITED, Solver

BRANCHES: Final = ("auto", "clue", "domain")
UNPROVED: Final = "This solution is not proved the best."


@mypyc_attr(allow_interpreted_subclasses=True)
class Enumeration:
    """It starts when first asked for something, and notes a limit in `limits.reached`.

    This base finds nothing.
    """

    def __init__(self, limits: Limits, optimises: bool = False) -> None:
        self.limits = limits
        self.optimises = optimises
        self.found = 0
        self.is_over = False
        self.complete = False  # whether every solution has been found
        self.warning: str | None = None  # why what was found may not be the best
        self.unproved = False  # whether `next` had to settle for the best so far

    def next(self) -> SolutionData | None:
        """The next solution. When a limit ends an optimisation, the best so far comes last."""
        return None

    def count(self) -> int:
        """How many solutions were passed over before the search ended."""
        return 0

    def seen(self) -> int:
        """As `found`, but up to date in the middle of a count too."""
        return self.found

    def best_so_far(self) -> SolutionData | None:
        """Until the optimum is proved."""
        return None

    def close(self) -> None:
        """End the search, and let go of what it holds."""
        self.is_over = True

    def take(self, most: int | None) -> list[SolutionData]:
        """Up to `most` solutions, after which it is closed."""
        solutions: list[SolutionData] = []
        try:
            while most is None or len(solutions) < most:
                solution = self.next()
                if solution is None:
                    break
                solutions.append(solution)
        finally:
            self.close()
        return solutions

    def status(self) -> str:
        if not self.found:
            return "unsatisfiable" if self.complete else "unknown"
        is_proved = self.optimises and not self.unproved and self.warning is None
        return "optimal" if is_proved else "solved"


@final
class SolverEnumeration(Enumeration):
    """Borrows a solver from the `idle` ones of its puzzle, so searches that overlap share none."""

    def __init__(
        self, puzzle: Puzzle, idle: list[Solver], limits: Limits, branch: str, seed: int
    ) -> None:
        if branch != "auto" and branch not in BRANCHES:
            raise ValueError(f"branch must be one of {', '.join(BRANCHES)}, not {branch!r}")
        super().__init__(limits, puzzle.optimises)
        self.puzzle = puzzle
        self.idle = idle
        self.branch = branch
        self.seed = seed
        self.solver: Solver | None = None
        self.best: Assignment | None = None
        self.searched: Puzzle | None = None  # as the solver has it: announced, and perhaps settled
        self.asked: Asked | None = None

    def next(self) -> SolutionData | None:
        return self.next_within(UNLIMITED)

    def next_within(self, budget: int) -> SolutionData | None:
        """None, without being over, if the budget ran out."""
        solution = self._advance(False, budget)
        if solution is None and self.is_over and self.best is not None:
            solution, self.unproved = self.best, True
        if solution is not None:
            self.best = None
            self.found += 1
            self.answer(solution)
        return solution

    def answer(self, solution: Assignment) -> None:
        """Give it the answers that depend on all the solutions. The first pays for them."""
        if self.puzzle.has_queries:
            if self.asked is None:
                optimal = None if self.unproved else solution.by_number
                self.asked = answer_queries(self.puzzle, optimal, self.limits)
                if self.limits.reached is not None:
                    self.close()
            solution.asked = self.asked

    def count(self) -> int:
        self._advance(True, UNLIMITED)
        return self.found

    def seen(self) -> int:
        return self.found if self.solver is None else self.solver.solutions

    def best_so_far(self) -> SolutionData | None:
        return self.best

    def close(self) -> None:
        self.is_over = True
        if self.solver is not None and self.solver.is_reusable and not self.idle:
            self.idle.append(self.solver)
        self.solver = None

    def _advance(self, is_counting: bool, budget: int) -> Assignment | None:
        limits = self.limits
        try:
            while not self.is_over:
                solver = self._resumed()
                outcome = self._count_on(solver) if is_counting else solver.next(limits, budget)
                if isinstance(outcome, Satisfied):
                    solution = Assignment(self.puzzle, outcome.assignment)
                    if not outcome.is_improvement:
                        return solution
                    self.best = solution
                elif outcome.decided() is OUT_OF_BUDGET:
                    break
                else:
                    self.complete = True
                    self.close()
        except StoppedError as stop:
            limits.reached = stop.limit
            self.close()
        except BaseException:
            self.solver = None  # one that an error has stopped midway is never reused
            self.close()
            raise
        return None

    def _count_on(self, solver: Solver) -> Outcome:
        rival: RivalCount | None = None
        while True:
            outcome = solver.count(self.limits, TURN)
            self.found = solver.solutions
            if outcome is not OUT_OF_BUDGET:
                return outcome
            if solver.solutions:
                rival = rival or RivalCount(solver.puzzle, solver.optimum(), self.limits)
                total = rival.take_turn(solver.solutions)
                if total is not None:
                    self.found = solver.solutions = total
                    return FAILURE

    def _resumed(self) -> Solver:
        solver = self.solver
        if solver is None:
            solver = self.solver = self._started()
            self.searched = solver.puzzle
        else:
            self.limits.poll()
        return solver

    def _started(self) -> Solver:
        if self.idle:
            solver = self.idle.pop()
        elif needs_stages(self.puzzle):
            return self._settled()
        else:
            solver = Solver(announced(self.puzzle, self.limits), self.limits)
        solver.restart(self.branch, self.seed)
        return solver

    def _settled(self) -> Solver:
        optimiser = StagedOptimiser(announced(self.puzzle, self.limits), self.limits, self._note)
        with DEEP_RECURSION:
            solver = Solver(optimiser.settle(), self.limits)
        solver.is_reusable = False  # the next search would not know a solution to start from
        solver.restart(self.branch, self.seed)
        if optimiser.best is not None and not self.seed:
            solver.stay_near(optimiser.best)
        return solver

    def _note(self, improvement: Satisfied) -> None:
        self.best = Assignment(self.puzzle, improvement.assignment)
