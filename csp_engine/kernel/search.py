"""The one search loop: resumable, depth-first, and learning when failures pile up.

Solutions are listed without blocking clauses. After one, the last open decision is flipped and its
level becomes the *floor*: no backjump or restart goes under it, so nothing is found twice.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros
from csp_engine.kernel.branching import AUTO, BY_CLUE, Brancher
from csp_engine.kernel.decisions import Decisions
from csp_engine.kernel.following import Follower
from csp_engine.kernel.learning import Learner
from csp_engine.kernel.network import FAILED, OUT_OF_FUEL, Network
from csp_engine.kernel.store import ASSUMED, CONSTANT, opposite, opposite_cell, value_in
from csp_engine.kernel.variables import Variables

# Why a search came back.
SOLUTION: Final = 0
IMPROVED: Final = 1
PAUSED: Final = 2
EXHAUSTED: Final = 3
TOO_LARGE: Final = 4

MAX_TRAIL_WORDS: Final = 40_000_000
# Failures in a row, without a solution, before learning starts.
PATIENCE: Final = 10
# It waits longer while depth-first search looks like ending within so many failures.
_SMALL_TREE: Final = 600
# Each solution buys so many more: where solutions are common, learning only costs.
_PATIENCE_PER_SOLUTION: Final = 200
_MAX_PATIENCE: Final = 200_000
# With fewer failures a solution than this, even keeping the learned clauses only costs.
_PROLIFIC_FAILURES: Final = 10
_MANY_SOLUTIONS: Final = 16
# A plan fixes the tree. Where backjumps seldom skip a level, clauses cut little of it, so learning
# is judged after each so many conflicts and may rest for far more.
_TRIAL: Final = 500
_FIRST_REST: Final = 20_000
_USEFUL_SKIPS: Final = 12  # in a hundred conflicts
# Without a plan, conflicts also steer the branching, so learning gets more credit.
_FREE_TRIAL: Final = 3000
_FREE_USEFUL_SKIPS: Final = 5

_SEARCHING: Final = 0
_AT_SOLUTION: Final = 1
_RETRACING: Final = 2
_FINISHED: Final = 3
_ANALYSING: Final = 4


@final
class Search:
    def __init__(self, network: Network, variables: Variables) -> None:
        self.network = network
        self.store = network.store
        self.variables = variables
        self.brancher = Brancher(network, variables)
        self.learner: Learner | None = None  # made on first need: easy puzzles never pay for it
        self.follower: Follower | None = None
        self.patience: i64 = PATIENCE
        self.patience_per_solution: i64 = _PATIENCE_PER_SOLUTION
        self.small_tree: i64 = _SMALL_TREE
        self.strategy: i64 = AUTO
        self.decisions = Decisions(network.store)
        self.floor: i64 = 0
        self.phase: i64 = _FINISHED
        self.retraced: vec[i64] = zeros(0)
        self.retrace_at: i64 = 0
        self.nodes: i64 = 0
        self.failures: i64 = 0
        self.solutions: i64 = 0
        self.barren: i64 = 0  # failures since the last solution
        self.trial: i64 = _TRIAL
        self.first_rest: i64 = _FIRST_REST
        self.useful_skips: i64 = _USEFUL_SKIPS
        self.free_trial: i64 = _FREE_TRIAL
        self.free_useful_skips: i64 = _FREE_USEFUL_SKIPS
        self.is_whole = True  # nothing has been supposed, so no later question needs the clauses
        self.rest_until: i64 = 0  # a count of failures; 0 if learning has never rested

    def start(self, strategy: i64, seed: i64) -> None:
        self.strategy = strategy
        self.brancher.reset(seed)
        self.learner = None
        self.follower = Follower(self.brancher) if len(self.variables.plan) else None
        self.store.is_learning = False
        self.floor = 0
        self.nodes = 1
        self.failures = 0
        self.solutions = 0
        self.barren = 0
        self.rest_until = 0
        self.is_whole = True
        self.phase = _SEARCHING
        if not self.network.reset():
            self.failures = 1
            self.phase = _FINISHED

    def advance(self) -> i64:
        """Search on until a solution, the end, or the end of the network's fuel."""
        if self.phase == _AT_SOLUTION:
            self._leave_solution()
        while self.phase != _FINISHED:
            if self.phase == _ANALYSING and not self._learn():
                return PAUSED
            outcome = self.network.propagate()
            if outcome == OUT_OF_FUEL:
                return TOO_LARGE if self.store.top > MAX_TRAIL_WORDS else PAUSED
            if outcome == FAILED:
                self._recover()
            elif self.phase == _RETRACING:
                self._retrace()
            elif not self._branch():
                self.solutions += 1
                self.phase = _AT_SOLUTION
                return SOLUTION
        return EXHAUSTED

    def _branch(self) -> bool:
        learner, follower = self.learner, self.follower
        if self.store.is_learning and learner is not None and self._should_restart(learner):
            self._undo_to(self.floor)
            learner.restarted()
        if follower is not None:
            cell, payload = follower.decision()
            if cell != CONSTANT:
                self.decide(cell, payload, True)
                return True
        if self.strategy == BY_CLUE:
            cell, payload = self.brancher.by_clue()
        elif self.store.is_learning and self.strategy == AUTO:
            cell, payload = self.brancher.by_activity()
        else:
            cell, payload = self.brancher.by_domain()
        if cell == CONSTANT:
            return False
        self.decide(cell, payload, True)
        return True

    def _should_restart(self, learner: Learner) -> bool:
        if self.follower is None or self.follower.gains_by_restarts:
            return learner.wants_restart()
        return learner.wants_sweep()

    def decide(self, cell: i64, payload: i64, is_open: bool) -> None:
        """Open a level on which an open literal is true."""
        store = self.store
        store.open_level()
        self.decisions.note(cell, payload, is_open, self.brancher.settled)
        store.cause = ASSUMED
        store.impose(cell, payload, 0)
        self.nodes += 1
        self.network.fuel -= 8

    def _undo_to(self, level: i64) -> None:
        if level < self.store.level:
            if self.store.is_learning:
                self.brancher.remember_above(level)
            self.brancher.before_undo(level)
            self.brancher.settled = self.decisions.settled(level + 1)
            self.network.undo_to(level)

    def _recover(self) -> None:
        self.failures += 1
        self.barren += 1
        if self.follower is not None:
            self.follower.note_failure()
        learner = self.learner
        if self.store.level <= self.floor:
            self._flip(self.store.level)
        elif self.store.is_learning and learner is not None:
            level = learner.analysis.begin()
            if level <= self.floor:
                self._flip(level)
            else:
                self.phase = _ANALYSING
        elif self.failures < self.rest_until:
            self._flip(self.store.level)
        elif self.barren > self._allowance() and not self._looks_small():
            if self.rest_until:
                self._raise_floor()
            self._undo_to(self.floor)
            self.start_learning()
        else:
            self.brancher.blame_level()
            self._flip(self.store.level)

    def _allowance(self) -> i64:
        earned = max(0, self.solutions - 1) * self.patience_per_solution
        return self.patience + min(earned, _MAX_PATIENCE)

    def _looks_small(self) -> bool:
        return self.barren < self.small_tree and self.decisions.leave_at_most(self.small_tree)

    def start_learning(self) -> None:
        if self.learner is None:
            self.brancher.start_scoring()
            self.learner = Learner(self.network, self.brancher.activity)
        else:
            self.brancher.offer_all()
        self.store.is_learning = True

    def _stop_learning(self) -> None:
        self.store.is_learning = False
        clauses = self.network.clauses
        is_prolific = self.failures < self.solutions * _PROLIFIC_FAILURES
        if is_prolific and self.learner is not None and clauses.top > clauses.first_learned:
            self.learner.forget(True)

    def _learn(self) -> bool:
        """False if the fuel ran out first."""
        learner = self.learner
        assert learner is not None
        analysis = learner.analysis
        if not analysis.conclude():
            return False
        self.phase = _SEARCHING
        learner.levels_skipped += self.store.level - analysis.jump - 1
        self._undo_to(max(self.floor, analysis.jump))
        learner.assert_clause()
        if self.follower is not None:
            self._judge_learning(learner, self.trial, self.useful_skips)
        elif self.is_whole:
            self._judge_learning(learner, self.free_trial, self.free_useful_skips)
        return True

    def _judge_learning(self, learner: Learner, trial: i64, useful_skips: i64) -> None:
        conflicts = learner.analysis.conflicts
        if conflicts % trial == 0 and 100 * learner.levels_skipped < useful_skips * conflicts:
            self.rest_until = 2 * self.failures + self.first_rest
            self.store.is_learning = False
            learner.forget(True)

    def _raise_floor(self) -> None:
        """Keep what depth-first search has ruled out, by never undoing its flipped decisions."""
        level = min(
            self.decisions.last_shown_level(self.variables, self.floor), self.store.level - 1
        )
        while level > self.floor and self.decisions.is_open(level):
            level -= 1
        self.floor = level

    def _keep_progress(self, learner: Learner) -> bool:
        """Go to the root, with clauses for what this branch's flipped decisions rule out."""
        branch = self.decisions.branch()
        self._undo_to(0)
        self.floor = 0
        return learner.keep_flips(branch)

    def _flip(self, level: i64) -> None:
        """Nothing is left under this level: take the other branch of the last open decision."""
        while True:
            while level > 0 and not self.decisions.is_open(level):
                level -= 1
            if level == 0:
                self.phase = _FINISHED
                return
            cell, payload = self.decisions.literal(level)
            self._undo_to(level - 1)
            self.decide(opposite_cell(cell, payload), opposite(payload), False)
            if level > self.floor:
                return
            self.floor = level
            learner = self.learner
            if learner is None or not self.store.is_learning or learner.reassert_units():
                return

    def _leave_solution(self) -> None:
        self.phase = _SEARCHING
        if self.solutions == _MANY_SOLUTIONS:
            self.brancher.stop_blaming()
        if self.barren < self._allowance() - self.patience:
            self._stop_learning()
        self.barren = 0
        level = self.decisions.last_shown_level(self.variables, self.floor)
        if level == self.store.level:
            self.floor = level
            self._flip(level)
            return
        # Only decisions on shown variables may be flipped, so reach this solution by those alone.
        self.retraced = self.store.state[:]
        self._undo_to(level)
        self.retrace_at = min(self.brancher.settled, len(self.variables.shown))
        self.phase = _RETRACING

    def _retrace(self) -> None:
        store, shown = self.store, self.variables.shown
        while self.retrace_at < len(shown) and store.is_fixed(shown[self.retrace_at]):
            self.retrace_at += 1
        if self.retrace_at < len(shown):
            x = shown[self.retrace_at]
            cell, payload = self.brancher.towards(x, value_in(self.retraced, store.base, x))
            self.decide(cell, payload, True)
        else:
            self.phase = _SEARCHING
            self.floor = store.level
            self._flip(store.level)

    def demand(self, x: i64, high: i64) -> bool:
        """From a solution, go back to the root with x at most `high`; False if it cannot be."""
        if not self.store.is_learning and self.failures >= self.rest_until:
            self.start_learning()
        learner = self.learner
        alive = learner is None or not self.rest_until or self._keep_progress(learner)
        self._undo_to(0)
        self.solutions = 0
        self.store.cause = ASSUMED
        self.phase = _SEARCHING if alive and self.store.lower_hi(x, high, 0) else _FINISHED
        return self.phase == _SEARCHING

    def suppose(self, literals: vec[i64], length: i64) -> None:
        """Search anew where these literals hold, keeping what was learned.

        The root must be at its fixpoint. The literals share one level, which is the floor.
        """
        store = self.store
        self._undo_to(0)
        store.is_learning = False
        self.solutions = 0
        self.barren = 0
        self.is_whole = False
        self.floor = 1
        self.decide(CONSTANT, 1, False)
        self.phase = _FINISHED
        for at in range(0, length, 2):
            if not store.impose(literals[at], literals[at + 1], 0):
                return
        if self.learner is None or self.learner.reassert_units():
            self.phase = _SEARCHING

    def finish(self) -> None:
        """The root has failed."""
        self.phase = _FINISHED
