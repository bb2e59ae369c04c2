"""The recursive scheme: park the top disks, move the rest without that peg, and fetch them back.

The methods differ only in how many disks they park. On three pegs, it must be all but one.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise

from csp_engine.hanoi.towers import Move, Towers

Split = Callable[[int, int], int]  # how many to park, given the disks and four or more pegs


def moves(towers: Towers, pegs: int, split: Split) -> Iterator[Move]:
    """Each move in turn, on the source, the target and the first `pegs - 2` spares."""
    spares = towers.spares[: pegs - 2]
    # The calls still to make, as Python's own stack is too shallow for a thousand disks.
    # Beside the three pegs that it names, a call may use the last `free` spares.
    calls = [(towers.disks, towers.source, towers.target, spares[0], pegs - 3)]
    while calls:
        disks, source, target, parking, free = calls.pop()
        if disks == 1:
            yield source, target
        elif disks:
            parked = split(disks, free + 3) if free else disks - 1
            calls += (
                (parked, parking, target, source, free),
                (disks - parked, source, target, spares[-free], free - 1),
                (parked, source, parking, target, free),
            )


def three_peg_length(disks: int) -> int:
    return (1 << disks) - 1


def halves_split(disks: int, pegs: int) -> int:
    return disks - 1 - disks // 2


def halves_length(disks: int) -> int:
    if not disks:
        return 0
    parked = halves_split(disks, 4)
    return 2 * halves_length(parked) + three_peg_length(disks - parked)


class FrameStewart:
    """The best splits, by dynamic programming.

    Parking a disk doubles its moves, so every disk moves a power of two times. `_reach[p][t]` is
    the most disks that p pegs can shift if each moves fewer than 2**t times: those that can be
    parked at half that price, and those that one peg fewer can shift. The table is far smaller
    than one of lengths by disks and pegs.
    """

    def __init__(self, disks: int, pegs: int) -> None:
        self._disks = disks
        self.pegs = min(pegs, max(3, disks + 1))  # more would stand idle
        reach = self._reach = {p: [0] for p in range(2, self.pegs + 1)}
        while reach[self.pegs][-1] < disks:
            reach[2].append(1)
            for p in range(3, self.pegs + 1):
                reach[p].append(reach[p][-1] + reach[p - 1][-1])

    def split(self, disks: int, pegs: int) -> int:
        """The fewest disks to park that give the least length."""
        reach = self._reach[pegs]
        t = bisect_left(reach, disks)
        return max(reach[t - 2], disks - self._reach[pegs - 1][t])

    def length(self) -> int:
        if self.pegs == 3:
            return three_peg_length(self._disks)
        bands = enumerate(pairwise(self._reach[self.pegs]))
        return sum((min(high, self._disks) - low) << t for t, (low, high) in bands)
