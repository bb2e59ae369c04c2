"""The rows of a table as bit sets, which all the constraints with that table share."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, bit, zeros


@final
class RowSets:
    """Each column has some values, and a row names one of each by its place.

    The values are numbered column after column. For each, `supports` has the rows that name it.
    """

    def __init__(self, sizes: list[int], rows: vec[i64]) -> None:
        width: i64 = len(sizes)
        self.rows = rows
        self.count: i64 = len(rows) // width
        self.words: i64 = self.count // WIDTH + 1
        self.starts = zeros(width + 1)
        for column in range(width):
            self.starts[column + 1] = self.starts[column] + sizes[column]
        self.supports = zeros(self.starts[width] * self.words)
        for row in range(self.count):
            for column in range(width):
                value = self.starts[column] + rows[row * width + column]
                self.supports[value * self.words + row // WIDTH] |= bit(row % WIDTH)
