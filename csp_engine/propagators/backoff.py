"""Pruning that is costly and optional is tried less often while it finds nothing."""

from typing import final

from mypy_extensions import i64


@final
class Backoff:
    def __init__(self, longest: i64, step: i64 = 1) -> None:
        self.step = step
        self.longest = longest
        self.length: i64 = 0
        self.left: i64 = 0

    def reset(self) -> None:
        self.length = 0
        self.left = 0

    def is_over(self) -> bool:
        """Call at each chance to run."""
        self.left -= 1
        return self.left < 0

    def after(self, was_useful: bool) -> None:
        self.length = self.length >> 2 if was_useful else min(self.length + self.step, self.longest)
        self.left = self.length
