"""IDA*: depth-first searches under a rising bound, in memory that grows only with the depth."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import grown
from csp_engine.statespace.space import MAX_COST, Space, hash_key, same_key, too_costly

_UNBOUNDED: Final = 1 << 61
_FILTER: Final = 1 << 14

# A frame is these words and then a key. It waits on the stack, and stays there while it is open.
_COST: Final = 0
_ESTIMATE: Final = 1
_PARENT: Final = 2
_BUCKET: Final = 3
_MARK: Final = 4  # the space's mark from before it was opened
_KEY: Final = 5
_WAITING: Final = -1
_NO_PARENT: Final = -1


@final
class Deepening:
    """No path repeats a state, so it ends on a finite graph even if there is no goal."""

    def __init__(self, space: Space, meter: Meter) -> None:
        self.space = space
        self.meter = meter
        self.size = _KEY + space.words
        self.stack = vec[i64]()
        self.top: i64 = 0
        self.on_path = vec[i64]([0] * _FILTER)  # how many open frames hash to each bucket
        self.bound: i64 = 0
        self.next_bound: i64 = 0

    def run(self) -> list[vec[i64]]:
        """The keys along a cheapest path; none if there is no path."""
        space = self.space
        estimate = space.estimate(space.start, 0)
        self.next_bound = estimate
        while self.next_bound != _UNBOUNDED:
            self.bound, self.next_bound = self.next_bound, _UNBOUNDED
            self._offer(space.start, 0, 0, estimate, _NO_PARENT)
            frame = self._search()
            keys: list[vec[i64]] = []
            while frame != _NO_PARENT:
                keys.append(self.stack[frame + _KEY : frame + self.size])
                frame = self.stack[frame + _PARENT]
            if keys:
                return keys[::-1]
        return []

    def _search(self) -> i64:
        space = self.space
        while self.top:
            stack = self.stack
            frame = self.top - self.size
            if stack[frame + _MARK] != _WAITING:
                space.release(stack[frame + _MARK])
                self.on_path[stack[frame + _BUCKET]] -= 1
                self.top = frame
                continue
            if space.is_goal(stack, frame + _KEY):
                return frame
            self.meter.expansion()
            stack[frame + _MARK] = space.mark()
            self.on_path[stack[frame + _BUCKET]] += 1
            cost = stack[frame + _COST]
            space.expand(stack, frame + _KEY, stack[frame + _ESTIMATE])
            for at in range(space.count - 1, -1, -1):
                further = cost + space.costs[at]
                self._offer(space.keys, at * space.words, further, space.estimate_of(at), frame)
        return _NO_PARENT

    def _offer(self, keys: vec[i64], at: i64, cost: i64, estimate: i64, parent: i64) -> None:
        if cost + estimate >= self.next_bound:
            return
        if cost > MAX_COST:
            raise too_costly()
        words = self.space.words
        bucket = hash_key(keys, at, words) & (_FILTER - 1)
        ancestor = parent if self.on_path[bucket] else i64(_NO_PARENT)
        while ancestor != _NO_PARENT:
            if same_key(self.stack, ancestor + _KEY, keys, at, words):
                return
            ancestor = self.stack[ancestor + _PARENT]
        if cost + estimate > self.bound:
            self.next_bound = cost + estimate
            return
        frame = self.top
        self.top += self.size
        if self.top > len(self.stack):
            self.stack = grown(self.stack, 2 * self.top, self.meter)
        stack = self.stack
        stack[frame + _COST] = cost
        stack[frame + _ESTIMATE] = estimate
        stack[frame + _PARENT] = parent
        stack[frame + _BUCKET] = bucket
        stack[frame + _MARK] = _WAITING
        for word in range(words):
            stack[frame + _KEY + word] = keys[at + word]
        self.meter.visited += 1
