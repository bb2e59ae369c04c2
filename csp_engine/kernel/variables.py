"""What the search needs to know about variables beyond their domains."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import size, zeros
from csp_engine.kernel.plan import BranchGroup
from csp_engine.kernel.store import Store

# A page is a small variable that lets a wide one lose values: it has a bit for each of a run of
# the wide one's values, from its base, and one more for "somewhere else".
PAGE_SIZE: Final = 59
ELSEWHERE: Final = 1 << PAGE_SIZE


@final
class Variables:
    def __init__(self) -> None:
        self.shown = vec[i64]()  # solutions that agree on these count once
        self.others = vec[i64]()
        # Without hidden variables the others are functions of the shown ones.
        self.has_hidden = False
        self.pages: dict[int, vec[i64]] = {}  # for wide variables that have all theirs, in order
        self.hints: dict[int, int] = {}  # values to try first
        self.guessed = vec[i64]()  # their hints may well be an optimum; the surest come first
        self.costs = vec[i64]()  # the objective, and whatever is the objective in other units
        self.plan = vec[BranchGroup]()  # followed before any other way of branching
        self.is_plan_advice = False  # then it is followed only on some restarts
        self.orders = vec[i64]()  # triples: a Boolean, and two variables whose order it gives
        self.is_shown: vec[i64] = zeros(0)

    def add(self, x: i64, shown: bool) -> None:
        if shown:
            self.shown = append(self.shown, x)
        else:
            self.others = append(self.others, x)

    def show_only(self, xs: list[int]) -> None:
        """Have solutions that agree on these count once."""
        wanted, every = set(xs), [*self.shown, *self.others]
        self.shown = vec[i64]([x for x in every if x in wanted])
        self.others = vec[i64]([x for x in every if x not in wanted])
        self.has_hidden = True

    def are_mostly_helpers(self) -> bool:
        return len(self.others) > len(self.shown)

    def guess(self, x: i64, value: i64) -> None:
        self.guessed = append(self.guessed, x)
        self.hints[x] = value

    def size_of(self, store: Store, x: i64) -> i64:
        """How many values a variable has left."""
        if not store.is_wide(x):
            return size(store.state[x])
        count = store.hi(x) - store.lo(x) + 1
        if count > 1 and x in self.pages:
            count = 0
            for page in self.pages[x]:
                count += size(store.state[page] & ~ELSEWHERE)
        return count

    def seal(self, states: vec[i64]) -> None:
        self.is_shown = zeros(len(states))
        for x in self.shown:
            self.is_shown[x] = 1
            if states[x] < 0:
                self.is_shown[x ^ 1] = 1
                if x in self.pages:
                    for page in self.pages[x]:
                        self.is_shown[page] = 1
