"""Branch and bound, and then the solutions that tie with the best."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import below, zeros
from csp_engine.kernel.improving import Improver
from csp_engine.kernel.network import OUT_OF_FUEL, STABLE
from csp_engine.kernel.search import EXHAUSTED, IMPROVED, NEVER, PAUSED, SOLUTION, Search
from csp_engine.kernel.store import at_most, value_in
from csp_engine.kernel.warm_start import WarmStart

_IMPROVING: Final = 0
_LEAPING: Final = 1
_PROVED: Final = 2
_LISTING: Final = 3
_GUESSING: Final = 4
_SHUFFLING: Final = 5
# The search near a guess, or for a random tie, is given up after so many failures.
_NEARBY_FAILURES: Final = 200
# Improvements that took no more failures than this suggest that many more are to come.
_EASY_FAILURES: Final = 2


@final
class BranchAndBound:
    """Reports each better solution as IMPROVED, and once none is left each optimal one."""

    def __init__(self, search: Search, objective: i64) -> None:
        self.search = search
        self.objective = objective
        self.found: vec[i64] = zeros(0)  # the states of the solution last reported
        self.best: vec[i64] = zeros(0)
        self.warm_start = WarmStart(search.network, search.variables)
        self.phase: i64 = _IMPROVING
        self.is_nearby = False  # the root holds guesses, so running out proves nothing
        self.seed: i64 = 0
        self.leap: i64 = 0
        self.failures_before: i64 = 0

    def start(self, strategy: i64, seed: i64) -> None:
        self.search.start(strategy, seed)
        self.seed = seed
        self.best = zeros(0)
        self.warm_start = WarmStart(self.search.network, self.search.variables)
        has_guess = len(self.search.variables.guessed) > 0 and not self.search.is_bound_to_plan()
        self.is_nearby = has_guess and self.search.failures == 0
        self.phase = _GUESSING if self.is_nearby else _IMPROVING
        self.leap = 0
        self.failures_before = 0
        self._seek_nearby()

    def _seek_nearby(self) -> None:
        if not (self.is_nearby or self.search.is_bound_to_plan()):
            self.search.improver = Improver(self.search.brancher)

    def _demand_better(self, is_own: bool) -> bool:
        """Go back to the root, and from there try the best solution's values first."""
        search = self.search
        is_possible = search.demand(self.objective, self.best_value() - 1)
        if search.improver is not None:
            search.improver.adopt(self.best, is_own)
            search.brancher.follow(self.best)
        return is_possible

    def advance(self) -> i64:
        if self.phase == _PROVED:
            self._start_listing()
        if self.phase == _LISTING:
            return self._next_tie()
        if self.phase == _SHUFFLING:
            return self._random_tie()
        if self.phase == _GUESSING and not self._guess():
            return PAUSED
        if self.phase == _LEAPING and not self._leap():
            return PAUSED
        event = self.search.advance()
        if event == SOLUTION:
            self._improve()
            return IMPROVED
        if self.is_nearby and (event == EXHAUSTED or self.search.failures > _NEARBY_FAILURES):
            self._drop_guesses()
            return PAUSED
        if event == EXHAUSTED and len(self.best):
            if self.seed and self.search.annotated is None:
                self._start_shuffling()
                return PAUSED
            self.phase = _PROVED
            return SOLUTION
        return event

    def is_guessing(self) -> bool:
        """Whether the level above the root is a warm start's, and no decision of the search."""
        return self.phase == _GUESSING

    def can_share(self) -> bool:
        """Whether all that it learns holds in every better solution, and it may `adopt` one."""
        return self.phase <= _LEAPING and not self.is_nearby and self.search.is_between_nodes()

    def adopt(self, solution: vec[i64]) -> bool:
        """Go on from another search's solution, if it is better."""
        cost = value_in(solution, self.search.store.base, self.objective)
        if len(self.best) and cost >= self.best_value():
            return False
        self.best = self.found = solution
        self.phase = _IMPROVING
        self._demand_better(False)
        return True

    def best_value(self) -> i64:
        return value_in(self.best, self.search.store.base, self.objective)

    def _guess(self) -> bool:
        outcome = self.warm_start.advance()
        if outcome == OUT_OF_FUEL:
            return False
        if outcome != STABLE:
            self.search.finish()
        self.phase = _IMPROVING
        return True

    def _drop_guesses(self) -> None:
        self.is_nearby = False
        self._start_again(_IMPROVING)
        self._seek_nearby()
        if len(self.best):
            self._demand_better(False)

    def _improve(self) -> None:
        search = self.search
        self.best = search.store.state[:]
        self.found = self.best
        easy = search.failures - self.failures_before <= _EASY_FAILURES
        self.failures_before = search.failures
        if self._demand_better(True):
            reach = (self.best_value() - search.store.lo(self.objective)) >> 1
            self.leap = min(2 * self.leap + 1, reach) if easy else i64(0)
            self.phase = _LEAPING

    def _leap(self) -> bool:
        """Ask first for much more than the least gain, or a wide objective creeps one by one."""
        search, store, x = self.search, self.search.store, self.objective
        outcome = search.network.propagate()
        if outcome == OUT_OF_FUEL:
            return False
        self.phase = _IMPROVING
        target = self.best_value() - self.leap
        if outcome != STABLE:
            search.finish()
        elif store.lo(x) <= target < store.hi(x):
            payload = at_most(target) if store.is_wide(x) else below(target - store.base[x] + 1)
            search.decide(x, payload, True)
        return True

    def _start_again(self, phase: i64) -> None:
        search = self.search
        nodes, failures = search.nodes, search.failures
        search.start(search.strategy, self.seed)
        search.nodes, search.failures = nodes, failures
        self.phase = phase

    def _start_listing(self) -> None:
        self._start_again(_LISTING)
        self.search.store.lower_hi(self.objective, self.best_value(), 0)
        self.search.store.raise_lo(self.objective, self.best_value(), 0)

    def _start_shuffling(self) -> None:
        """The objective chose the values on the way to the best, so the seed has had no say."""
        self._start_listing()
        self.search.brancher.forget_phases()
        self.phase, self.failures_before = _SHUFFLING, self.search.failures

    def _random_tie(self) -> i64:
        """Any optimal solution, or the known one if another is hard to find."""
        self.search.pause_at = self.failures_before + _NEARBY_FAILURES
        event = self.search.advance()
        if event == SOLUTION:
            self.best = self.found = self.search.store.state[:]
        elif self.search.failures < self.search.pause_at:
            return event
        self.search.pause_at = NEVER
        self.phase = _PROVED
        return SOLUTION

    def _next_tie(self) -> i64:
        event = self.search.advance()
        if event == SOLUTION and self._is_the_first_again():
            event = self.search.advance()
        if event == SOLUTION:
            self.found = self.search.store.state[:]
        return event

    def _is_the_first_again(self) -> bool:
        state = self.search.store.state
        return all(state[x] == self.best[x] for x in self.search.variables.shown)
