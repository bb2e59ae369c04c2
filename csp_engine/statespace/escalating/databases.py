"""Pattern databases: for each abstract state, its distance from a goal, in one byte."""

from __future__ import annotations

from math import gcd
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from csp_engine.statespace.escalating.patterns import Anatomy, Pattern
from csp_engine.statespace.escalating.stacks import KeyStack
from csp_engine.statespace.escalating.tabled import OperatorTable
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.lookups import IN_RUNS, Lookup
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.space import Space

_FAR: Final = 255  # or further, or out of reach
_MOST_UNITS_A_MOVE: Final = 16


@final
class Database:
    """An entry is `_FAR` less the distance, so that a new table is all zeros."""

    def __init__(self, pattern: Pattern, index: Lookup) -> None:
        self.is_summed = pattern.is_summed
        self.index = index
        self.entries = vec[u8]([0] * pattern.size)

    def distance(self, keys: vec[i64], at: i64) -> i64:
        return _FAR - i64(self.entries[self.index.total(keys, at)])


@final
class LowerBound:
    """The greatest of some sums of databases, whose distances are in `unit`s of cost."""

    def __init__(self, anatomy: Anatomy, families: list[list[Database]]) -> None:
        self.databases = vec[Database]([each for family in families for each in family])
        self.ends_sum = vec[bool](
            [each is family[-1] or not each.is_summed for family in families for each in family]
        )
        self.unit: i64 = _unit(anatomy)

    def value(self, keys: vec[i64], at: i64) -> i64:
        databases = self.databases
        bound: i64 = 0
        total: i64 = 0
        for number in range(len(databases)):
            total += databases[number].distance(keys, at)
            if self.ends_sum[number]:
                bound, total = max(bound, total), 0
        return bound * self.unit


def _unit(anatomy: Anatomy) -> int:
    """Costs are rounded down to this, so that a byte goes some way."""
    costs = [operator.cost for operator in anatomy.backward]
    return max(1, gcd(*costs), -(-max(costs) // _MOST_UNITS_A_MOVE))


def built(anatomy: Anatomy, pattern: Pattern, layout: Layout, meter: Meter) -> Database:
    """Its size stays on the meter."""
    meter.trade(0, pattern.size)
    held = meter.held
    builder = _Builder(anatomy, pattern, layout, meter)
    builder.add_goals(0, {})
    builder.run(OperatorTable(anatomy.operators(pattern, _unit(anatomy)), layout))
    meter.held = held
    return builder.database


@final
class _Builder:
    """Dijkstra's search backward from the goals, with a stack for each distance."""

    def __init__(self, anatomy: Anatomy, pattern: Pattern, layout: Layout, meter: Meter) -> None:
        self.anatomy = anatomy
        self.pattern = pattern
        self.layout = layout
        self.meter = meter
        self.database = Database(pattern, Lookup(layout, pattern.shares(anatomy.sizes), IN_RUNS))
        self.waiting = vec[KeyStack]([KeyStack(layout.words, meter) for _ in range(_FAR)])
        kept = {fact for part in pattern.parts for fact in part.digits}
        self.forgotten = {
            slot: code
            for slot, codes in enumerate(pattern.stand_ins(anatomy.sizes))
            for code in codes
            if (slot, code) not in kept
        }

    def add_goals(self, placed: int, taken: dict[int, int]) -> None:
        self.meter.step()
        if placed < len(self.pattern.parts):
            for placing in self.anatomy.placings(self.pattern.parts[placed], taken):
                self.add_goals(placed + 1, {**taken, **placing})
            return
        key = vec[i64]([0] * self.layout.words)
        for slot, code in {**self.forgotten, **taken}.items():
            self.layout.toggle(key, 0, slot, code)
        self._reach(key, 0, 0)

    def _reach(self, keys: vec[i64], at: i64, distance: i64) -> None:
        database = self.database
        index = database.index.total(keys, at)
        if distance < _FAR - i64(database.entries[index]):
            database.entries[index] = u8(_FAR - distance)
            self.waiting[distance].push(keys, at)

    def run(self, operators: OperatorTable) -> None:
        found = Space(self.layout.words, 1)
        for distance in range(len(self.waiting)):
            stack = self.waiting[distance]
            while stack.count:
                top = stack.pop()
                if self.database.distance(stack.keys, top) < distance:
                    continue
                self.meter.tabled += 1
                self.meter.step()
                operators.expand(found, stack.keys, top)
                for at in range(found.count):
                    self._reach(found.keys, at * found.words, distance + found.costs[at])
