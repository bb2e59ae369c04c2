"""What the generators share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from grids import Cell, Params

Key = TypeVar("Key")
Value = TypeVar("Value")

_MOST_TRIALS = 81


@dataclass(frozen=True)
class Draft:
    """A request for a puzzle of one size."""

    size: int
    random: Random
    is_unique: Callable[[Params], bool]

    def shuffled(self, items: list[Key]) -> list[Key]:
        return self.random.sample(items, len(items))

    def table(self, values: Mapping[Cell, Value], blank: Value) -> list[list[Value]]:
        return [[values.get((r, c), blank) for c in range(self.size)] for r in range(self.size)]

    def picture(self, marks: Mapping[Cell, str], blank: str = ".") -> list[str]:
        return ["".join(row) for row in self.table(marks, blank)]

    def params(self, **fields: object) -> Params:
        return {"rows": self.size, "cols": self.size, **fields}

    def thinned(
        self,
        clues: Mapping[Key, Value],
        write: Callable[[Mapping[Key, Value]], Params],
        share: float = 1.0,
    ) -> Params | None:
        """Try dropping a share of the clues, a few at a time, while the puzzle stays unique."""
        if not self.is_unique(write(clues)):
            return None
        order = self.shuffled(list(clues))[: int(share * len(clues))]
        trials = min(len(order), _MOST_TRIALS)
        for trial in range(trials):
            dropped = order[trial::trials]
            fewer = {key: value for key, value in clues.items() if key not in dropped}
            if self.is_unique(write(fewer)):
                clues = fewer
        return write(clues)
