"""The task, and the rules by which any answer to it is checked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, islice, product
from numbers import Integral
from string import ascii_lowercase
from typing import Final

from csp_engine.model.errors import PuzzleError

Move = tuple[str, str]

MOST: Final = 1_000_000  # disks or pegs; a length then has up to 301,030 digits


class Towers:
    """A pile of disks to move. `pegs` is a number, for pegs a, b, c and so on, or their names.

    The pile goes from the first peg to the second, unless `source` and `target` name others.
    """

    def __init__(
        self,
        disks: int,
        pegs: int | Sequence[str] = 3,
        source: str | None = None,
        target: str | None = None,
    ) -> None:
        _check_number("disks", disks, 1)
        names = _names(pegs)
        source = names[0] if source is None else source
        target = names[1] if target is None else target
        for name in (source, target):
            if name not in names:
                shown = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
                raise PuzzleError(f"there is no peg `{name}`", None, f"the pegs are {shown}")
        if source == target:
            hint = "name two different pegs, one to move from and one to move to"
            raise PuzzleError(f"the disks would start and end on peg `{source}`", None, hint)
        self.disks = int(disks)
        self.pegs = len(names)
        self.names = tuple(names)
        self.source = source
        self.target = target
        self.spares = tuple(name for name in names if name not in (source, target))

    def solved_by(self, moves: Iterable[Move]) -> bool:
        """Whether every move is legal, and the last leaves all the disks on the target."""
        piles: dict[str, list[int]] = {name: [] for name in (self.target, *self.spares)}
        piles[self.source] = list(range(self.disks, 0, -1))
        for start, end in moves:
            lifted, below = piles.get(start), piles.get(end)
            if not lifted or below is None or (below and below[-1] <= lifted[-1]):
                return False
            below.append(lifted.pop())
        return len(piles[self.target]) == self.disks


def _check_number(what: str, number: object, least: int) -> None:
    if not isinstance(number, Integral) or not least <= int(number) <= MOST:
        raise PuzzleError(f"the number of {what} must be a whole number from {least} to {MOST:,}")


def _names(pegs: int | Sequence[str]) -> list[str]:
    _check_number("pegs", len(pegs) if isinstance(pegs, Sequence) else pegs, 3)
    if not isinstance(pegs, Sequence):
        words = (word for size in count(1) for word in product(ascii_lowercase, repeat=size))
        return ["".join(word) for word in islice(words, pegs)]
    for name, uses in Counter(pegs).items():
        if not name:
            raise PuzzleError("a peg's name is empty", None, "look for a stray comma")
        if uses > 1:
            raise PuzzleError(f"{uses} pegs are called `{name}`", None, "give each its own name")
    return list(pegs)
