"""Branching as a plan asks, which is to say by MiniZinc's search annotations."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel import plan
from csp_engine.kernel.bits import below, bit, enlarged, lowest, zeros
from csp_engine.kernel.branching import Brancher
from csp_engine.kernel.clauses import END, FIRST
from csp_engine.kernel.plan import BranchGroup
from csp_engine.kernel.store import CAUSE, CLAUSE, CONSTANT, ENTRY, NOTE, at_most
from csp_engine.kernel.variables import PAGE_SIZE

# A mark says that, while a level stands, all is fixed before a place in a group.
_GROUP: Final = 0
_PLACE: Final = 1
_LEVEL: Final = 2
_STAMP: Final = 3
_MARK: Final = 4

_FINE: Final = 1 << 24  # makes room in a rank for a tie-break, or for a fraction
_MAX_SIZE: Final = 1 << 36


@final
class AnnotatedBrancher:
    def __init__(self, brancher: Brancher) -> None:
        self.brancher = brancher
        self.network = brancher.network
        self.store = brancher.store
        self.variables = brancher.variables
        self.groups = brancher.variables.plan
        self.marks = zeros(16 * _MARK)
        self.mark: i64 = 0
        self.weight = self._degrees()  # by cell: its constraints, and their failures if counted
        self.degree = self.weight[:]
        self.counts_failures = False
        self.gains_by_restarts = False  # else it would only take the same decisions again
        for group in self.groups:
            self.counts_failures |= group.variable_choice == plan.FEWEST_VALUES_A_FAILURE
            self.gains_by_restarts |= self.counts_failures or group.value_choice == plan.RANDOM
        # A wide variable takes two decisions to be given an inner value. These are the second.
        self.aimed: i64 = CONSTANT
        self.aim: i64 = 0

    def _degrees(self) -> vec[i64]:
        degrees = zeros(len(self.store.state))
        for propagator in self.network.propagators:
            degrees[propagator.guard_cell] += 1
            for at in range(0, len(propagator.watched), 3):
                degrees[propagator.watched[at]] += 1
        given = self.network.clauses.given
        start: i64 = 0
        while start < len(given):
            for at in range(start + 1, start + 1 + given[start], 2):
                degrees[given[at] if given[at + 1] >= 0 else given[at] & ~1] += 1
            start += 1 + given[start]
        return degrees

    def note_failure(self) -> None:
        """Weigh the variables of the constraint that has just failed."""
        store, weight = self.store, self.weight
        if not self.counts_failures or store.top == 0:
            return
        cause = store.trail[store.top - ENTRY + CAUSE]
        if cause >= 0:
            watched = self.network.propagators[cause >> 1].watched
            for at in range(0, len(watched), 3):
                weight[watched[at]] += 1
        elif cause == CLAUSE:
            arena, clause = self.network.clauses.arena, store.trail[store.top - ENTRY + NOTE]
            for at in range(clause + FIRST, arena[clause + END], 2):
                weight[arena[at] if arena[at + 1] >= 0 else arena[at] & ~1] += 1

    def decision(self) -> tuple[i64, i64]:
        """An open literal, or the cell `CONSTANT` once the plan's variables are all fixed."""
        store, marks, x = self.store, self.marks, self.aimed
        self.aimed = CONSTANT
        if x != CONSTANT and store.lo(x) < self.aim == store.hi(x):
            return x ^ 1, at_most(-self.aim)
        mark = self.mark
        while mark and not store.still_stands(marks[mark + _LEVEL], marks[mark + _STAMP]):
            mark -= _MARK
        self.mark = mark
        number, place = marks[mark + _GROUP], marks[mark + _PLACE]
        while number < len(self.groups):
            group = self.groups[number]
            while place < len(group.xs) and store.is_fixed(group.xs[place]):
                place += 1
            if place < len(group.xs):
                self._leave_mark(number, place)
                return self._branch(group, self._choose(group, place))
            number, place = number + 1, i64(0)
        self._leave_mark(number, place)
        return CONSTANT, 0

    def _leave_mark(self, number: i64, place: i64) -> None:
        if number != self.marks[self.mark + _GROUP] or place != self.marks[self.mark + _PLACE]:
            self.mark += _MARK
            if self.mark == len(self.marks):
                self.marks = enlarged(self.marks, 0)
            marks, mark = self.marks, self.mark
            marks[mark + _GROUP] = number
            marks[mark + _PLACE] = place
            marks[mark + _LEVEL] = self.store.level
            marks[mark + _STAMP] = self.store.stamp

    def _choose(self, group: BranchGroup, first: i64) -> i64:
        xs = group.xs
        best = xs[first]
        if group.variable_choice == plan.IN_ORDER:
            return best
        least = self._rank(group, best)
        unbeatable: i64 = 2 if group.variable_choice == plan.FEWEST_VALUES else -1 << 62
        at = first + 1
        while at < len(xs) and least > unbeatable:
            if not self.store.is_fixed(xs[at]):
                rank = self._rank(group, xs[at])
                if rank < least:
                    best, least = xs[at], rank
            at += 1
        self.network.fuel -= at - first
        return best

    def _rank(self, group: BranchGroup, x: i64) -> i64:
        """The least is chosen."""
        store, choice = self.store, group.variable_choice
        if choice == plan.LOWEST_VALUE:
            return _meant(group, x, store.lo(x))
        if choice == plan.HIGHEST_VALUE:
            return -_meant(group, x, store.hi(x))
        if choice == plan.WIDEST_FIRST_GAP:
            low = store.lo(x)
            return _meant(group, x, low) - _meant(group, x, self._next_value(x, low))
        if choice == plan.MOST_CONSTRAINTS:
            return -self.degree[x]
        count = self.variables.size_of(store, x)
        if choice == plan.FEWEST_VALUES:
            return count
        if choice == plan.MOST_VALUES:
            return -count
        count = min(count, _MAX_SIZE) * _FINE
        if choice == plan.FEWEST_VALUES_A_FAILURE:
            return count // max(1, self.weight[x])
        return count - min(self.degree[x], _FINE - 1)

    def _has_no_holes(self, x: i64) -> bool:
        return self.variables.size_of(self.store, x) > self.store.hi(x) - self.store.lo(x)

    def _next_value(self, x: i64, value: i64) -> i64:
        """The least value of x above this one, which must be under its upper bound."""
        store = self.store
        if not store.is_wide(x):
            return store.base[x] + lowest(store.state[x] & ~below(value - store.base[x] + 1))
        if x in self.variables.pages:
            for page in self.variables.pages[x]:
                left = store.state[page] & below(PAGE_SIZE) & ~below(value - store.base[page] + 1)
                if left:
                    return store.base[page] + lowest(left)
        return value + 1

    def _branch(self, group: BranchGroup, x: i64) -> tuple[i64, i64]:
        choice, low, high = group.value_choice, self.store.lo(x), self.store.hi(x)
        if choice == plan.LEAST:
            return self._up_to(x, low)
        if choice == plan.GREATEST:
            return self._over(x, high - 1)
        if choice == plan.NOT_LEAST:
            return self._over(x, low)
        if choice == plan.NOT_GREATEST:
            return self._up_to(x, high - 1)
        if choice == plan.MEDIAN or choice == plan.RANDOM:
            count = self.variables.size_of(self.store, x)
            skipped = (count - 1) >> 1 if choice == plan.MEDIAN else self.brancher.draw(count)
            return self._exactly(x, self._value_after(x, skipped))
        if choice == plan.FIRST_INTERVAL:
            end = self._end_of_first_interval(group, x)
            if end < high:
                return self._up_to(x, end)
        ends = _meant(group, x, low) + _meant(group, x, high)
        under = self._last_up_to(group, x, ends >> 1)
        if choice == plan.MIDDLE:
            over = self._next_value(x, under)
            is_nearer = _meant(group, x, under) + _meant(group, x, over) < ends
            return self._exactly(x, over if is_nearer else under)
        return self._over(x, under) if choice == plan.UPPER_HALF else self._up_to(x, under)

    def _value_after(self, x: i64, skipped: i64) -> i64:
        value = self.store.lo(x)
        if self._has_no_holes(x):
            return value + skipped
        for _ in range(skipped):
            value = self._next_value(x, value)
        return value

    def _end_of_first_interval(self, group: BranchGroup, x: i64) -> i64:
        value, high = self.store.lo(x), self.store.hi(x)
        if x not in group.tables and self._has_no_holes(x):
            return high
        while value < high:
            if _meant(group, x, self._next_value(x, value)) > _meant(group, x, value) + 1:
                break
            value += 1
        return value

    def _last_up_to(self, group: BranchGroup, x: i64, limit: i64) -> i64:
        """The greatest value of x that means no more than the limit, which is within its bounds."""
        if x not in group.tables and self._has_no_holes(x):
            return limit
        value = self.store.lo(x)
        while _meant(group, x, self._next_value(x, value)) <= limit:
            value = self._next_value(x, value)
        return value

    def _up_to(self, x: i64, high: i64) -> tuple[i64, i64]:
        store = self.store
        return x, at_most(high) if store.is_wide(x) else below(high - store.base[x] + 1)

    def _over(self, x: i64, limit: i64) -> tuple[i64, i64]:
        store = self.store
        if store.is_wide(x):
            return x ^ 1, at_most(-limit - 1)
        return x, store.state[x] & ~below(limit - store.base[x] + 1)

    def _exactly(self, x: i64, value: i64) -> tuple[i64, i64]:
        store = self.store
        if store.is_wide(x):
            if x in self.variables.pages:
                pages = self.variables.pages[x]
                place = value - store.base[pages[0]]
                return pages[place // PAGE_SIZE], bit(place % PAGE_SIZE)
            self.aimed, self.aim = x, value
        return self.brancher.towards(x, value)


def _meant(group: BranchGroup, x: i64, value: i64) -> i64:
    """The unknown's value, where its variable has this one."""
    return group.tables[x][value] if group.tables and x in group.tables else value
