"""A warm start: many guessed values at once, where a decision for each would cost a pass each."""

from typing import Final, final

from mypy_extensions import i64

from csp_engine.kernel.network import OUT_OF_FUEL, STABLE, Network
from csp_engine.kernel.store import ASSUMED
from csp_engine.kernel.variables import Variables

# Once a guess is refused, so many of the least sure are left open, to make up for it.
_CORE: Final = 50


@final
class WarmStart:
    """Fixes at the root the guesses that propagation lets stand, in batches that halve on failure.

    That loses solutions, so the search must start afresh afterwards.
    """

    def __init__(self, network: Network, variables: Variables) -> None:
        self.network = network
        self.variables = variables
        self.done: i64 = 0
        self.end: i64 = len(variables.guessed)
        self.batch = self.end

    def advance(self) -> i64:
        """Ends as propagation does, and can be resumed as it can."""
        network, store = self.network, self.network.store
        while True:
            outcome = network.propagate()
            if outcome == OUT_OF_FUEL:
                return outcome
            if store.level:
                network.undo_to(0)
                self._conclude_trial(outcome == STABLE)
            elif outcome != STABLE or self.done >= self.end:
                return outcome
            else:
                store.open_level()
                self._assume_batch()

    def _conclude_trial(self, passed: bool) -> None:
        if passed:
            self._assume_batch()
            self.done += self.batch
            self.batch *= 2
            return
        count: i64 = len(self.variables.guessed)
        self.end = max(count - _CORE, count >> 1)
        if self.batch > 1:
            self.batch >>= 1
        else:
            self.done += 1

    def _assume_batch(self) -> None:
        store, guessed = self.network.store, self.variables.guessed
        store.cause = ASSUMED
        for at in range(self.done, min(self.done + self.batch, self.end)):
            x = guessed[at]
            value: i64 = self.variables.hints[x]
            # A guess that is no longer there gives way to the nearest value above it, or the top.
            store.raise_lo(x, min(value, store.hi(x)), 0)
            store.lower_hi(x, store.lo(x), 0)
