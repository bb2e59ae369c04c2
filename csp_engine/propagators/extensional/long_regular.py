"""A long word for an automaton, read again only as far as each change reaches."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CONSTANT, Store
from csp_engine.propagators.extensional.regular import Regular
from csp_engine.propagators.reversible import Reversible


@final
class LongRegular(Propagator):
    """It keeps, before each place, the states that some accepted word passes through."""

    def __init__(self, whole: Regular) -> None:
        super().__init__(whole.priority)
        self.whole = whole
        self.kept = Reversible(len(whole.reached))
        for place in range(whole.length):
            previous: i64 = CONSTANT
            for at in range(whole.starts[place], whole.starts[place + 1]):
                if whole.cells[at] != previous:
                    previous = whole.cells[at]
                    self.watch(previous, EVERY, place)
        self.effort = whole.effort

    def reset(self) -> None:
        self.kept.clear()

    def propagate(self, store: Store) -> bool:
        whole, kept = self.whole, self.kept
        kept.catch_up(store)
        if self.stale:
            for at in range(len(kept.words)):
                back = len(kept.words) - at
                last = whole.final[whole.words - back] if back <= whole.words else i64(EVERY)
                kept.put(store, at, last & (i64(at == 0) if at < whole.words else i64(EVERY)))
            for place in range(whole.length):
                self._forward(store, place)
            for place in range(whole.length - 1, -1, -1):
                self._backward(store, place)
            return self._prune(store, 0, whole.length)
        store.overtime -= self.effort
        for news in range(self.unread):
            first = last = self.inbox[news]
            while last < whole.length and self._forward(store, last):
                last += 1
            while first >= 0 and self._backward(store, first):
                first -= 1
            if not self._prune(store, max(first, 0), last):
                return False
            store.overtime += 20 * (1 + last - first)
        return True

    def _forward(self, store: Store, place: i64) -> bool:
        """Whether any state after the place was lost."""
        whole = self.whole
        whole.read_options(store, place)
        has_lost = False
        for word in range(whole.words):
            states = whole.step(self.kept.words, place, word) & whole.allowed(place, word)
            has_lost |= self._keep(store, (place + 1) * whole.words + word, states)
        return has_lost

    def _backward(self, store: Store, place: i64) -> bool:
        """Whether any state before the place was lost."""
        whole = self.whole
        whole.read_options(store, place)
        for word in range(whole.words):
            whole.live[word] = self.kept.words[(place + 1) * whole.words + word]
        whole.step_back(place)
        has_lost = False
        for word in range(whole.words):
            has_lost |= self._keep(store, place * whole.words + word, whole.live[word])
        return has_lost

    def _keep(self, store: Store, at: i64, states: i64) -> bool:
        before = self.kept.words[at]
        self.kept.put(store, at, before & states)
        return before & ~states != 0

    def _prune(self, store: Store, first: i64, end: i64) -> bool:
        whole, words, kept = self.whole, self.whole.words, self.kept.words
        for place in range(first, end):
            for at in range(whole.starts[place], whole.starts[place + 1]):
                support: i64 = 0
                for word in range(words):
                    support |= kept[(place + 1) * words + word] & whole.entered[at * words + word]
                if not support and not store.narrow(whole.cells[at], ~whole.masks[at], at):
                    return False
        return True

    def explain_refutation(self, why: Reason, note: i64) -> None:
        self.whole.explain_refutation(why, note)

    def remainder(self, store: Store) -> i64:
        return self.whole.remainder(store)
