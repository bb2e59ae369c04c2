"""What one job may spend, and the message that says it ran out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from csp_engine.model.deadline import TIME_LIMIT

# What a worker tells the page or the language server. Each has a function for each `kind`.
Message = dict[str, Any]
Tell = Callable[[Message], None]


@dataclass(frozen=True)
class Quota:
    seconds: float
    megabytes: int

    def reached(self, limit: str) -> Message:
        if limit == TIME_LIMIT:
            return stopped(f"the time limit of {self.seconds:g} s, which `--timeout` raises")
        return stopped(f"the memory limit of {self.megabytes:,} MB, which `--memory` raises")


def stopped(limit: str) -> Message:
    return {"kind": "limit", "text": f"Stopped at {limit}."}


def failed(text: str) -> Message:
    """An error with no place in the puzzle."""
    return {"kind": "error", "message": text}
