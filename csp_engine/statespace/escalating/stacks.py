"""Keys that wait to be expanded."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.statespace.meter import Meter
from csp_engine.statespace.nodes import grown


@final
class KeyStack:
    def __init__(self, words: i64, meter: Meter) -> None:
        self.words = words
        self.meter = meter
        self.keys = vec[i64]()
        self.top: i64 = 0  # in words

    def push(self, keys: vec[i64], at: i64) -> None:
        top = self.top
        self.top = top + self.words
        if self.top > len(self.keys):
            self.keys = grown(self.keys, self.top + max(64, top >> 1), self.meter)
        for word in range(self.words):
            self.keys[top + word] = keys[at + word]

    def pop(self) -> i64:
        """Where the key lies, until the next push."""
        self.top -= self.words
        return self.top

    def release(self) -> None:
        self.meter.held -= 8 * len(self.keys)
        self.keys = vec[i64]()
