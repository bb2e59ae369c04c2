"""Neighbourhoods of a solution: some variables are freed, and the others are held near it."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.kernel.bits import below, bit, zeros
from csp_engine.kernel.branching import Brancher
from csp_engine.kernel.buckets import Buckets
from csp_engine.kernel.scopes import Scopes
from csp_engine.kernel.store import at_most, value_in

# Which variables are freed.
_AT_RANDOM: Final = 0
_IN_RUNS: Final = 1  # that were declared together
_BY_VALUE: Final = 2  # the same bin, or the same hours
_BY_CONSTRAINT: Final = 3
_BY_COST: Final = 4  # round a part of the objective that could be better
SELECTIONS: Final = 5

# How the others are held.
_EXACTLY: Final = 0
_NO_LATER: Final = 1
_IN_ORDER: Final = 2
HOLDS: Final = 3

_WIDEST_FOLLOWED: Final = 12  # of a wider constraint, only so many variables are followed


@final
class Neighbourhoods:
    def __init__(self, brancher: Brancher) -> None:
        self.brancher = brancher
        self.network = brancher.network
        self.store = store = brancher.store
        self.variables = variables = brancher.variables
        planned = [x for group in variables.plan for x in group.xs]
        self.xs = vec[i64]()
        self.is_decision = zeros(len(store.state))
        for xs in (planned, list(variables.shown)):
            for x in xs if len(self.xs) < 2 else []:
                if not (self.is_decision[x] or store.is_fixed(x) or x in variables.costs):
                    self.is_decision[x] = 1
                    self.xs = append(self.xs, x)
        self.has_times = any(store.hi(x) - store.lo(x) > 20 for x in self.xs)
        self.scopes: Scopes | None = None
        self.constraints = Buckets()
        self.round: i64 = 0
        self.reached = zeros(len(store.state))  # the round that last freed each variable
        self.queue = zeros(len(store.state))
        self.literals = zeros(4 * len(self.xs) + len(variables.orders))  # that hold the others
        self.length: i64 = 0

    def offers(self, kind: i64) -> bool:
        """A kind is a selection, plus `SELECTIONS` times a hold."""
        hold = kind // SELECTIONS
        if hold == _IN_ORDER:
            return len(self.variables.orders) > len(self.xs) > 1
        return len(self.xs) > 1 and (hold == _EXACTLY or self.has_times)

    def free(self, kind: i64, share: float, best: vec[i64]) -> None:
        xs, draw = self.xs, self.brancher
        count: i64 = max(2, int(share * float(len(xs))))
        selection = kind % SELECTIONS
        self.round += 1
        self.network.fuel -= 4 * len(xs)
        if selection == _BY_VALUE:
            self._free_by_value(count, best)
        elif selection >= _BY_CONSTRAINT:
            self._free_by_constraint(
                count, self._costly(best) if selection == _BY_COST else i64(-1)
            )
        else:
            runs = count if selection == _AT_RANDOM else 1 + draw.draw(3)
            for _ in range(runs):
                start = draw.draw(len(xs))
                for at in range(start, start + (count + runs - 1) // runs):
                    self.reached[xs[at % len(xs)]] = self.round

    def _free_by_value(self, count: i64, best: vec[i64]) -> None:
        xs, base, draw = self.xs, self.store.base, self.brancher
        one, other = value_in(best, base, self._any()), value_in(best, base, self._any())
        other = one if draw.draw(2) else other
        ranked: list[int] = []
        for at in range(len(xs)):
            value = value_in(best, base, xs[at])
            distance = min(abs(value - one), abs(value - other))
            ranked.append((int(distance) * 1024 + int(draw.draw(1024))) * len(xs) + int(at))
        self.network.fuel -= 20 * len(xs)
        for rank in sorted(ranked)[:count]:
            self.reached[xs[rank % len(xs)]] = self.round

    def _any(self) -> i64:
        return self.xs[self.brancher.draw(len(self.xs))]

    def _costly(self, best: vec[i64]) -> i64:
        """A part of the objective that is not at its best, or -1."""
        chosen: i64 = -1
        count: i64 = 0
        for x, value in self.variables.hints.items():
            if value_in(best, self.store.base, x) != value and not self.store.is_fixed(x):
                count += 1
                chosen = x if self.brancher.draw(count) == 0 else chosen
        self.network.fuel -= 4 * len(self.variables.hints)
        return chosen

    def _free_by_constraint(self, count: i64, first: i64) -> None:
        """Spread from one variable, going on each time from any that has been reached."""
        scopes = self.scopes
        if scopes is None:
            scopes = self.scopes = Scopes(self.network)
            self.constraints = scopes.by_variable()
        queue, reached, draw = self.queue, self.reached, self.brancher
        done: i64 = 0
        end: i64 = 0
        for _ in range(len(queue)):
            if done == end:
                x = self._any() if end or first < 0 else first
                if reached[x] == self.round:
                    continue
                queue[end], reached[x] = x, -self.round
                end += 1
            at = done + draw.draw(1 + (end - done >> 2))
            x, queue[at] = queue[at], queue[done]
            done += 1
            reached[x] = self.round
            count -= self.is_decision[x]
            if count <= 0:
                return
            for link in range(self.constraints.start[x], self.constraints.end[x]):
                end = self._follow(scopes.xs, self.constraints.words[link], end)

    def _follow(self, scopes: Buckets, constraint: i64, end: i64) -> i64:
        start = scopes.start[constraint]
        width = scopes.end[constraint] - start
        is_wide = width > _WIDEST_FOLLOWED
        for at in range(i64(2) if is_wide else width):
            x = scopes.words[start + (self.brancher.draw(width) if is_wide else at)]
            if abs(self.reached[x]) != self.round and not self.store.is_fixed(x):
                self.queue[end], self.reached[x] = x, -self.round
                end += 1
        self.network.fuel -= min(width, _WIDEST_FOLLOWED)
        return end

    def hold_the_rest(self, kind: i64, best: vec[i64]) -> None:
        """Fill in `literals`, in a random order."""
        store, hold, orders = self.store, kind // SELECTIONS, self.variables.orders
        self.length = 0
        for at in range(0, len(orders) if hold == _IN_ORDER else i64(0), 3):
            if self.reached[orders[at + 1]] != self.round != self.reached[orders[at + 2]]:
                self._hold(orders[at], best[orders[at]])
        for x in self.xs:
            value = value_in(best, store.base, x)
            is_time = store.hi(x) - store.lo(x) > 20
            if self.reached[x] == self.round or (hold == _IN_ORDER and is_time):
                continue
            if store.is_wide(x):
                self._hold(x, at_most(value))
                if hold == _EXACTLY:
                    self._hold(x ^ 1, at_most(-value))
            else:
                place = value - store.base[x]
                self._hold(x, below(place + 1) if hold == _NO_LATER and is_time else bit(place))
        self.network.fuel -= 2 * self.length

    def _hold(self, cell: i64, payload: i64) -> None:
        literals, end = self.literals, self.length
        at = 2 * self.brancher.draw((end >> 1) + 1)
        literals[end], literals[end + 1] = literals[at], literals[at + 1]
        literals[at], literals[at + 1] = cell, payload
        self.length = end + 2
