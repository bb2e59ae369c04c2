"""VSIDS (Moskewicz et al., 2001): which variables took part in recent conflicts."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import zeros

_DECAY: Final = 0.95
_DEMOTION: Final = 0.5
_RESCALE_AT: Final = 1e100


@final
class Vsids:
    """An activity for each variable, and a heap with the highest on top."""

    def __init__(self, cells: i64) -> None:
        self.score = vec[float]([0.0] * cells)
        self.increment = 1.0
        self.heap: vec[i64] = zeros(cells)
        self.length: i64 = 0
        self.place = vec[i64]([-1] * cells)
        self.cells = zeros(cells)  # the last fact about each variable
        self.payloads = zeros(cells)

    def bump(self, cell: i64, payload: i64) -> None:
        x = cell if payload > 0 else cell & ~1
        self.cells[x], self.payloads[x] = cell, payload
        self.score[x] += self.increment
        if self.place[x] >= 0:
            self._rise(x, self.place[x])

    def decay(self) -> None:
        self.increment /= _DECAY
        if self.increment > _RESCALE_AT:
            for x in range(len(self.score)):
                self.score[x] /= _RESCALE_AT
            self.increment /= _RESCALE_AT

    def demote_top(self) -> None:
        """A decision spends only one of a variable's literals, and the others are less active."""
        x = self.heap[0]
        self.drop_top()
        self.score[x] *= _DEMOTION
        self.offer(x)

    def offer(self, x: i64) -> None:
        if self.place[x] < 0:
            self.length += 1
            self._rise(x, self.length - 1)

    def drop_top(self) -> None:
        heap, score = self.heap, self.score
        self.place[heap[0]] = -1
        self.length -= 1
        if self.length == 0:
            return
        x = heap[self.length]
        at: i64 = 0
        child: i64 = 1
        while child < self.length:
            if child + 1 < self.length and score[heap[child + 1]] > score[heap[child]]:
                child += 1
            if score[heap[child]] <= score[x]:
                break
            self._put(heap[child], at)
            at, child = child, 2 * child + 1
        self._put(x, at)

    def _rise(self, x: i64, at: i64) -> None:
        while at > 0 and self.score[self.heap[(at - 1) >> 1]] < self.score[x]:
            self._put(self.heap[(at - 1) >> 1], at)
            at = (at - 1) >> 1
        self._put(x, at)

    def _put(self, x: i64, at: i64) -> None:
        self.heap[at] = x
        self.place[x] = at
