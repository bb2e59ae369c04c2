"""Every reason that propagators give on random descents, checked against all the solutions."""

from __future__ import annotations

import random

from csp_engine.kernel import store as trail
from csp_engine.kernel.bits import places_of
from csp_engine.kernel.branching import BY_DOMAIN
from csp_engine.kernel.network import FAILED
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.search import EXHAUSTED, Search
from csp_engine.kernel.store import at_most, is_false_in
from csp_engine.lowering.lower import Lowered
from csp_engine.model.deadline import Deadline
from csp_engine.model.puzzle import Puzzle

_PLENTY = 10**12
Fact = tuple[int, int]


def check_reasons(puzzle: Puzzle, seed: int = 0, descents: int = 12) -> int:
    """Assert that each reason was true in time and implies its fact. Returns how many were seen."""
    checker = ReasonChecker(Lowered(puzzle, Deadline()), random.Random(seed))
    for _ in range(descents):
        checker.descend()
    return checker.checked


class ReasonChecker:
    def __init__(self, lowered: Lowered, dice: random.Random) -> None:
        lowered.variables.has_hidden = False
        self.network = lowered.network
        self.store = lowered.network.store
        self.xs = [*lowered.variables.shown, *lowered.variables.others]
        self.search = Search(lowered.network, lowered.variables)
        self.dice = dice
        self.checked = 0
        self.solutions: list[list[int]] = []
        self.search.policy.patience = _PLENTY
        self._start()
        while self.search.advance() != EXHAUSTED:
            self.solutions.append(list(self.store.state))
        self.holders: dict[Fact, int] = {}

    def _start(self) -> None:
        self.network.fuel = _PLENTY
        self.search.start(BY_DOMAIN, 0)

    def descend(self) -> None:
        """Narrow at random until a failure or a solution, then question the whole trail."""
        self._start()
        self.store.is_learning = self.dice.random() < 0.7
        if not self.network.reset():
            return
        while self.network.propagate() != FAILED and self._narrow_some():
            pass
        for entry in range(0, self.store.top if self.store.level else 0, trail.ENTRY):
            if self.store.trail[entry + trail.CAUSE] != trail.ASSUMED:
                self._check_entry(entry)

    def _narrow_some(self) -> bool:
        store, dice = self.store, self.dice
        xs = [x for x in self.xs if not store.is_fixed(x)]
        for x in dice.sample(xs, min(len(xs), dice.choice([1, 1, 2, 3]))):
            if store.is_wide(x):
                cut = dice.randrange(store.lo(x), store.hi(x))
                literal = dice.choice([(x, at_most(cut)), (x ^ 1, at_most(-cut - 1))])
            else:
                places = places_of(store.state[x])
                kept = dice.sample(places, dice.randrange(1, len(places)))
                literal = (x, sum(1 << place for place in kept))
            self.search.decide(*literal, True)
        return bool(xs)

    def _check_entry(self, entry: int) -> None:
        why = Reason(self.store)
        cell, old = self.store.trail[entry + trail.CELL], self.store.trail[entry + trail.OLD]
        why.moment = entry + trail.ENTRY
        new = why.state(cell)
        if old < 0:
            parts = {new, self.dice.randint(old + 1, new)}
        else:
            parts = {old & ~new, 1 << self.dice.choice(places_of(old & ~new))}
        for needed in parts:
            why.top = 0
            self.network.explain(why, entry, needed)
            facts = [(why.facts[at], why.facts[at + 1]) for at in range(0, why.top, 2)]
            self._check_reason(why, facts, (cell, needed))

    def _check_reason(self, why: Reason, facts: list[Fact], conclusion: Fact) -> None:
        self.checked += 1
        cause = self.store.trail[why.moment + trail.CAUSE]
        name = type(self.network.propagators[cause >> 1]).__name__ if cause >= 0 else "a clause"
        meeting = (1 << len(self.solutions)) - 1
        for cell, payload in facts:
            if not is_false_in(why.state(cell), payload):
                raise AssertionError(f"{name} cited a fact that did not hold when it narrowed")
            meeting &= self._holders((cell, payload))
        if meeting & ~self._holders(conclusion):
            raise AssertionError(f"{name} gave a reason that would lose a solution")

    def _holders(self, fact: Fact) -> int:
        """The solutions in which a fact holds, as a bit set."""
        if fact not in self.holders:
            cell, payload = fact
            digits = "".join("01"[is_false_in(states[cell], payload)] for states in self.solutions)
            self.holders[fact] = int(digits or "0", 2)
        return self.holders[fact]
