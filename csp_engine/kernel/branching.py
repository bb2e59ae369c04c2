"""Choosing the next decision."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import below, bit, highest, single, size, zeros
from csp_engine.kernel.network import Network
from csp_engine.kernel.store import (
    BOUND_SHIFT,
    CELL,
    CONSTANT,
    ENTRY,
    MAX_MAGNITUDE,
    at_most,
    opposite,
    opposite_cell,
    value_in,
)
from csp_engine.kernel.tournament import Tournament
from csp_engine.kernel.variables import ELSEWHERE, Variables
from csp_engine.kernel.vsids import Vsids

AUTO: Final = 0
BY_DOMAIN: Final = 1
BY_CLUE: Final = 2

# What a Boolean is tried as first. The last two are masks.
SAVED: Final = 0
FALSE_FIRST: Final = 1
TRUE_FIRST: Final = 2

_MAX_COMPARED: Final = 128  # among so few variables, ties are broken by blame
_ONE_FAILURE: Final = 1 << 24
_MAX_SCANNED: Final = 1000
_MANY_OPTIONS: Final = 32
_NO_PHASE: Final = -1 << 62
_MODULUS: Final = 2147483647


@final
class Brancher:
    """Each way of choosing gives an open literal, or the cell `CONSTANT` if nothing is open."""

    def __init__(self, network: Network, variables: Variables) -> None:
        self.network = network
        self.store = network.store
        self.variables = variables
        self.saved_phase: vec[i64] = zeros(len(self.store.state))  # the value to try first
        self.blame: vec[i64] = zeros(len(self.store.state))
        self.is_blaming = True
        self.is_weighed = False
        self.activity = Vsids(0)
        self.tournament: Tournament | None = None
        self.is_shuffling = False
        self.is_guided = False  # by a solution, whose values no later ones replace
        self.polarity: i64 = SAVED
        self.random: i64 = 1
        self.settled: i64 = 0  # so many of the shown variables, and then the others, are fixed

    def reset(self, seed: i64) -> None:
        """With a seed other than 0, values are tried in a random order."""
        self.random = seed % (_MODULUS - 1) + 1
        self.is_shuffling = seed != 0
        self.settled = 0
        self.is_blaming = True
        self.is_weighed = False
        self.is_guided = False
        self.polarity = SAVED
        self.tournament = None
        self.forget_phases()
        for x in range(len(self.blame)):
            self.blame[x] = 0
        for hinted, value in self.variables.hints.items():
            self.saved_phase[hinted] = value
        for _ in range(3):
            self.draw(1)

    def forget_phases(self) -> None:
        for x in range(len(self.saved_phase)):
            self.saved_phase[x] = _NO_PHASE

    def prefer(self, values: dict[int, int]) -> None:
        for x, value in values.items():
            self.saved_phase[x] = value
            self.polarity = SAVED

    def follow(self, solution: vec[i64]) -> None:
        """Solution-guided search (Demirović et al., 2018)."""
        self.is_guided = True
        for xs in (self.variables.shown, self.variables.others):
            for x in xs:
                self.saved_phase[x] = value_in(solution, self.store.base, x)

    def by_domain(self) -> tuple[i64, i64]:
        """The variable with the fewest values left, shown ones first."""
        if self.tournament is not None:
            return self._split(self.tournament.winner())
        x = self._narrowest(self.variables.shown, 0)
        if x == CONSTANT:
            x = self._narrowest(self.variables.others, len(self.variables.shown))
        return self._split(x)

    def _narrowest(self, xs: vec[i64], earlier: i64) -> i64:
        store = self.store
        state = store.state
        start = self.settled - earlier
        while start < len(xs) and store.is_fixed(xs[start]):
            start += 1
        self.settled = earlier + start
        if start < len(xs) and not self.is_weighed:
            self._weigh_pressure()
        best: i64 = CONSTANT
        fewest: i64 = 0
        is_short = len(xs) <= _MAX_COMPARED
        for at in range(start, len(xs)):
            x = xs[at]
            mask = state[x]
            if mask >= 0 and single(mask):
                continue
            count = size(mask) if mask >= 0 else self.variables.size_of(store, x)
            if count == fewest and is_short and self.blame[x] > self.blame[best]:
                best = x
            elif count > 1 and (count < fewest or best == CONSTANT):
                best, fewest = x, count
                if count == 2 and not is_short:
                    self._charge_scan(at - start)
                    return x
        self._charge_scan(max(0, len(xs) - start))
        return best

    def blame_level(self) -> None:
        """After a failure: the variables that its level narrowed will win ties."""
        store = self.store
        if self.is_blaming:
            for at in range(store.starts[store.level], store.top, ENTRY):
                self.blame[store.trail[at + CELL]] += _ONE_FAILURE

    def stop_blaming(self) -> None:
        """Failures say little where solutions abound: 10 queens takes a fifth fewer nodes."""
        self.is_blaming = False
        for x in range(len(self.blame)):
            self.blame[x] %= _ONE_FAILURE

    def _weigh_pressure(self) -> None:
        """Among variables with equal blame, the most constrained wins."""
        self.is_weighed = True
        if len(self.variables.shown) <= _MAX_COMPARED:
            for propagator in self.network.propagators:
                propagator.add_pressure(self.store, self.blame)

    def _charge_scan(self, length: i64) -> None:
        self.network.fuel -= length
        if length > _MAX_SCANNED:
            self.tournament = Tournament(self.store, self.variables)

    def before_undo(self, level: i64) -> None:
        if self.tournament is not None:
            self.tournament.before_undo(self.store.starts[level + 1])

    def is_exact_cover(self) -> bool:
        """Whether nearly all is choices among many, where to rule out one option settles little."""
        choices: i64 = 0
        options: i64 = 0
        rest: i64 = self.network.clauses.first_learned // 4
        for propagator in self.network.propagators:
            if propagator.is_choice():
                choices += 1
                options += propagator.effort
            else:
                rest += propagator.effort
        return options > _MANY_OPTIONS * choices and options > 10 * rest

    def by_clue(self) -> tuple[i64, i64]:
        """A way to meet the constraint that has the fewest left."""
        store, propagators = self.store, self.network.propagators
        fewest, cell, payload = self.network.clauses.fewest_ways(store)
        self.network.fuel -= self.network.clauses.first_learned
        for index in range(len(propagators)):
            propagator = propagators[index]
            ways = propagator.ways(store) if propagator.is_active(store) else i64(0)
            self.network.fuel -= propagator.effort
            if ways and (ways < fewest or not fewest):
                fewest = ways
                cell, payload = propagator.first_way(store)
                if ways == 1:
                    break
        if fewest:
            return cell, payload
        return self.by_domain()

    def start_scoring(self) -> None:
        self.activity = Vsids(len(self.store.state))
        self.offer_all()

    def offer_all(self) -> None:
        for x in self.variables.shown:
            self.activity.offer(x)
        for x in self.variables.others:
            self.activity.offer(x)

    def by_activity(self) -> tuple[i64, i64]:
        """The open variable with the highest VSIDS activity.

        Costs come last: to decide one early is to hunt for a solution of just that cost.
        """
        activity, costs = self.activity, self.variables.costs
        while activity.length:
            x = activity.heap[0]
            if not self.store.is_fixed(x) and x not in costs:
                if self.store.root[x] == 3:
                    return self._split(x) if self.polarity == SAVED else (x, self.polarity)
                if not (self.store.is_wide(x) or self.variables.are_mostly_helpers()):
                    return self._split(x)  # as in a permutation, where a whole value says most
                activity.demote_top()
                return self._split_as_in_conflict(x)
            activity.drop_top()
        for x in costs:
            if not self.store.is_fixed(x):
                self.saved_phase[x] = self.variables.hints.get(x, -MAX_MAGNITUDE)
                return self._split(x)
        return CONSTANT, 0

    def _split_as_in_conflict(self, x: i64) -> tuple[i64, i64]:
        """On the last fact about it that a conflict used, if that is open."""
        store, phase = self.store, self.saved_phase[x]
        cell, payload = self.activity.cells[x], self.activity.payloads[x]
        if phase == _NO_PHASE or store.is_true(cell, payload) or store.is_false(cell, payload):
            return self._split(x)
        if payload > 0:
            is_kept = payload & bit(phase - store.base[x]) != 0
        else:
            is_kept = (-phase if cell & 1 else phase) < payload + BOUND_SHIFT
        if is_kept:
            return cell, payload
        return opposite_cell(cell, payload), opposite(payload)

    def save_phases(self, level: i64) -> None:
        """Phase saving: before those levels are undone, keep their values to try first."""
        store = self.store
        for at in range(store.starts[level + 1], store.top, ENTRY):
            x = store.trail[at + CELL]
            state = store.state[x]
            if state < 0:
                x &= ~1
            if state and not self.is_guided and store.is_fixed(x):
                self.saved_phase[x] = store.lo(x)
            self.activity.offer(x)

    def towards(self, x: i64, value: i64) -> tuple[i64, i64]:
        """A decision on an open variable that keeps this value, which it must have."""
        store = self.store
        if not store.is_wide(x):
            return x, bit(value - store.base[x])
        if value < store.hi(x):
            return x, at_most(value)
        return x ^ 1, at_most(-value)

    def _split(self, x: i64) -> tuple[i64, i64]:
        store = self.store
        if x == CONSTANT:
            return CONSTANT, 0
        if not store.is_wide(x):
            return x, self._pick(x, store.state[x], self.saved_phase[x])
        if x in self.variables.pages:
            return self._pick_from_pages(x)
        low, high, phase = store.lo(x), store.hi(x), self.saved_phase[x]
        if low <= phase <= high:
            return self.towards(x, phase)
        middle = low + ((high - low) >> 1)
        if phase > high or (phase == _NO_PHASE and self.is_shuffling and self.draw(2) == 1):
            return x ^ 1, at_most(-middle - 1)
        return x, at_most(middle)

    def _pick(self, x: i64, mask: i64, phase: i64) -> i64:
        """One value of the mask: the saved phase, else the nearest below it, else the lowest."""
        if phase != _NO_PHASE:
            nearer = mask & below(phase - self.store.base[x] + 1)
            if nearer:
                return bit(highest(nearer))
        elif self.is_shuffling:
            for _ in range(self.draw(size(mask))):
                mask &= mask - 1
        return mask & -mask

    def _pick_from_pages(self, x: i64) -> tuple[i64, i64]:
        """Starting from the middle leaves the most room on both sides."""
        store = self.store
        phase = self.saved_phase[x]
        if phase == _NO_PHASE:
            low, high = store.lo(x), store.hi(x)
            phase = low + (self.draw(high - low + 1) if self.is_shuffling else (high - low) >> 1)
        chosen: i64 = CONSTANT
        for page in self.variables.pages[x]:
            left = store.state[page] & ~ELSEWHERE
            if left and (chosen == CONSTANT or left & below(phase - store.base[page] + 1)):
                chosen = page
        return chosen, self._pick(chosen, store.state[chosen] & ~ELSEWHERE, phase)

    def draw(self, choices: i64) -> i64:
        # Lehmer's generator, whose products fit in a word, so that both builds draw alike.
        self.random = self.random * 48271 % _MODULUS
        return self.random % choices
