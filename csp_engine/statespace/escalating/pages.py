"""Four bits for each state, in pages of states that differ only in the slots that change most."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from csp_engine.statespace.layout import Layout
from csp_engine.statespace.lookups import IN_RUNS, Lookup
from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import NONE, Nodes
from csp_engine.statespace.space import NO_ESTIMATE, Space

_MOST_IN_A_PAGE: Final = 1024
_BLOCK_BITS: Final = 18  # a block has so many bits' worth of states
_SAMPLED: Final = 4000
_BYTES_A_NODE: Final = 32


@final
class Sample:
    """The first states of a breadth-first search, and the slots by how seldom they changed."""

    def __init__(self, space: Space, layout: Layout, meter: Meter) -> None:
        nodes, words = Nodes(space, meter), space.words
        nodes.reach(space.start, 0, NONE, 0)
        changes = vec[i64]([0] * len(layout.sizes))
        node: i64 = 0
        while node < nodes.count < _SAMPLED:
            meter.step()
            space.expand(nodes.keys, node * words, NO_ESTIMATE)
            for at in range(0, space.count * words, words):
                nodes.reach(space.keys, at, node, 0)
                for slot in range(len(changes)):
                    if layout.code(space.keys, at, slot) != layout.code(
                        nodes.keys, node * words, slot
                    ):
                        changes[slot] += 1
            node += 1
        ranked = sorted([(int(changes[slot]), -int(slot)) for slot in range(len(changes))])
        self.nodes = nodes
        self.slowest_first = [-each[1] for each in ranked]


@final
class Pages:
    """A page is made when one of its states is first looked at, and found through a hash table."""

    def __init__(self, space: Space, layout: Layout, sample: Sample, meter: Meter) -> None:
        self.meter = meter
        self.words = space.words
        self.directory = Nodes(space, meter)
        self.outer = vec[i64]([-1] * space.words)  # the bits that name a page
        shares: dict[int, list[int]] = {}
        size = 1
        for slot in sample.slowest_first[::-1]:
            codes = int(layout.sizes[slot])
            if size * codes > _MOST_IN_A_PAGE:
                break
            shares[slot] = [code * size for code in range(codes)]
            layout.toggle(self.outer, 0, slot, layout.masks[slot])
            size *= codes
        self.size: i64 = size
        self.offsets = Lookup(layout, shares, IN_RUNS)
        self.blocks = vec[vec[u8]]()
        self.name = vec[i64]([-1] * space.words)  # of the page last looked at
        self.first: i64 = 0  # its first state

    def are_dense(self, sample: Sample, layout: Layout) -> bool:
        """Whether the sample takes less room here than in a hash table, or every state fits."""
        for node in range(sample.nodes.count):
            self.place(sample.nodes.keys, node * self.words)
        states = 1
        for size in layout.sizes:
            states *= int(size)
        used = self.directory.count * (_BYTES_A_NODE + self.size // 2)
        return states <= self.meter.memory or 2 * used < sample.nodes.count * _BYTES_A_NODE

    def place(self, keys: vec[i64], at: i64) -> i64:
        name, outer = self.name, self.outer
        changed: i64 = 0
        for word in range(self.words):
            bits = keys[at + word] & outer[word]
            changed |= bits ^ name[word]
            name[word] = bits
        if changed:
            self._turn_page()
        return self.first + self.offsets.total(keys, at)

    def _turn_page(self) -> None:
        visited = self.meter.visited
        self.first = self.size * self.directory.reach(self.name, 0, NONE, 0)
        self.meter.visited = visited
        if self.first + self.size > len(self.blocks) << _BLOCK_BITS:
            self.meter.trade(0, 1 << _BLOCK_BITS - 1)
            self.blocks = append(self.blocks, vec[u8]([0] * (1 << _BLOCK_BITS - 1)))

    def mark_at(self, place: i64) -> i64:
        pair = self.blocks[place >> _BLOCK_BITS][(place & (1 << _BLOCK_BITS) - 1) >> 1]
        return i64(pair) >> 4 * (place & 1) & 15

    def mark(self, place: i64, mark: i64) -> None:
        """Only where there is none yet."""
        block = self.blocks[place >> _BLOCK_BITS]
        block[(place & (1 << _BLOCK_BITS) - 1) >> 1] |= u8(mark << 4 * (place & 1))
