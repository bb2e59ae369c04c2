"""Times the engine and a peer on the same work in the same run."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

Work = Callable[[], object]

_BATCH_SECONDS = 0.05
_ROUNDS = 9
_SECONDS_A_SIDE = 5.0


@dataclass(frozen=True)
class Row:
    """`ours` and each of `peers` do the work once and return its answer. The best peer counts."""

    work: str
    answer: object
    ours: Work
    peers: dict[str, Work]
    target: float | None = None  # how many times faster we must be


@dataclass(frozen=True)
class Figures:
    ours: float
    peer: str
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


class _Side:
    """One contender's timings. Its first run checks the answer and sizes the batches."""

    def __init__(self, name: str, work: Work, answer: object) -> None:
        started = perf_counter()
        found = work()
        first = perf_counter() - started
        if found != answer:
            raise SystemExit(f"{name} answered {found!r}, not {answer!r}")
        self.work = work
        self.spent = first
        # A warm-up means nothing to a run of seconds, and is too dear to throw away.
        self.samples = [first] if first > 1 else []

    def sample(self) -> None:
        if self.spent > _SECONDS_A_SIDE:
            return
        runs, batch, started = 0, 1, perf_counter()
        while (elapsed := perf_counter() - started) < _BATCH_SECONDS or not runs:
            for _ in range(batch):
                self.work()
            runs += batch
            batch *= 2
        self.samples.append(elapsed / runs)
        self.spent += elapsed


def measure(row: Row) -> Figures:
    """Median seconds a run. The sides take turns, so that a busy moment slows them alike."""
    ours = _Side("csp-engine", row.ours, row.answer)
    peers = {name: _Side(name, work, row.answer) for name, work in row.peers.items()}
    for _ in range(_ROUNDS):
        for side in (ours, *peers.values()):
            side.sample()
    theirs, peer = min((statistics.median(side.samples), name) for name, side in peers.items())
    return Figures(statistics.median(ours.samples), peer, theirs)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"
