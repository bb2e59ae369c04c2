"""Breadth-first search that keeps the keys of its frontier alone, and a mark for each other state.

A mark is the state's depth modulo 7, and which end reached it. Paths are found by walking the marks
back, so the moves must be reversible.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.escalating.pages import Pages
from csp_engine.statespace.escalating.stacks import KeyStack
from csp_engine.statespace.space import NO_ESTIMATE, Space, same_key

_DEPTHS: Final = 7
_BEHIND: Final = 8


@final
class _Side:
    def __init__(self, space: Space, pages: Pages, root: vec[i64], is_ahead: bool) -> None:
        self.space = space
        self.pages = pages
        self.root = root
        self.is_ahead = is_ahead
        self.depth: i64 = 0
        self.layer = KeyStack(space.words, pages.meter)
        self.spare = KeyStack(space.words, pages.meter)
        if len(root):
            self.layer.push(root, 0)
            pages.mark(pages.place(root, 0), self._mark(0))

    def _mark(self, depth: i64) -> i64:
        return 1 + depth % _DEPTHS + (i64(0) if self.is_ahead else i64(_BEHIND))

    def _expand(self, keys: vec[i64], at: i64, forward: bool) -> None:
        if forward:
            self.space.expand(keys, at, NO_ESTIMATE)
        else:
            self.space.expand_back(keys, at)

    def grow(self, until_goal: bool) -> vec[i64]:
        """Add a layer, or as much of it as leads to a goal or to the other side: give that key."""
        space, pages, meter, words = self.space, self.pages, self.pages.meter, self.space.words
        layer, fresh = self.layer, self.spare
        self.layer, self.spare = fresh, layer
        self.depth += 1
        mark = self._mark(self.depth)
        while layer.count:
            meter.step()
            parent = layer.pop()
            self._expand(layer.keys, parent, self.is_ahead)
            keys = space.keys
            for found in range(space.count):
                at = found * words
                place = pages.place(keys, at)
                known = pages.mark_at(place)
                if known and not (known ^ mark) & _BEHIND:
                    continue
                if known or (until_goal and space.is_goal(keys, at)):
                    return keys[at : at + words]
                pages.mark(place, mark)
                fresh.push(keys, at)
                meter.visited += 1
        return vec[i64]()

    def way_to_root(self, key: vec[i64]) -> list[vec[i64]]:
        """From a key at its depth. A mark may belong to a state 7 deeper, which is a dead end."""
        space, pages, words = self.space, self.pages, self.space.words
        way: list[vec[i64]] = []
        waiting = [(int(self.depth), key)]
        tried: set[tuple[int, int]] = set()
        while True:
            pages.meter.step()
            depth, key = waiting.pop()
            del way[self.depth - depth :]
            way.append(key)
            if not depth:
                if same_key(key, 0, self.root, 0, words):
                    return way
                continue
            self._expand(key, 0, not self.is_ahead)
            for found in range(space.count):
                place = pages.place(space.keys, found * words)
                if pages.mark_at(place) == self._mark(depth - 1) and (place, depth) not in tried:
                    tried.add((place, depth))
                    waiting.append((depth - 1, space.keys[found * words : (found + 1) * words]))


def by_layers(space: Space, pages: Pages, from_both_ends: bool) -> list[vec[i64]]:
    """The keys along a shortest path, where the start is no goal; none if there is no path."""
    ahead = _Side(space, pages, space.start, True)
    behind = _Side(space, pages, space.goal if from_both_ends else vec[i64](), False)
    while ahead.layer.count and (behind.layer.count or not from_both_ends):
        side = behind if from_both_ends and behind.layer.count < ahead.layer.count else ahead
        met = side.grow(not from_both_ends)
        if len(met):
            rest = behind.way_to_root(met)[1:] if from_both_ends else []
            return ahead.way_to_root(met)[::-1] + rest
    return []
