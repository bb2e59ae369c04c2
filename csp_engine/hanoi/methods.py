"""The four ways to move the disks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from time import perf_counter
from typing import Final

from csp_engine.hanoi import recursion
from csp_engine.hanoi.towers import Move, Towers
from csp_engine.loading.files import PuzzleFile
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.resources import folder
from csp_engine.solving.limits import LimitError, Limits

METHODS: Final = ("recursive", "halves", "frame-stewart", "search")
DEFAULT_METHOD: Final = "frame-stewart"
MAX_STATES: Final = 4**12

_MOVES_BETWEEN_CHECKS: Final = 1024
_LABEL: Final = re.compile(r"(\d+) -> (\d+)")


@dataclass(frozen=True)
class Plan:
    """Iterate over it for the moves, as pairs of peg names. `states` is how many a search saw."""

    length: int
    _moves: Callable[[], Iterator[Move]] = field(repr=False)
    states: int | None = None

    def __iter__(self) -> Iterator[Move]:
        return self._moves()


def plan(
    towers: Towers,
    method: str = DEFAULT_METHOD,
    *,
    max_states: int = MAX_STATES,
    timeout: float | None = None,
    memory: int | None = None,
) -> Plan:
    """One method's moves. Only `search` heeds the limits, and raises `LimitError` at one."""
    if method not in METHODS:
        hint = f"the methods are {', '.join(METHODS)}"
        raise PuzzleError(f"there is no method `{method}`", None, hint)
    if (pegs := pegs_of(method)) not in (None, towers.pegs):
        hint = "`frame-stewart` and `search` take any number"
        raise PuzzleError(f"`{method}` works on {pegs} pegs, not {towers.pegs}", None, hint)
    if method == "search":
        return _search(towers, max_states, timeout, memory)
    if method == "halves":
        halving = partial(recursion.moves, towers, 4, recursion.halves_split)
        return Plan(recursion.halves_length(towers.disks), halving)
    # On three pegs there is no split to choose, so this is the plain recursion too.
    best = recursion.FrameStewart(towers.disks, towers.pegs)
    return Plan(best.length(), partial(recursion.moves, towers, best.pegs, best.split))


def in_time(found: Plan, deadline: Deadline) -> Iterator[Move]:
    """The moves, until the deadline raises."""
    for made, move in enumerate(found, 1):
        if made % _MOVES_BETWEEN_CHECKS == 0:
            deadline.check()
        yield move


def seconds_left(deadline: Deadline) -> float | None:
    """As a `timeout`, which must be above zero."""
    return None if deadline.ends == inf else max(deadline.ends - perf_counter(), 1e-9)


def pegs_of(method: str) -> int | None:
    """The number of pegs that a method is made for, or None if it takes any."""
    return {"recursive": 3, "halves": 4}.get(method)


def limit_reached(towers: Towers, error: LimitError) -> str:
    """Why a search gave no answer, in words."""
    if error.limit == "size":
        return f"too large, at {towers.pegs}^{towers.disks} states"
    return f"the {error.limit} limit came first"


def _search(towers: Towers, max_states: int, timeout: float | None, memory: int | None) -> Plan:
    if towers.disks > max_states.bit_length() or towers.pegs**towers.disks > max_states:
        raise LimitError("size")
    limits = Limits(timeout, memory)
    # By its path, as a bare name would prefer a file in the working folder.
    file = PuzzleFile.open(folder("puzzles") / "hanoi.csp")
    found = file.session({"disks": towers.disks, "pegs": towers.pegs}).routes(limits).take(1)
    if limits.reached is not None:
        raise LimitError(limits.reached)
    # The puzzle goes from its first peg to its last.
    names = (towers.source, *towers.spares, towers.target)
    numbers = _LABEL.findall("\n".join(found[0].moves))
    moves = [(names[int(start) - 1], names[int(end) - 1]) for start, end in numbers]
    return Plan(len(moves), moves.__iter__, limits.nodes)
