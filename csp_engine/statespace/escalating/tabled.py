"""Operators at work on keys, which they never unpack."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.escalating.operators import Operator
from csp_engine.statespace.layout import Layout
from csp_engine.statespace.lookups import IN_RUNS
from csp_engine.statespace.moves import MoveIndex, lowest_move
from csp_engine.statespace.packed import PackedSpace
from csp_engine.statespace.space import Space


@final
class OperatorTable:
    def __init__(self, operators: list[Operator], layout: Layout) -> None:
        self.words = layout.words
        self.index = MoveIndex([operator.allowed for operator in operators], layout, IN_RUNS)
        self.costs = vec[i64]([operator.cost for operator in operators])
        # For each word of each operator, the bits that it keeps and then those that it sets.
        masks: list[int] = []
        # A run for each operator of pairs: the field that is read, and where its table starts.
        # An entry is a new code, shifted into its place in the word that the pair also names.
        starts = [0]
        carries: list[int] = []
        entries: list[int] = []
        for operator in operators:
            first = len(masks)
            masks += [-1, 0] * int(layout.words)
            for slot in operator.writes:
                at, shift = first + 2 * int(layout.word_of[slot]), int(layout.shifts[slot])
                masks[at] &= ~(int(layout.masks[slot]) << shift)
                masks[at + 1] |= operator.constants.get(slot, 0) << shift
            for slot, (source, table) in operator.carried.items():
                word, mask = int(layout.word_of[source]), int(layout.masks[source])
                carries.append(word << 16 | mask << 6 | int(layout.shifts[source]))
                carries.append(len(entries) << 16 | int(layout.word_of[slot]))
                entries += [max(0, code) << int(layout.shifts[slot]) for code in table]
            starts.append(len(carries))
        self.masks = vec[i64](masks)
        self.starts = vec[i64](starts)
        self.carries = vec[i64](carries)
        self.entries = vec[i64](entries)

    def expand(self, into: Space, keys: vec[i64], at: i64) -> None:
        index = self.index
        into.count = 0
        for word in range(index.words):
            candidates = index.candidates(word, keys, at)
            while candidates:
                self._apply(lowest_move(word, candidates), into, keys, at)
                candidates &= candidates - 1

    def _apply(self, number: i64, into: Space, keys: vec[i64], at: i64) -> None:
        to = into.emit(number, self.costs[number], 0)
        made, masks, first = into.keys, self.masks, 2 * number * self.words
        for word in range(self.words):
            made[to + word] = (
                keys[at + word] & masks[first + 2 * word] | masks[first + 2 * word + 1]
            )
        for pair in range(self.starts[number], self.starts[number + 1], 2):
            field, target = self.carries[pair], self.carries[pair + 1]
            code = keys[at + (field >> 16)] >> (field & 63) & field >> 6 & 1023
            made[to + (target & 0xFFFF)] |= self.entries[(target >> 16) + code]


@final
class TabledSpace(Space):
    """A packed space with the same edges, found quicker, and without estimates or labels."""

    def __init__(
        self, packed: PackedSpace, forward: list[Operator], backward: list[Operator]
    ) -> None:
        super().__init__(packed.words, packed.scale)
        self.packed = packed
        self.start = packed.start
        self.goal = packed.only_goal if backward else packed.goal
        self.is_reversible = bool(backward) or packed.is_reversible
        self.forward = OperatorTable(forward, packed.layout)
        self.backward = OperatorTable(backward, packed.layout) if backward else None

    def expand(self, keys: vec[i64], at: i64, estimate: i64) -> None:
        self.forward.expand(self, keys, at)
        if self.packed.always is not None:
            self._keep_allowed()

    def expand_back(self, keys: vec[i64], at: i64) -> None:
        if self.backward is None:
            self.packed.expand_back(keys, at)
            self.count = 0
            for found in range(self.packed.count):
                self.emit_copy(0, 1, 0, self.packed.keys, found * self.words)
            return
        self.backward.expand(self, keys, at)
        if self.packed.always is not None:
            self._keep_allowed()

    def _keep_allowed(self) -> None:
        count, self.count = self.count, 0
        for at in range(count):
            if self.packed.allows(self.keys, at * self.words):
                self.emit_copy(self.moves[at], self.costs[at], 0, self.keys, at * self.words)

    def is_goal(self, keys: vec[i64], at: i64) -> bool:
        return self.packed.is_goal(keys, at)
