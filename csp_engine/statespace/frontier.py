"""The nodes that wait to be expanded, least rank first."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import NONE, grown

_NODE_BITS: Final = 31
_BYTES_A_RANK: Final = 180
_RECENT: Final = 251


@final
class Frontier:
    """A stack of nodes for each rank. Ranks are few, so their heap is small and seldom touched."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.ranks: list[int] = []
        self.stacks: dict[int, int] = {}
        self.spare_stacks: list[int] = []
        self.tops = vec[i64]()
        # A small cache in front of `stacks`, whose integers are boxed.
        self.recent_ranks = vec[i64]([NONE] * _RECENT)
        self.recent_stacks = vec[i64]([0] * _RECENT)
        self.links = vec[i64]([0])  # a node, and above it the link under this one; 0 ends a stack
        self.used: i64 = 1
        self.free: i64 = 0
        self.rank: i64 = 0  # of the node last popped

    def _stack(self, rank: i64) -> i64:
        line = rank % _RECENT
        if self.recent_ranks[line] != rank:
            if rank not in self.stacks:
                if not self.spare_stacks:
                    self.meter.trade(0, _BYTES_A_RANK)
                    self.spare_stacks.append(len(self.tops))
                    self.tops = append(self.tops, 0)
                self.stacks[rank] = self.spare_stacks.pop()
                heappush(self.ranks, int(rank))
            self.recent_ranks[line] = rank
            self.recent_stacks[line] = self.stacks[rank]
        return self.recent_stacks[line]

    def push(self, rank: i64, node: i64) -> None:
        link = self.free
        if link:
            self.free = self.links[link]
        else:
            link = self.used
            self.used += 1
            if link == len(self.links):
                self.links = grown(self.links, link + max(64, link >> 1), self.meter)
        stack = self._stack(rank)
        self.links[link] = self.tops[stack] << _NODE_BITS | node
        self.tops[stack] = link

    def pop(self) -> i64:
        """The newest node of the least rank, or `NONE`."""
        while self.ranks:
            self.rank = self.ranks[0]
            stack = self._stack(self.rank)
            link = self.tops[stack]
            if link:
                packed = self.links[link]
                self.tops[stack] = packed >> _NODE_BITS
                self.links[link] = self.free
                self.free = link
                return packed & ((1 << _NODE_BITS) - 1)
            self.spare_stacks.append(self.stacks.pop(heappop(self.ranks)))
            self.recent_ranks[self.rank % _RECENT] = NONE
        return NONE
