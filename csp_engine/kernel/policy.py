"""When clause learning is worth its cost. A hard sudoku is twice as quick without it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.branching import FALSE_FIRST, SAVED, TRUE_FIRST
from csp_engine.kernel.decisions import Decisions
from csp_engine.kernel.learning import Learner
from csp_engine.kernel.variables import Variables

_MAX_PATIENCE: Final = 200_000
_MANY_HELPERS: Final = 3000
# With fewer failures a solution than this, even keeping the learned clauses only costs.
PROLIFIC_FAILURES: Final = 10


@final
class LearningPolicy:
    """The settings are attributes, so that tests can force each change of mode on a tiny puzzle."""

    def __init__(self) -> None:
        self.patience: i64 = 10  # failures in a row, without a solution, before learning starts
        self.patience_per_solution: i64 = 200  # where solutions are common, learning only costs
        self.small_tree: i64 = 600  # it waits while depth-first search looks like ending this soon
        # A plan fixes the tree. Where backjumps seldom skip a level, clauses cut little of it, so
        # learning is judged after each `trial` of conflicts and may be suspended for far more.
        self.trial: i64 = 500
        self.useful_skips: i64 = 12  # in a hundred conflicts
        self.first_suspension: i64 = 20_000
        # Without a plan, conflicts also steer the branching, so learning gets more credit.
        self.free_trial: i64 = 3000
        self.free_useful_skips: i64 = 5
        self.restart_unit: i64 = 64  # conflicts, which the Luby sequence multiplies
        self.polarities = vec[i64]([FALSE_FIRST, TRUE_FIRST, SAVED])  # run by run
        self.runs_a_plan: i64 = 4  # a plan that is only advice is followed on one run in so many
        self.barren: i64 = 0  # failures since the last solution
        self.suspended_until: i64 = 0  # a count of failures; 0 if it has never been suspended

    def should_start(self, solutions: i64, decisions: Decisions, variables: Variables) -> bool:
        if self.barren <= self.patience + self._earned(solutions):
            return False
        # Only learning decides on helpers early. With very many, each conflict costs too much.
        is_free = not len(variables.plan) or variables.is_plan_advice
        if is_free and variables.are_mostly_helpers() and len(variables.others) < _MANY_HELPERS:
            return True
        return self.barren >= self.small_tree or not decisions.leave_at_most(self.small_tree)

    def should_stop(self, solutions: i64) -> bool:
        """At a solution: whether it came too soon after the last for learning to pay."""
        return self.barren < self._earned(solutions)

    def _earned(self, solutions: i64) -> i64:
        return min(max(0, solutions - 1) * self.patience_per_solution, _MAX_PATIENCE)

    def suspends(self, learner: Learner, failures: i64, has_plan: bool) -> bool:
        """After a conflict: whether learning has just failed a trial."""
        conflicts = learner.analysis.conflicts
        trial = self.trial if has_plan else self.free_trial
        useful = self.useful_skips if has_plan else self.free_useful_skips
        if conflicts % trial or 100 * learner.levels_skipped >= useful * conflicts:
            return False
        self.suspended_until = 2 * failures + self.first_suspension
        return True
