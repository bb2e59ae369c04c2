"""What a picture is to show of the unknowns: nothing, a solution, or a stage between."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from csp_engine.model.expressions import Unknown

Candidates = Mapping[Unknown, Collection[object]]


class Pencilling:
    """An unknown without candidates is wholly open. `before` is as it was a step earlier."""

    def __init__(
        self,
        candidates: Candidates,
        changed: Collection[Unknown] = (),
        before: Candidates | None = None,
        in_progress: bool = False,
    ) -> None:
        self.candidates = candidates
        self.changed = set(changed)
        self.before = before
        self.in_progress = in_progress  # so what is ruled out is worth showing

    def value(self, unknown: Unknown) -> Any:
        """None while it is open."""
        left = self.candidates.get(unknown, ())
        return next(iter(left)) if _has_size(left, 1) else None

    def assignment(self, start: list[object]) -> list[object]:
        """The values by number: those of `start`, with the ones that have been found since."""
        values = start.copy()
        for unknown in self.candidates:
            if (value := self.value(unknown)) is not None:
                values[unknown.number] = value
        return values

    def narrowed(self, unknown: Unknown, most: int) -> list[Any]:
        """Its candidates in order, if some are ruled out and from 2 to `most` are left."""
        left = self.candidates.get(unknown, ())
        if not any(_has_size(left, size) for size in range(2, most + 1)):
            return []
        if _has_size(unknown.domain, len(left)):
            return []
        domain: Any = unknown.domain
        return sorted(left, key=domain.index)


def _has_size(values: Collection[object], size: int) -> bool:
    """A range may be too long for `len`."""
    return len(values[: size + 1] if isinstance(values, range) else values) == size
