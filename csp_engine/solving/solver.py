"""A puzzle lowered once, to be asked any number of questions."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.analysis import analyze_final
from csp_engine.kernel.bits import enlarged, zeros
from csp_engine.kernel.branch_and_bound import BranchAndBound
from csp_engine.kernel.branching import AUTO, BY_CLUE, BY_DOMAIN
from csp_engine.kernel.counting import PartCounter
from csp_engine.kernel.literals import Lit
from csp_engine.kernel.network import FAILED, OUT_OF_FUEL
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.search import EXHAUSTED, IMPROVED, PAUSED, SOLUTION, Search
from csp_engine.kernel.store import value_in
from csp_engine.lowering.lower import Lowered
from csp_engine.model.deadline import Deadline, MemoryLimitError, Relay, StoppedError
from csp_engine.model.interpreter import DEEP_RECURSION, CollectorPause
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.propagators.reversible import LONG
from csp_engine.solving.build import BUILD
from csp_engine.solving.limits import Limits
from csp_engine.solving.outcome import (
    FAILURE,
    FIXPOINT,
    OUT_OF_BUDGET,
    Outcome,
    Satisfied,
    Stopped,
    Unsatisfiable,
)
from csp_engine.solving.stalling import StallWatch

UNLIMITED: Final = -1  # as a budget, which is otherwise an amount of fuel
MAX_TRAIL_WORDS: Final = 40_000_000

# The two values of a selector, as masks.
OFF: Final = 1
ON: Final = 2

_SLICE: Final[int] = 200_000 if BUILD == "compiled" else 8_000  # a few milliseconds of work
_BUDGETED_SLICE: Final = 20_000  # the same in both builds, so that they stop at the same point

# What a run is for.
_PROPAGATING: Final = 0
_FINDING: Final = 1
_COUNTING: Final = 2
_SETTLING: Final = 3  # as the first, but presolve may help
_DIVIDING: Final = 4


@final
class Solver:
    """Call `restart` and then `next` or `count` for the puzzle's solutions, or its optimal ones.

    Or call `solve` again and again, under assumptions, and what is learned serves the next. Each
    `optional` constraint holds only where its selector is assumed, as in Eén and Sörensson (2003).
    """

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline,
        optional: list[Constraint] | None = None,
        projection: list[object] | None = None,
        long: int = LONG,
    ) -> None:
        self.puzzle = puzzle
        self.relay = Relay(deadline)  # users' constraints keep it
        with CollectorPause(), DEEP_RECURSION:
            lowered = Lowered(puzzle, self.relay, optional, projection, long)
        # By the next call, what a user's function reads may have changed.
        self.runs_user_code = lowered.runs_user_code
        self.is_reusable = not lowered.runs_user_code
        self.network = lowered.network
        self.store = lowered.network.store
        self.decoder = lowered.decoder
        self.search = Search(lowered.network, lowered.variables)
        self.optimiser: BranchAndBound | None = None
        if puzzle.objective is not None:
            self.optimiser = BranchAndBound(self.search, lowered.objective)
        self.selectors = [Lit(cell, ON) for cell in lowered.selectors]
        self.place_of = vec[i64]([-1] * len(self.store.state))  # by cell, among the selectors
        self.assumed: vec[i64] = zeros(2 * len(self.selectors))
        for place, cell in enumerate(lowered.selectors):
            self.place_of[cell] = place
            self.assumed[2 * place] = cell
        self.root: Outcome | None = None  # how propagation ended there, once that is known
        self.is_started = False
        self.solutions = 0
        self.spent = 0  # fuel, by the last run
        self.unchecked = 0  # by earlier ones, since the clock was last read for them
        self.charged_nodes: i64 = 0
        self.charged_failures: i64 = 0
        self.counter: PartCounter | None = None
        self.stall_watch = StallWatch(self.search)

    def restart(self, branch: str = "auto", seed: int = 0) -> None:
        """Search afresh: nothing is kept from an earlier search, not even the root's pruning."""
        strategy = AUTO if branch == "auto" else BY_CLUE if branch == "clue" else BY_DOMAIN
        seed = seed % (1 << 60) or min(abs(seed), 1)
        if self.optimiser is None:
            self.search.start(strategy, seed)
        else:
            self.optimiser.start(strategy, seed)
        self.root = FAILURE if self.search.failures else None
        self.is_started = True
        self.solutions = self.charged_nodes = self.charged_failures = 0
        self.stall_watch.reset()

    def next(self, limits: Limits, budget: int = UNLIMITED) -> Outcome:
        """Go on to an improvement, or to a solution that is new in some shown unknown."""
        return self._run(_FINDING, limits, budget)

    def count(self, limits: Limits, budget: int = UNLIMITED) -> Outcome:
        """As `next`, but only adds to `solutions`."""
        return self._run(_COUNTING, limits, budget)

    def propagate(self, limits: Limits, budget: int = UNLIMITED) -> Outcome:
        """Only draw the consequences of what has been put in the store."""
        return self._run(_PROPAGATING, limits, budget)

    def propagate_root(self, limits: Limits) -> Outcome:
        """As `propagate`, once for each `restart`, before anything is assumed."""
        if not self.is_started:
            self.restart()
        if self.root is None:
            self.charged_nodes = self.search.nodes  # each question has a root of its own
            outcome = self._run(_SETTLING, limits, UNLIMITED)
            if isinstance(outcome, Stopped):
                return outcome
            self.root = outcome
        return self.root

    def select(self, places: list[int]) -> list[Lit]:
        """The assumptions that the optional constraints at these places hold."""
        return [self.selectors[place] for place in places]

    def selected(self, assumptions: list[Lit]) -> list[int]:
        """The inverse of `select`."""
        places = [int(self.place_of[literal.cell]) for literal in assumptions]
        return [place for place in places if place >= 0]

    def solve(
        self, assumptions: list[Lit], limits: Limits, budget: int = UNLIMITED, core: bool = False
    ) -> Outcome:
        """A solution in which the assumptions hold. Ask for the `core` to be given a small one."""
        try:
            limits.poll()
        except StoppedError as error:
            return Stopped(error)
        root = self.propagate_root(limits)
        if root is not FIXPOINT:
            return root
        length = self._gather(assumptions)
        self.search.assume(self.assumed, length, core)
        self.stall_watch.note_question()
        outcome = self.next(limits, budget)
        if outcome is not FAILURE:
            return outcome
        return Unsatisfiable(self._core(assumptions) if core else assumptions)

    def _gather(self, assumptions: list[Lit]) -> i64:
        """Every selector, and then the other assumptions, as words. Gives how many words."""
        length: i64 = 2 * len(self.selectors)
        if len(self.assumed) < length + 2 * len(assumptions):
            self.assumed = enlarged(self.assumed, length + 2 * len(assumptions))
        assumed = self.assumed
        for at in range(i64(1), length, 2):
            assumed[at] = OFF
        for literal in assumptions:
            at = 2 * self.place_of[literal.cell]
            if at < 0:
                at = length
                length += 2
            assumed[at], assumed[at + 1] = literal.cell, literal.mask
        return length

    def _core(self, assumptions: list[Lit]) -> list[Lit]:
        """A selector that is off only takes a constraint away, so no core needs it."""
        assumed, notes = self.assumed, analyze_final(self.network)
        if notes is None:
            return assumptions
        core = [Lit(assumed[2 * at - 2], assumed[2 * at - 1]) for at in notes]
        return [each for each in core if self.place_of[each.cell] < 0 or each.mask == ON]

    def stay_near(self, solution: Satisfied) -> None:
        """Have later questions try the values of this solution first."""
        for x in self.decoder.xs:
            self.search.brancher.saved_phase[x] = value_in(solution.states, solution.bases, x)

    def keep_ties(self, optimum: int) -> None:
        """After `restart`: for good, seek only where the objective's variable has this value."""
        assert self.optimiser is not None
        x, self.optimiser, self.search.improver = self.optimiser.objective, None, None
        if not (self.store.lower_hi(x, optimum, 0) and self.store.raise_lo(x, optimum, 0)):
            self.root = FAILURE

    def optimum(self) -> int | None:
        """The value of the objective's variable in the best solution so far, if it has one."""
        return None if self.optimiser is None else self.optimiser.best_value()

    def divide(self, optimum: int | None, limits: Limits) -> None:
        """For good, serve only `count_by_parts`. There must be a solution."""
        network = self.network
        kept = [each for each in network.propagators if not each.is_implied]
        network.propagators = vec[Propagator](kept)
        network.seal()
        self.restart()
        if optimum is not None:
            self.keep_ties(optimum)
        self.propagate(limits).decided()
        self.counter = PartCounter(network, self.search.variables)

    def count_by_parts(self, limits: Limits, budget: int) -> Outcome:
        """Go on towards the `counter`'s total."""
        return self._run(_DIVIDING, limits, budget)

    def _run(self, goal: int, limits: Limits, budget: int) -> Outcome:
        """The only loop that refuels the kernel. Between slices of work it heeds the limits."""
        self.relay.target = limits
        self.unchecked += self.spent
        self.spent = 0
        try:
            if self.unchecked > _SLICE:  # many short runs add up
                self.unchecked = 0
                limits.poll()
            while True:
                fuel = _SLICE if budget == UNLIMITED else min(budget - self.spent, _BUDGETED_SLICE)
                self.network.fed += fuel - self.network.fuel
                self.network.fuel = fuel
                outcome = self._step(goal)
                fuel -= int(self.network.fuel)
                self.spent += fuel
                self._charge(limits)
                if outcome is not None:
                    return outcome
                if goal not in (_PROPAGATING, _DIVIDING):
                    self.stall_watch.note_work(fuel, self.optimiser, limits)
                if self.store.top > MAX_TRAIL_WORDS:
                    raise MemoryLimitError
                limits.poll()
                if budget != UNLIMITED and self.spent >= budget:
                    return OUT_OF_BUDGET
        except StoppedError as error:
            return Stopped(error)

    def _step(self, goal: int) -> Outcome | None:
        """None if the fuel ran out."""
        if goal == _DIVIDING:
            assert self.counter is not None
            return FAILURE if self.counter.advance() else None
        if goal in (_PROPAGATING, _SETTLING):
            ending = self.network.propagate()
            return None if ending == OUT_OF_FUEL else FAILURE if ending == FAILED else FIXPOINT
        optimiser = self.optimiser
        while True:
            event = self.search.advance() if optimiser is None else optimiser.advance()
            if event in (PAUSED, EXHAUSTED):
                return None if event == PAUSED else FAILURE
            if event == SOLUTION:
                self.solutions += 1
                self.stall_watch.note_solution()
            if goal == _FINDING:
                states = self.store.state[:] if optimiser is None else optimiser.found
                return Satisfied(self.decoder, states, self.store.base, event == IMPROVED)

    def _charge(self, limits: Limits) -> None:
        nodes, failures = self.search.nodes, self.search.failures
        if nodes != self.charged_nodes or failures != self.charged_failures:
            limits.nodes += int(nodes - self.charged_nodes)
            limits.failures += int(failures - self.charged_failures)
            self.charged_nodes, self.charged_failures = nodes, failures
