"""A list of values spells a word that an automaton accepts."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY, WIDTH, bit, lowest, zeros
from csp_engine.kernel.literals import FALSE, Lit, cells_of, masks_of
from csp_engine.kernel.propagator import STEADY, UNSUMMARISED, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import CONSTANT, Store
from csp_engine.propagators.extensional.automaton import Automaton

_NO_OPTION: Final = -1


@final
class Regular(Propagator):
    """Runs all states at once, as bit sets of `words` words: forward, and then back.

    Each place has options of which exactly one is true; option k enters `states[k]`.
    """

    def __init__(self, automaton: Automaton, options: list[list[Lit]], states: list[int]) -> None:
        super().__init__(STEADY)
        words = len(automaton.follow) // WIDTH + 1
        self.words: i64 = words
        self.length: i64 = len(options)
        literals: list[Lit] = []
        by_kind, entered = _split(states, words), vec[i64]()
        starts = vec[i64]([0])
        for place in options:
            for kind, literal in enumerate(place):
                if literal is not FALSE:
                    literals.append(literal)
                    for word in range(words):
                        entered = append(entered, by_kind[kind * words + word])
            starts = append(starts, len(literals))
        self.starts = starts
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.entered = entered
        # Nearly every arc goes to the next state or stays put; the others are jumps.
        onward = staying = 0
        jumps: list[int] = []
        jumpers = vec[i64]()
        for state, targets in enumerate(automaton.follow):
            onward |= targets >> 1 & 1 << state
            staying |= targets & 1 << state
            if targets & ~(3 << state):
                jumpers = append(jumpers, state)
                jumps.append(targets)
        self.onward = _split([onward], words)
        self.staying = _split([staying], words)
        self.jumping = zeros(words)
        self.jump_of = zeros(len(automaton.follow) if jumps else 0)  # where its targets start
        for jump in range(len(jumpers)):
            self.jumping[jumpers[jump] // WIDTH] |= bit(jumpers[jump] % WIDTH)
            self.jump_of[jumpers[jump]] = jump * self.words
        self.jumps = _split(jumps, words)
        self.final = _split([automaton.final], words)
        self.reached = zeros((len(options) + 1) * words)  # the states before each place
        self.live = zeros(words)  # the states after the place at hand that can still accept
        self.spare = zeros(words)
        self.is_allowed = zeros(len(literals))
        self.refutes = True
        self.idempotent = True
        previous = FALSE
        for place in options:
            for literal in place:
                if literal.cell != CONSTANT and (
                    literal is place[0] or literal.cell != previous.cell
                ):
                    self.watch(literal.cell, EVERY)
                previous = literal
        self.effort += len(options) * words * (4 + len(jumps))

    def step(self, reached: vec[i64], place: i64, word: i64) -> i64:
        """One word of the states that follow those before a place."""
        at = place * self.words
        states = reached[at + word]
        result = (states & self.onward[word]) << 1 & EVERY | states & self.staying[word]
        if word:
            result |= (reached[at + word - 1] & self.onward[word - 1]) >> WIDTH - 1
        for source in range(self.words if len(self.jumps) else i64(0)):
            rest = reached[at + source] & self.jumping[source]
            while rest:
                result |= self.jumps[self.jump_of[source * WIDTH + lowest(rest)] + word]
                rest &= rest - 1
        return result

    def read_options(self, store: Store, place: i64) -> None:
        for at in range(self.starts[place], self.starts[place + 1]):
            self.is_allowed[at] = store.state[self.cells[at]] & self.masks[at]

    def allowed(self, place: i64, word: i64) -> i64:
        states: i64 = 0
        for at in range(self.starts[place], self.starts[place + 1]):
            if self.is_allowed[at]:
                states |= self.entered[at * self.words + word]
        return states

    def _run_forward(self) -> bool:
        words = self.words
        self.reached[0] = 1
        for place in range(self.length):
            for word in range(words):
                states = self.step(self.reached, place, word) & self.allowed(place, word)
                self.reached[(place + 1) * words + word] = states
        accepted: i64 = 0
        for word in range(words):
            self.live[word] = self.final[word]
            accepted |= self.final[word] & self.reached[self.length * words + word]
        return accepted != 0

    def step_back(self, place: i64) -> None:
        live, spare, words = self.live, self.spare, self.words
        for word in range(words):
            spare[word] = live[word] & self.allowed(place, word)
        for word in range(words):
            ahead = spare[word] >> 1 | (
                (spare[word + 1] & 1) << WIDTH - 1 if word + 1 < words else i64(0)
            )
            live[word] = ahead & self.onward[word] | spare[word] & self.staying[word]
        jumps = self.jumps
        at: i64 = 0
        for source in range(words if len(jumps) else i64(0)):
            rest = self.jumping[source]
            while rest:
                met: i64 = 0
                for word in range(words):
                    met |= jumps[at + word] & spare[word]
                live[source] |= rest & -rest & -i64(met != 0)
                rest &= rest - 1
                at += words

    def propagate(self, store: Store) -> bool:
        words = self.words
        for at in range(len(self.cells)):
            self.is_allowed[at] = store.state[self.cells[at]] & self.masks[at]
        if not self._run_forward():
            return self.refute(store, _NO_OPTION)
        if not self.is_active(store):
            return True
        for place in range(self.length - 1, -1, -1):
            for at in range(self.starts[place], self.starts[place + 1]):
                support: i64 = 0
                for word in range(words):
                    through = self.reached[(place + 1) * words + word] & self.live[word]
                    support |= through & self.entered[at * words + word]
                if not support and not store.narrow(self.cells[at], ~self.masks[at], at):
                    return False
            self.step_back(place)
        return True

    def remainder(self, store: Store) -> i64:
        """The states that the fixed places lead to, if those all come first."""
        first = self.length
        for place in range(self.length):
            self.read_options(store, place)
            for at in range(self.starts[place], self.starts[place + 1]):
                if not store.is_fixed(self.cells[at]):
                    first = min(first, place)
        for at in range(self.starts[first], len(self.cells)):
            cell = self.cells[at]
            if store.is_fixed(cell) and store.state[cell] != store.root[cell]:
                return UNSUMMARISED
        self._run_forward()
        return self.reached[first] if self.words == 1 else UNSUMMARISED

    def explain_refutation(self, why: Reason, note: i64) -> None:
        """With the noted option forced, cite just the lost options that would let a word in."""
        words = self.words
        forced: i64 = -1
        for place in range(self.length):
            if self.starts[place] <= note < self.starts[place + 1]:
                forced = place
            for at in range(self.starts[place], self.starts[place + 1]):
                if place == forced:
                    self.is_allowed[at] = 1 if at == note else 0
                else:
                    self.is_allowed[at] = why.state(self.cells[at]) & self.masks[at]
        self._run_forward()
        for place in range(self.length - 1, -1, -1):
            for at in range(self.starts[place], self.starts[place + 1]):
                if place == forced or self.is_allowed[at]:
                    continue
                leak: i64 = 0
                for word in range(words):
                    through = self.step(self.reached, place, word) & self.live[word]
                    leak |= through & self.entered[at * words + word]
                if leak:
                    why.lost(self.cells[at], self.masks[at])
                else:
                    self.is_allowed[at] = why.store.root[self.cells[at]] & self.masks[at]
            self.step_back(place)


def _split(sets: list[int], words: int) -> vec[i64]:
    return vec[i64]([each >> (WIDTH * word) & EVERY for each in sets for word in range(words)])
