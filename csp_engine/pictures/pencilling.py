"""What a picture is to show of the unknowns: nothing, a solution, or a stage between."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from csp_engine.model.expressions import Unknown
from csp_engine.model.sayings import Phrasebook
from csp_engine.pictures.canvas import safe_text

Candidates = Mapping[Unknown, Collection[object]]


@dataclass
class Pencilling:
    """An unknown without candidates is wholly open, and one with a single candidate has it."""

    candidates: Candidates
    in_progress: bool = False  # so what is ruled out is worth showing
    changed: Candidates = field(default_factory=dict)  # with the values just ruled out
    before: Candidates = field(default_factory=dict)  # the candidates a step earlier
    pencilled: Candidates = field(default_factory=dict)  # fewer, but never taken as a value
    used: Collection[Unknown] = ()
    phrasebook: Phrasebook = field(default_factory=lambda: Phrasebook([]))

    def value(self, unknown: Unknown) -> Any:
        """None while it is open."""
        left = self.candidates.get(unknown, ())
        return next(iter(left)) if _size(left, 1) == 1 else None

    def assignment(self, start: list[object]) -> list[object]:
        """The values by number: those of `start`, with the ones that have been found since."""
        values = start.copy()
        for unknown in self.candidates:
            if (value := self.value(unknown)) is not None:
                values[unknown.number] = value
        return values

    def narrowed(self, unknown: Unknown) -> Collection[Any]:
        """The values that it has left, if it has lost some."""
        left = self.pencilled.get(unknown) or self.candidates.get(unknown, ())
        domain: Any = unknown.domain
        if isinstance(left, range):
            return () if left == domain else left
        return () if _size(domain, len(left)) == len(left) else sorted(left, key=domain.index)

    def name(self, unknown: Unknown, value: object) -> str:
        return safe_text(self.phrasebook.words(unknown, value) or value)

    def in_brief(self, unknown: Unknown, values: Collection[Any]) -> list[str]:
        """Their names, with each run of three or more numbers as its ends."""
        if isinstance(values, range):
            return [f"{values.start}\u2013{values.stop - 1}"] if values[1:] else [str(values.start)]
        runs: list[list[str]] = []
        last = None
        for value in values:
            name = self.name(unknown, value)
            if type(value) is int and name == str(value) and last == value - 1:
                runs[-1].append(name)
            else:
                runs.append([name])
            last = value if name == str(value) else None
        return [x for run in runs for x in ([f"{run[0]}\u2013{run[-1]}"] if run[2:] else run)]


def _size(values: Collection[object], most: int) -> int:
    """Or any number over `most`, as a range may be too long for `len`."""
    return len(values[: most + 1] if isinstance(values, range) else values)
