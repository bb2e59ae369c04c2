"""Many growing lists of words in one array."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import enlarged, zeros


@final
class Buckets:
    """Bucket b is `words[start[b]:end[b]]`. A full one moves to the back with twice the room."""

    def __init__(self) -> None:
        self.words: vec[i64] = zeros(64)
        self.used: i64 = 0
        self.start: vec[i64] = zeros(0)
        self.end: vec[i64] = zeros(0)
        self.limit: vec[i64] = zeros(0)

    def clear(self, count: i64) -> None:
        """Have this many buckets, all empty."""
        if count != len(self.start):
            self.start, self.end, self.limit = zeros(count), zeros(count), zeros(count)
        elif self.used:
            for bucket in range(count):
                self.start[bucket] = 0
                self.end[bucket] = 0
                self.limit[bucket] = 0
        self.used = 0

    def claim(self, bucket: i64, count: i64) -> i64:
        """Lengthen a bucket by `count` words, and return where they are. May replace `words`."""
        if self.end[bucket] + count > self.limit[bucket]:
            self._move(bucket, count)
        at = self.end[bucket]
        self.end[bucket] = at + count
        return at

    def _move(self, bucket: i64, count: i64) -> None:
        start = self.start[bucket]
        length = self.end[bucket] - start
        room = max(2 * length, 4 * count)
        if self.used + room > len(self.words):
            self.words = enlarged(self.words, self.used + room)
        words = self.words
        for at in range(length):
            words[self.used + at] = words[start + at]
        self.start[bucket] = self.used
        self.end[bucket] = self.used + length
        self.used += room
        self.limit[bucket] = self.used
