"""A space with one state for each class, and the best estimate that is at hand."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.escalating.databases import LowerBound
from csp_engine.statespace.escalating.symmetry import Interchange
from csp_engine.statespace.formulas import ConstantFormula
from csp_engine.statespace.lookups import IN_RUNS, Lookup
from csp_engine.statespace.nodes import NONE
from csp_engine.statespace.packed import PackedSpace
from csp_engine.statespace.space import NO_ESTIMATE, Space, same_key


@final
class ReducedSpace(Space):
    def __init__(self, packed: PackedSpace, edges: Space, symmetries: list[Interchange]) -> None:
        super().__init__(packed.words, packed.scale)
        self.packed = packed
        self.edges = edges
        self.symmetries = vec[Interchange](symmetries)
        self.bound: LowerBound | None = None
        self.is_estimated = False
        self.goal = edges.goal
        self.is_reversible = edges.is_reversible
        self.start = packed.start[:]
        self._settle(self.start, 0)
        self.has_estimate = not isinstance(packed.heuristic, ConstantFormula)
        shares = {slot: [int(x) for x in packed.shares[slot]] for slot in range(len(packed.shares))}
        self.shares = Lookup(packed.layout, shares, IN_RUNS) if shares else None
        self.constant = i64(0) if packed.summed is None else packed.summed.constant

    def _settle(self, keys: vec[i64], at: i64) -> None:
        for number in range(len(self.symmetries)):
            self.symmetries[number].settle(keys, at)

    def _take_edges(self) -> None:
        edges = self.edges
        self.count, self.keys, self.costs = edges.count, edges.keys, edges.costs
        for at in range(self.count):
            self._settle(self.keys, at * self.words)

    def expand(self, keys: vec[i64], at: i64, estimate: i64) -> None:
        self.edges.expand(keys, at, NO_ESTIMATE)
        self._take_edges()
        self.is_estimated = estimate != NO_ESTIMATE

    def estimate_of(self, successor: i64) -> i64:
        """Only when asked, as many successors have been seen before."""
        return self.estimate(self.keys, successor * self.words) if self.is_estimated else i64(0)

    def expand_back(self, keys: vec[i64], at: i64) -> None:
        self.edges.expand_back(keys, at)
        self._take_edges()

    def is_goal(self, keys: vec[i64], at: i64) -> bool:
        return self.packed.is_goal(keys, at)

    def estimate(self, keys: vec[i64], at: i64) -> i64:
        bound = i64(0) if self.bound is None else self.bound.value(keys, at)
        if self.shares is not None:
            return max(bound, self.constant + self.shares.total(keys, at))
        return max(bound, self.packed.estimate(keys, at)) if self.has_estimate else bound

    def lifted(self, classes: list[vec[i64]]) -> list[vec[i64]]:
        """A path from the real start, through the same classes."""
        packed, words = self.packed, self.words
        keys = [packed.start] if classes else []
        for wanted in classes[1:]:
            packed.compiler.meter.step()
            packed.expand(keys[-1], 0, NO_ESTIMATE)
            best: i64 = NONE
            for at in range(packed.count):
                key = packed.keys[at * words : (at + 1) * words]
                self._settle(key, 0)
                is_cheaper = best == NONE or packed.costs[at] < packed.costs[best]
                if is_cheaper and same_key(key, 0, wanted, 0, words):
                    best = at
            assert best != NONE
            keys.append(packed.keys[best * words : (best + 1) * words])
        return keys
