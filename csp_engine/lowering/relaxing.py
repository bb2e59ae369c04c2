"""Bounds on a linear objective, and a first guess, from the rows that hold it back most."""

from __future__ import annotations

from math import gcd
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import highest, lowest, size
from csp_engine.kernel.literals import TRUE
from csp_engine.kernel.store import CONSTANT, MAX_MAGNITUDE, Store
from csp_engine.lowering.gates import Gates
from csp_engine.lowering.knapsack import KnapsackSolver
from csp_engine.propagators.arithmetic.cardinality import Cardinality
from csp_engine.propagators.arithmetic.linear import LinearLessEqual
from csp_engine.propagators.arithmetic.relaxation import Relaxation

_MAX_ROWS: Final = 4
_EFFORT: Final = 60_000_000  # states, for all rows together: a few tenths of a second
_LEAST_EFFORT: Final = 4096  # doubled for each item, as a few wide ones are quicker to search
_RATE_BITS: Final = 128  # enough to tell apart any two ratios of machine words


@final
class _Row:
    """The weighted sum is at most the limit."""

    def __init__(self, weights: dict[int, int], limit: int) -> None:
        self.weights = weights
        self.limit = limit

    def over(self, xs: list[int]) -> LinearLessEqual:
        return LinearLessEqual(
            vec[i64](xs), vec[i64]([self.weights.get(x, 0) for x in xs]), self.limit
        )

    def reach(self, store: Store) -> int:
        """No part of the sum, with or without the limit, is further from 0."""
        return abs(self.limit) + sum(
            [
                abs(weight) * max(1, -int(store.lo(x)), int(store.hi(x)))
                for x, weight in self.weights.items()
            ]
        )


def relax(gates: Gates, target: int, sign: int) -> None:
    """Help to minimise `sign * target`, if that is bounded by a sum."""
    rows = _rows(gates)
    goals = [row for row in rows if row.weights.get(target, 0) * sign < 0 and len(row.weights) > 2]
    if not goals:
        return
    goal = max(goals, key=lambda row: len(row.weights))
    knapsacks: list[_Knapsack] = []
    for row in rows:
        shared = len([x for x in row.weights if x in goal.weights])
        # Each run costs as much as the whole objective, which a short row cannot repay.
        if target not in row.weights and shared > 1 and 3 * shared >= len(goal.weights):
            knapsack = _Knapsack(gates, goal, row, target)
            if knapsack.binds():
                knapsacks.append(knapsack)
    if not knapsacks:
        return
    knapsacks = sorted(knapsacks, key=lambda knapsack: -knapsack.least_cost)[:_MAX_ROWS]
    for knapsack in knapsacks:
        gates.add(knapsack.relaxation(), TRUE)
        knapsack.solve(_EFFORT // len(knapsacks))
    tightest = max(knapsacks, key=lambda knapsack: knapsack.least_cost)
    _bound(gates.store, target, goal.weights[target], goal.limit - tightest.least_cost)
    for x in tightest.surest_first():
        gates.variables.guess(x, tightest.values[x])


def _bound(store: Store, x: int, weight: int, limit: int) -> None:
    """Impose `weight * x <= limit`, but leave a contradiction for the search to find."""
    if weight > 0:
        store.lower_hi(x, max(int(store.lo(x)), min(limit // weight, int(store.hi(x)))), 0)
    else:
        store.raise_lo(x, min(int(store.hi(x)), max(-(limit // -weight), int(store.lo(x)))), 0)


def _rows(gates: Gates) -> list[_Row]:
    """The linear constraints that always hold."""
    rows: list[_Row] = []
    for propagator in gates.network.propagators:
        if propagator.guard_cell != CONSTANT:
            continue
        if isinstance(propagator, LinearLessEqual):
            xs, weights = propagator.xs, propagator.weights
            rows.append(_Row({xs[at]: weights[at] for at in range(len(xs))}, propagator.limit))
        elif isinstance(propagator, Cardinality):
            rows += _count_rows(gates.store, propagator)
        gates.spend(propagator.effort)
    return rows


def _count_rows(store: Store, count: Cardinality) -> list[_Row]:
    """Both sides of a count, if its variables have no more than two neighbouring values each."""
    weights: dict[int, int] = {}
    offset = 0
    for at in range(len(count.cells)):
        x, mask = count.cells[at], count.masks[at]
        state = store.state[x]
        if state == 0 or highest(state) - lowest(state) > 1:
            return []
        at_low = 1 if state & -state & mask else 0
        step = int(size(state & mask)) - 2 * at_low if size(state) == 2 else 0
        weights[x] = weights.get(x, 0) + step
        offset += at_low - step * int(store.lo(x))
    least = len(count.cells) - int(count.max_false)
    negated = {x: -weight for x, weight in weights.items()}
    return [_Row(weights, int(count.max_true) - offset), _Row(negated, offset - least)]


@final
class _Knapsack:
    """The goal under one row. Variables start at their lightest; items buy steps from there."""

    def __init__(self, gates: Gates, goal: _Row, row: _Row, target: int) -> None:
        self.gates = gates
        self.goal = goal
        self.row = row
        self.values: dict[int, int] = {}
        self.room = row.limit
        self.start_cost = 0
        store = gates.store
        rates: list[tuple[int, int]] = []
        for x in goal.weights | row.weights:
            gates.spend(8)
            if x != target:
                cost, weight = goal.weights.get(x, 0), row.weights.get(x, 0)
                value = self.values[x] = int(store.lo(x) if (weight or cost) > 0 else store.hi(x))
                self.room -= weight * value
                self.start_cost += cost * value
                if cost * weight < 0 and self._span(x) > 0:
                    rates.append((-((abs(cost) << _RATE_BITS) // abs(weight)), x))
        self.items = [x for _, x in sorted(rates)]
        self.critical = CONSTANT  # the first item that does not fit whole
        self.least_cost = self.start_cost
        self._fill_greedily()

    def _span(self, x: int) -> int:
        return int(self.gates.store.hi(x)) - int(self.gates.store.lo(x))

    def _item(self, x: int) -> tuple[int, int]:
        """The profit and the weight of one step."""
        return abs(self.goal.weights[x]), abs(self.row.weights[x])

    def _fill_greedily(self) -> None:
        room = self.room
        for x in self.items:
            profit, weight = self._item(x)
            if weight * self._span(x) > room:
                self.least_cost -= profit * room // weight
                self.critical = x
                return
            room -= weight * self._span(x)
            self.least_cost -= profit * self._span(x)

    def binds(self) -> bool:
        return self.room >= 0 and self.critical != CONSTANT

    def relaxation(self) -> Relaxation:
        xs = list(self.goal.weights | self.row.weights)
        places = {x: at for at, x in enumerate(xs)}
        store = self.gates.store
        goal_reach, row_reach = self.goal.reach(store), self.row.reach(store)
        prices: list[int] = []
        for x in self.items:
            profit, weight = self._item(x)
            divisor = gcd(profit, weight)
            # Rounding the price keeps the blended sum within a word.
            divisor *= (weight * goal_reach + profit * row_reach) // divisor // MAX_MAGNITUDE + 1
            prices += [places[x], weight // divisor, profit // divisor]
        return Relaxation(self.goal.over(xs), self.row.over(xs), vec[i64](prices))

    def solve(self, effort: int) -> None:
        """Move the values to the best packing found. If that is proved, it is the least cost."""
        bundles: list[tuple[int, int]] = []  # of 1, 2, 4, ... steps, which make up any number
        for x in self.items:
            left, steps = min(self._span(x), self.room // self._item(x)[1]), 1
            while left:
                bundles.append((x, steps))
                left -= steps
                steps = min(2 * steps, left)
            self.gates.spend(8)
        profits = vec[i64]([self._item(x)[0] * steps for x, steps in bundles])
        weights = vec[i64]([self._item(x)[1] * steps for x, steps in bundles])
        packer = KnapsackSolver(self.gates, profits, weights, self.room)
        effort = min(effort, _LEAST_EFFORT << len(self.items))
        proved = packer.solve(effort)
        chosen = packer.chosen()
        cost = self.start_cost
        for at, (x, steps) in enumerate(bundles):
            if chosen[at]:
                self.values[x] += steps if self.row.weights[x] > 0 else -steps
                cost -= int(profits[at])
        if proved:
            self.least_cost = cost

    def surest_first(self) -> list[int]:
        """The variables by falling reduced cost."""
        profit, weight = self._item(self.critical)
        costs, weights = self.goal.weights, self.row.weights
        return sorted(
            self.values, key=lambda x: -abs(weight * costs.get(x, 0) + profit * weights.get(x, 0))
        )
