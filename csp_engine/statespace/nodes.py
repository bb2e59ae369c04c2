"""The states that a search has met, in flat arrays."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from csp_engine.model.deadline import MemoryLimitError
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.space import Space, hash_key, same_key

NONE: Final = -1
_MAX_NODES: Final = 1 << 30
_REHASHED_PER_STEP: Final = 31


@final
class Nodes:
    """An open-addressed hash set of keys, with the best known way to each."""

    def __init__(self, space: Space, meter: Meter) -> None:
        self.space = space
        self.meter = meter
        self.words = space.words
        self.count: i64 = 0
        self.keys = vec[i64]()
        self.costs = vec[i64]()
        self.parents = vec[i32]()
        # An entry is 0, or node + 1 under the top of its hash, which spares most looks at keys.
        self.table = vec[i32]([0] * 64)

    def _place(self, keys: vec[i64], at: i64, hashed: i64) -> i64:
        table, words = self.table, self.words
        mask = len(table) - 1
        place = hashed & mask
        while True:
            entry = i64(table[place])
            if not entry or (
                entry ^ hashed <= mask
                and same_key(self.keys, ((entry & mask) - 1) * words, keys, at, words)
            ):
                return place
            place = (place + 1) & mask

    def _node_at(self, place: i64) -> i64:
        return (i64(self.table[place]) & (len(self.table) - 1)) - 1

    def find(self, keys: vec[i64], at: i64) -> i64:
        return self._node_at(self._place(keys, at, hash_key(keys, at, self.words)))

    def reach(self, keys: vec[i64], at: i64, parent: i64, cost: i64) -> i64:
        """The node of a key. The parent and the cost are kept only if it is new."""
        hashed = hash_key(keys, at, self.words)
        place = self._place(keys, at, hashed)
        if self.table[place]:
            return self._node_at(place)
        node = self.count
        if node == len(self.costs):
            self._grow()
        for word in range(self.words):
            self.keys[node * self.words + word] = keys[at + word]
        self.parents[node] = i32(parent)
        self.costs[node] = cost
        self.table[place] = i32(hashed & -len(self.table) | node + 1)
        self.count = node + 1
        self.meter.visited += 1
        if 10 * self.count > 7 * len(self.table):
            self._rehash()
        return node

    def improve(self, node: i64, parent: i64, cost: i64) -> None:
        self.parents[node] = i32(parent)
        self.costs[node] = cost

    def step(self) -> None:
        """Call before each expansion."""
        if self.meter.expansion():
            self.meter.check(self.space.bytes_held())

    def _grow(self) -> None:
        room = self.count + max(64, self.count >> 1)
        if room > _MAX_NODES:
            raise MemoryLimitError
        self.keys = grown(self.keys, room * self.words, self.meter)
        self.costs = grown(self.costs, room, self.meter)
        self.meter.trade(4 * self.count, 4 * room)
        parents = vec[i32]([0] * room)
        for node in range(self.count):
            parents[node] = self.parents[node]
        self.parents = parents

    def _rehash(self) -> None:
        length = 2 * len(self.table)
        self.meter.trade(2 * length, 4 * length)
        table = self.table = vec[i32]([0] * length)
        for node in range(self.count):
            hashed = hash_key(self.keys, node * self.words, self.words)
            place = hashed & (length - 1)
            while table[place]:
                place = (place + 1) & (length - 1)
            table[place] = i32(hashed & -length | node + 1)
            if node & _REHASHED_PER_STEP == 0:
                self.meter.step()

    def keys_back_from(self, node: i64) -> list[vec[i64]]:
        """The keys of a node and its ancestors."""
        keys: list[vec[i64]] = []
        while node != NONE:
            keys.append(self.keys[node * self.words : (node + 1) * self.words])
            node = i64(self.parents[node])
        return keys


def grown(words: vec[i64], length: i64, meter: Meter) -> vec[i64]:
    meter.trade(8 * len(words), 8 * length)
    copy = vec[i64]([0] * length)
    for at in range(len(words)):
        copy[at] = words[at]
    return copy
