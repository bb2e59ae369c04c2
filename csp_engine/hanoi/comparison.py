"""The methods side by side."""

from __future__ import annotations

from dataclasses import dataclass
from time import perf_counter
from typing import Final

from csp_engine.hanoi.methods import (
    MAX_STATES,
    METHODS,
    Plan,
    in_time,
    limit_reached,
    pegs_of,
    plan,
    seconds_left,
)
from csp_engine.hanoi.towers import Towers
from csp_engine.model.deadline import Deadline, OutOfTimeError
from csp_engine.solving.limits import LimitError

MAX_MOVES: Final = 2**22


@dataclass
class Trial:
    """How one method did on `pegs` pegs. What is not known is None, and `skipped` says why."""

    pegs: int
    length: int | None = None
    excess: int | None = None
    states: int | None = None
    seconds: float = 0.0
    legal: bool | None = None
    skipped: str | None = None


@dataclass(frozen=True)
class Comparison:
    """Each `excess` is over `best`, which is known to be the optimum only if `proved`."""

    disks: int
    pegs: int
    best: int
    proved: bool
    methods: dict[str, Trial]


def compare(
    towers: Towers,
    *,
    max_states: int = MAX_STATES,
    max_moves: int = MAX_MOVES,
    timeout: float | None = None,
    memory: int | None = None,
) -> Comparison:
    """Run, time and replay each method that has pegs enough. It leaves any others unused.

    `timeout` is for all of them together. Lengths that need no search are known even after it.
    """
    deadline = Deadline(timeout)
    trials = {}
    for method in METHODS:
        pegs = pegs_of(method) or towers.pegs
        if pegs > towers.pegs:
            continue
        fitted = Towers(towers.disks, (towers.source, towers.target, *towers.spares[: pegs - 2]))
        started = perf_counter()
        try:
            left = seconds_left(deadline)
            found = plan(fitted, method, max_states=max_states, timeout=left, memory=memory)
            trials[method] = _replayed(towers, pegs, found, max_moves, deadline)
        except LimitError as error:
            trials[method] = Trial(pegs, skipped=f"skipped: {limit_reached(towers, error)}")
        trials[method].seconds = perf_counter() - started
    best = min(trial.length for trial in trials.values() if trial.length is not None)
    for trial in trials.values():
        trial.excess = None if trial.length is None else trial.length - best
    # Frame-Stewart is a theorem on three and four pegs, and a conjecture beyond.
    proved = towers.pegs <= 4 or trials["search"].length is not None
    return Comparison(towers.disks, towers.pegs, best, proved, trials)


def _replayed(towers: Towers, pegs: int, found: Plan, max_moves: int, deadline: Deadline) -> Trial:
    trial = Trial(pegs, found.length, states=found.states)
    if found.length > max_moves:
        trial.skipped = f"not replayed: over {max_moves:,} moves"
        return trial
    try:
        trial.legal = towers.solved_by(in_time(found, deadline))
    except OutOfTimeError:
        trial.skipped = "not replayed: the time limit came first"
    return trial
