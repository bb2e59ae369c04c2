"""The one search loop: resumable, depth-first, and learning when failures pile up.

Solutions are listed without blocking clauses. After one, the last open decision is flipped and its
level becomes the *floor*: no backjump or restart goes under it, so nothing is found twice.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.annotated_branching import AnnotatedBrancher
from csp_engine.kernel.bits import zeros
from csp_engine.kernel.branching import AUTO, BY_CLUE, SAVED, Brancher
from csp_engine.kernel.decisions import Decisions
from csp_engine.kernel.improving import Improver
from csp_engine.kernel.learning import Learner
from csp_engine.kernel.network import FAILED, OUT_OF_FUEL, Network
from csp_engine.kernel.policy import PROLIFIC_FAILURES, LearningPolicy
from csp_engine.kernel.sharing import Exchange
from csp_engine.kernel.store import (
    ASSUMED,
    CAUSE,
    CONSTANT,
    ENTRY,
    opposite,
    opposite_cell,
    value_in,
)
from csp_engine.kernel.variables import Variables

# Why a search came back.
SOLUTION: Final = 0
IMPROVED: Final = 1
PAUSED: Final = 2
EXHAUSTED: Final = 3
NEVER: Final = 1 << 60
_MANY_SOLUTIONS: Final = 16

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
        self.annotated: AnnotatedBrancher | None = None
        self.is_planned = False  # whether this run follows the plan
        self.improver: Improver | None = None
        self.exchange: Exchange | None = None  # only while its floor is the root
        self.policy = LearningPolicy()
        self.strategy: i64 = AUTO
        self.decisions = Decisions(network.store)
        self.floor: i64 = 0
        self.phase: i64 = _FINISHED
        self.retraced: vec[i64] = zeros(0)
        self.retrace_at: i64 = 0
        self.nodes: i64 = 0
        self.failures: i64 = 0
        self.pause_at: i64 = NEVER  # so many failures
        self.solutions: i64 = 0
        self.is_whole = True  # nothing has been assumed, so no later question needs the clauses
        self.assumptions: vec[i64] = zeros(0)
        self.assumed: i64 = 0  # how many words of them
        self.keeps_proof = False  # so that `analyze_final` can find a core

    def start(self, strategy: i64, seed: i64) -> None:
        self.strategy = strategy
        self.brancher.reset(seed)
        self.learner = None
        self.annotated = AnnotatedBrancher(self.brancher) if len(self.variables.plan) else None
        self.is_planned = self.annotated is not None
        self.improver = None
        self.exchange = None
        self.store.is_learning = False
        self.floor = 0
        self.nodes = 1
        self.failures = 0
        self.pause_at = NEVER
        self.solutions = 0
        self.policy.barren = 0
        self.policy.suspended_until = 0
        self.is_whole = True
        self.keeps_proof = False
        self.phase = _SEARCHING
        if not self.network.reset():
            self.failures = 1
            self.phase = _FINISHED

    def advance(self) -> i64:
        """Search on until a solution, the end, or the end of the network's fuel."""
        if self.phase == _AT_SOLUTION:
            self._leave_solution()
        while self.phase != _FINISHED:
            if self.phase == _ANALYSING and not self._backjump():
                return PAUSED
            outcome = self.network.propagate()
            if outcome == OUT_OF_FUEL:
                return PAUSED
            if outcome == FAILED:
                self._resolve_conflict()
                if self.failures >= self.pause_at:
                    return PAUSED
            elif self.phase == _RETRACING:
                self._retrace()
            elif not self._branch():
                self.solutions += 1
                self.phase = _AT_SOLUTION
                return SOLUTION
        return EXHAUSTED

    def _branch(self) -> bool:
        learner = self.learner
        if self.store.is_learning and learner is not None and self._should_restart(learner):
            # Deleting clauses would orphan what they implied on the floor, so that is done anew.
            reassumes = self.keeps_proof and learner.wants_reduction()
            self._backtrack_to(0 if reassumes else self.floor)
            self._next_run(learner)
            if reassumes:
                self._impose_assumptions()
                return True
        exchange = self.exchange
        if exchange is not None and exchange.inbox and not self.store.level and learner is not None:
            if not exchange.take_in(learner.analysis.conflicts):
                self.phase = _FINISHED
            return True
        cell, payload = self._first_decision()
        if cell == CONSTANT:
            cell, payload = self._free_decision()
        if cell != CONSTANT:
            self.decide(cell, payload, True)
        return cell != CONSTANT

    def _first_decision(self) -> tuple[i64, i64]:
        """One that this run's neighbourhood, side or plan asks for."""
        cell: i64 = CONSTANT
        payload: i64 = 0
        if self.store.is_learning:
            if self.improver is not None and self.improver.is_nearby():
                cell, payload = self.improver.decision()
            elif self.exchange is not None:
                cell, payload = self.exchange.decision()
        if cell == CONSTANT and self.annotated is not None and self.is_planned:
            return self.annotated.decision()
        return cell, payload

    def _free_decision(self) -> tuple[i64, i64]:
        if self.strategy == BY_CLUE:
            return self.brancher.by_clue()
        if self.store.is_learning and self.strategy == AUTO:
            return self.brancher.by_activity()
        return self.brancher.by_domain()

    def _should_restart(self, learner: Learner) -> bool:
        if self.improver is not None and self.improver.is_nearby():
            return self.improver.is_over()
        annotated = self.annotated
        if annotated is None or not self.is_bound_to_plan() or annotated.gains_by_restarts:
            return learner.wants_restart()
        return learner.wants_reduction()

    def is_bound_to_plan(self) -> bool:
        return self.annotated is not None and not self.variables.is_plan_advice

    def _next_run(self, learner: Learner) -> None:
        improver = self.improver
        learner.restarted(improver is None or not improver.is_nearby())
        if improver is not None:
            improver.next_run()
        self._set_polarity(learner.restarts)
        if self.annotated is not None and self.variables.is_plan_advice:
            self.is_planned = self.brancher.draw(self.policy.runs_a_plan) == 0

    def _set_polarity(self, run: i64) -> None:
        """A puzzle has one solution, so saved phases lead back to where there is none."""
        is_plain = self.is_whole and self.improver is None and not self.brancher.is_shuffling
        cycle = self.policy.polarities
        self.brancher.polarity = cycle[run % len(cycle)] if is_plain else i64(SAVED)

    def decide(self, cell: i64, payload: i64, is_open: bool) -> None:
        """Open a level on which an open literal is true."""
        store = self.store
        store.open_level()
        self.decisions.note(cell, payload, is_open, self.brancher.settled)
        store.cause = ASSUMED
        store.impose(cell, payload, 0)
        self.nodes += 1
        self.network.fuel -= 8

    def _backtrack_to(self, level: i64) -> None:
        if level < self.store.level:
            if self.store.is_learning:
                self.brancher.save_phases(level)
            self.brancher.before_undo(level)
            self.brancher.settled = self.decisions.settled(level + 1)
            self.network.undo_to(level)

    def _resolve_conflict(self) -> None:
        self.failures += 1
        self.policy.barren += 1
        if self.annotated is not None:
            self.annotated.note_failure()
        if self.improver is not None:
            self.improver.note_conflict()
        learner, store = self.learner, self.store
        is_by_lemma = (
            store.top > 0 and store.trail[store.top - ENTRY + CAUSE] >= 2 * self.network.given
        )
        if self.store.level <= self.floor:
            self._flip(self.store.level)
        elif self.store.is_learning and learner is not None:
            level = learner.analysis.begin()
            if level <= self.floor:
                self._flip(level)
            else:
                self.phase = _ANALYSING
        elif self.failures < self.policy.suspended_until:
            self._flip(self.store.level)
        elif self.policy.should_start(self.solutions, self.decisions, self.variables):
            self.back_to_floor()
            self.start_learning()
        else:
            self.brancher.blame_level()
            self._flip(self.store.level)
        if is_by_lemma and self.phase == _SEARCHING:
            self.network.wake_lemmas()

    def start_learning(self) -> None:
        if self.learner is None:
            if self.strategy == AUTO and self.brancher.is_exact_cover():
                self.strategy = BY_CLUE
            self.brancher.start_scoring()
            self.learner = Learner(self.network, self.brancher.activity, self.policy.restart_unit)
            self._set_polarity(0)
        else:
            self.brancher.offer_all()
        self.store.is_learning = True

    def _stop_learning(self) -> None:
        self.store.is_learning = False
        clauses = self.network.clauses
        is_prolific = self.failures < self.solutions * PROLIFIC_FAILURES
        if is_prolific and self.learner is not None and clauses.top > clauses.first_learned:
            self.learner.reduce_db(True)

    def _backjump(self) -> bool:
        """False if the fuel ran out first."""
        learner = self.learner
        assert learner is not None
        analysis = learner.analysis
        if not analysis.conclude():
            return False
        self.phase = _SEARCHING
        learner.levels_skipped += self.store.level - analysis.jump - 1
        self._backtrack_to(max(self.floor, analysis.jump))
        learner.assert_clause()
        if self.exchange is not None:
            self.exchange.offer(analysis)
        has_plan = self.is_bound_to_plan()
        may_suspend = has_plan or (
            self.is_whole and self.improver is None and self.exchange is None
        )
        if may_suspend and self.policy.suspends(learner, self.failures, has_plan):
            self.store.is_learning = False
            self.is_planned = has_plan
            learner.reduce_db(True)
        return True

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
        self._backtrack_to(0)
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
            self._backtrack_to(level - 1)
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
        if self.policy.should_stop(self.solutions):
            self._stop_learning()
        self.policy.barren = 0
        level = self.decisions.last_shown_level(self.variables, self.floor)
        if level == self.store.level:
            self.floor = level
            self._flip(level)
            return
        # Only decisions on shown variables may be flipped, so reach this solution by those alone.
        self.retraced = self.store.state[:]
        self._backtrack_to(level)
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
        if not self.store.is_learning and self.failures >= self.policy.suspended_until:
            self.start_learning()
        learner = self.learner
        alive = learner is None or not self.policy.suspended_until or self._keep_progress(learner)
        self._backtrack_to(0)
        self.solutions = 0
        self.store.cause = ASSUMED
        self.phase = _SEARCHING if alive and self.store.lower_hi(x, high, 0) else _FINISHED
        return self.phase == _SEARCHING

    def assume(self, literals: vec[i64], length: i64, keeps_proof: bool) -> None:
        """Search anew under these assumptions, keeping what was learned.

        The root must be at its fixpoint. They share one level, which is the floor. Depth-first
        search leaves no proof behind, so to keep one is to learn from the first failure on.
        """
        self._backtrack_to(0)
        self.store.is_learning = False
        self.solutions = 0
        self.policy.barren = 0
        self.is_whole = False
        self.brancher.polarity = SAVED
        self.floor = 1
        self.assumptions, self.assumed, self.keeps_proof = literals, length, keeps_proof
        if keeps_proof:
            self.start_learning()
        self._impose_assumptions()

    def _impose_assumptions(self) -> None:
        """The note of each is its place, from 1."""
        store, literals = self.store, self.assumptions
        self.decide(CONSTANT, 1, False)
        self.network.wake_lemmas()
        self.phase = _FINISHED
        for at in range(0, self.assumed, 2):
            if not store.impose(literals[at], literals[at + 1], (at >> 1) + 1):
                return
        if self.learner is None or self.learner.reassert_units():
            self.phase = _SEARCHING

    def back_to_floor(self) -> None:
        """Call between nodes. What is fixed on the floor holds in all that is left to search."""
        if self.policy.suspended_until and not self.store.is_learning:
            self._raise_floor()
        self._backtrack_to(self.floor)

    def is_between_nodes(self) -> bool:
        """Whether a paused search has left its last solution and its last conflict behind."""
        return self.phase == _SEARCHING

    def finish(self) -> None:
        """The root has failed."""
        self.phase = _FINISHED
