"""Times the engine and CP-SAT on the puzzles of a family."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

from families import Engine, flat, spread
from grids import Params
from harness import LIMIT

_PILOT_PUZZLES = 3


@dataclass(frozen=True)
class Timings:
    """One side's seconds and answers for each puzzle. A time-out is `LIMIT` and None."""

    seconds: list[float]
    answers: list[list[Any] | None]

    @property
    def time_outs(self) -> int:
        return self.answers.count(None)


@dataclass(frozen=True)
class Contest:
    ours: Timings
    theirs: Timings
    plan: str

    @property
    def ratio(self) -> float:
        return median(self.theirs.seconds) / median(self.ours.seconds)

    @property
    def ratio_of_totals(self) -> float:
        return sum(self.theirs.seconds) / sum(self.ours.seconds)


def contest(engine: Engine, model: str, puzzles: Sequence[Params], stock: bool) -> Contest:
    from cp_sat.pilot import best_plan

    plan = best_plan(model, spread(puzzles, _PILOT_PUZZLES), stock)
    ours = _timed(engine.solve, [engine.params(puzzle) for puzzle in puzzles])
    theirs = _timed(plan.solve, puzzles)
    for puzzle, a, b in zip(puzzles, ours.answers, theirs.answers, strict=True):
        if a is not None and b is not None and not agree([flat(array) for array in a], b):
            raise SystemExit(f"csp-engine and CP-SAT disagree on {puzzle.get('id', puzzle)}")
    return Contest(ours, theirs, plan.name)


def agree(ours: Sequence[object], theirs: Sequence[object]) -> bool:
    """Of several solutions, the sides need not find the same two."""
    return ours == theirs or len(ours) == len(theirs) == 2


def _timed(
    solve: Callable[[Params, float], list[Any] | None], puzzles: Sequence[Params]
) -> Timings:
    solve(puzzles[0], LIMIT / 10)  # a warm-up, for late imports
    gc.collect()
    timings = Timings([], [])
    for puzzle in puzzles:
        started = perf_counter()
        answers = solve(puzzle, LIMIT)
        spent = perf_counter() - started
        in_time = answers is not None and spent < LIMIT
        timings.seconds.append(spent if in_time else LIMIT)
        timings.answers.append(answers if in_time else None)
    return timings
