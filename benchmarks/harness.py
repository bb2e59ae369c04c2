"""Times the engine and a peer on the same work in the same run."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from time import perf_counter
from typing import Any

LIMIT = 10.0  # seconds for a puzzle

_BATCH_SECONDS = 0.05
_ROUNDS = 9
_SECONDS_A_SIDE = 4.0


class SkippedError(Exception):
    """Something that a row needs is missing. The message says how to get it."""


def require(module: str, package: str) -> None:
    if find_spec(module) is None:
        raise SkippedError(f"`pip install {package}`")


@dataclass(frozen=True)
class Side:
    """`work` does the work once, and gives None if time runs out. `read` is not timed."""

    work: Callable[[], Any]
    read: Callable[[Any], object] = lambda result: result
    clock: Callable[[Any], float] | None = None  # for a peer that times itself


@dataclass(frozen=True)
class Row:
    """Every side must read as `answer`. The best peer counts."""

    answer: object
    ours: Side
    peers: dict[str, Side]
    target: float | None = None  # how many times faster we must be


@dataclass(frozen=True)
class Figure:
    seconds: float
    timed_out: bool


class _Sampler:
    """One side's timings. Its first run checks the answer."""

    def __init__(self, name: str, side: Side, answer: object) -> None:
        started = perf_counter()
        result = side.work()
        self.side = side
        self.spent = perf_counter() - started
        self.timed_out = result is None
        if not self.timed_out and (found := side.read(result)) != answer:
            raise SystemExit(f"{name} answered {found!r}, not {answer!r}")
        # A warm-up means nothing to a run of seconds, and is too dear to throw away.
        first = side.clock(result) if side.clock else self.spent
        self.samples = [first] if self.spent > 1 or self.timed_out else []

    def sample(self) -> None:
        if self.spent > _SECONDS_A_SIDE or self.timed_out:
            return
        work, runs, batch, started = self.side.work, 0, 1, perf_counter()
        while (elapsed := perf_counter() - started) < _BATCH_SECONDS or not runs:
            for _ in range(batch):
                result = work()
            runs += batch
            batch *= 2
        self.samples.append(self.side.clock(result) if self.side.clock else elapsed / runs)
        self.spent += elapsed

    def figure(self) -> Figure:
        return Figure(statistics.median(self.samples), self.timed_out)


def measure(row: Row) -> tuple[Figure, str, Figure]:
    """Our median, the best peer and its median. Sides take turns, so noise slows them alike."""
    ours = _Sampler("csp-engine", row.ours, row.answer)
    peers = {name: _Sampler(name, side, row.answer) for name, side in row.peers.items()}
    for _ in range(_ROUNDS):
        for sampler in (ours, *peers.values()):
            sampler.sample()
    best = min(peers, key=lambda name: (peers[name].timed_out, peers[name].figure().seconds))
    return ours.figure(), best, peers[best].figure()


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"
