"""Distinct small variables with a given sum, as in a kakuro run or a killer cage."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import highest, single, zeros
from csp_engine.kernel.propagator import ANY_CHANGE, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store

MAX_COMBINATIONS: Final = 40
_MAX_STEPS: Final = 4000


@final
class Combinations:
    """The sets of `count` places among `values` that add up to `total`, unless they are many."""

    def __init__(self, values: i64, count: i64, total: i64) -> None:
        self.sets = vec[i64]()
        self.steps: i64 = 0
        self._extend(0, values, count, total)

    def is_complete(self) -> bool:
        return len(self.sets) <= MAX_COMBINATIONS and self.steps <= _MAX_STEPS

    def _extend(self, chosen: i64, values: i64, count: i64, total: i64) -> None:
        self.steps += 1
        if count == 0:
            if total == 0:
                self.sets = append(self.sets, chosen)
            return
        pairs = count * (count - 1) >> 1
        while values and total >= pairs and self.is_complete():
            place = highest(values)
            if count * place - pairs < total:
                return
            values ^= 1 << place
            self._extend(chosen | 1 << place, values, count - 1, total - place)


@final
class AllDifferentSum(Propagator):
    """The variables share a base, and their values are exactly one of some sets.

    Each set is tried as a tiny permutation, with naked and hidden singles.
    """

    def __init__(self, xs: vec[i64], sets: vec[i64]) -> None:
        super().__init__(STEADY)
        self.xs = xs
        self.sets = sets
        self.domains = zeros(len(xs))
        self.trial = zeros(len(xs))
        self.supported = zeros(len(xs))
        for x in xs:
            self.watch(x, ANY_CHANGE)
        self.effort *= 1 + len(sets)
        self.idempotent = True

    def _fits(self, values: i64) -> bool:
        """Whether `domains` may be a permutation of these values. `trial` is what then remains."""
        domains, trial = self.domains, self.trial
        for at in range(len(domains)):
            left = domains[at] & values
            if not left:
                return False
            trial[at] = left
        again = True
        while again:
            taken: i64 = 0
            once: i64 = 0
            twice: i64 = 0
            for left in trial:
                if not single(left):
                    twice |= once & left
                    once |= left
                elif taken & left or not left:
                    return False
                else:
                    taken |= left
            if once | taken != values:
                return False
            lonely = once & ~twice & ~taken
            again = (once & taken) | lonely != 0
            for at in range(len(trial) if again else i64(0)):
                left = trial[at]
                if not single(left):
                    own = left & lonely
                    trial[at] = own & -own if own else left & ~taken
        return True

    def _gather_support(self) -> None:
        supported, trial = self.supported, self.trial
        for at in range(len(supported)):
            supported[at] = 0
        for values in self.sets:
            if self._fits(values):
                for at in range(len(supported)):
                    supported[at] |= trial[at]

    def propagate(self, store: Store) -> bool:
        xs = self.xs
        for at in range(len(xs)):
            self.domains[at] = store.state[xs[at]]
        self._gather_support()
        if not self.supported[0]:
            return self.refute(store, -1)
        for at in range(len(xs)):
            store.narrow(xs[at], self.supported[at], at)
        return True

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        """Give each variable in turn all its values back, and cite those that it may not have."""
        xs, domains = self.xs, self.domains
        for at in range(len(xs)):
            domains[at] = needed if at == note else why.state(xs[at])
        for at in range(len(xs)):
            had, all_values = domains[at], why.store.root[xs[at]]
            if at != note and had != all_values:
                domains[at] = all_values
                self._gather_support()
                barred = self.supported[at] & ~had
                domains[at] = all_values & ~barred
                why.lost(xs[at], barred)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self.explain(why, 0, 0, note)
