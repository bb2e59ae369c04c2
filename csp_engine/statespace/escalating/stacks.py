"""Keys that wait to be expanded."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.meter import Meter

_KEYS_A_BLOCK: Final = 512


@final
class KeyStack:
    """In blocks, so that it is never copied, and gives its memory back as it empties."""

    def __init__(self, words: i64, meter: Meter) -> None:
        self.words = words
        self.meter = meter
        self.count: i64 = 0
        self.keys = vec[i64]()  # the top block
        self.top: i64 = 0
        self.below: list[vec[i64]] = []

    def push(self, keys: vec[i64], at: i64) -> None:
        if self.top == len(self.keys):
            self.meter.trade(0, 8 * _KEYS_A_BLOCK * self.words)
            self.below.append(self.keys)
            self.keys, self.top = vec[i64]([0] * (_KEYS_A_BLOCK * self.words)), 0
        for word in range(self.words):
            self.keys[self.top + word] = keys[at + word]
        self.top += self.words
        self.count += 1

    def pop(self) -> i64:
        """Where in `keys` the key lies, until the next push or pop."""
        if not self.top:
            self.meter.held -= 8 * len(self.keys)
            self.keys = self.below.pop()
            self.top = len(self.keys)
        self.top -= self.words
        self.count -= 1
        return self.top
