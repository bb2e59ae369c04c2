"""A deduction, and the shapes that its reason can have."""

from __future__ import annotations

from typing import Final, final

from csp_engine.kernel.store import CONSTANT

# The rungs.
ALONE: Final = 1
TOGETHER: Final = 2
SUPPOSING: Final = 3
CASES: Final = 4

# The patterns.
PLAIN: Final = 0
GIVEN: Final = 1
REMARK: Final = 2  # what is left after a clue about knowledge
CROSSING: Final = 3  # a value that is taken is crossed off in a house
LAST_VALUE: Final = 4
LAST_PLACE: Final = 5
NAKED_SET: Final = 6
HIDDEN_SET: Final = 7
LOCKED: Final = 8  # pointing, claiming and fish
CAGE: Final = 9
INNIES: Final = 10
OUTIES: Final = 11
BRANCH: Final = 12
WAY_ON: Final = 13
DEAD_END: Final = 14
SMALL_LOOP: Final = 15
CLOSED_LOOP: Final = 16
CUT_OFF: Final = 17
ENCLOSED: Final = 18  # a border would lie within a region
TOO_SMALL: Final = 19
TOO_LARGE: Final = 20
WRONG_SIZE: Final = 21  # too small for some values, and too large for the others
OF_A_REGION: Final = (TOO_SMALL, TOO_LARGE, WRONG_SIZE)

Facts = dict[int, int]  # for each cell, the values that it has lost or the bound that it reached


@final
class Deduction:
    """A contradiction is the fact that the cell `CONSTANT` has lost its one value."""

    def __init__(
        self, facts: Facts, pieces: list[int], premises: Facts, pattern: int = PLAIN
    ) -> None:
        self.facts = facts
        self.pieces = pieces
        self.premises = premises
        self.rung = ALONE
        self.size = 0  # how many unknowns, values or sums must be seen at once
        self.pattern = pattern
        # What the pattern is made of.
        self.cells: list[int] = []
        self.values: list[object] = []
        self.bases = 0  # how many of the first pieces lock a value into the others
        self.ways: list[list[int]] = []  # to make a sum
        # Its argument, if it takes more than one look.
        self.chain: list[Deduction] = []  # what follows on the way to the facts
        self.cases: list[Case] = []  # in which a fact is false

    @property
    def is_contradiction(self) -> bool:
        return CONSTANT in self.facts

    @property
    def is_simple(self) -> bool:
        return self.rung == ALONE and self.size <= 1


@final
class Case:
    """What is supposed, and what follows: to a contradiction, or to a choice among more cases.

    With neither, only a long search refutes it.
    """

    def __init__(self, supposed: Facts) -> None:
        self.supposed = supposed
        self.chain: list[Deduction] = []
        self.cases: list[Case] = []

    def count(self) -> int:
        return sum([case.count() for case in self.cases]) or 1

    def length(self) -> int:
        return 1 + len(self.chain) + sum([case.length() for case in self.cases])


def contradiction(pieces: list[int], premises: Facts) -> Deduction:
    return Deduction({CONSTANT: 1}, pieces, premises)


def include(facts: Facts, cell: int, payload: int) -> None:
    known = facts.get(cell, payload)
    facts[cell] = known | payload if payload > 0 else max(known, payload)


def include_all(facts: Facts, more: Facts) -> None:
    for cell, payload in more.items():
        include(facts, cell, payload)


def beyond(facts: Facts, cell: int, payload: int) -> int:
    """The part of a fact that these do not state, or 0."""
    if cell not in facts:
        return payload
    if payload > 0:
        return payload & ~facts[cell]
    return payload if payload > facts[cell] else 0


def bits_of(mask: int) -> list[int]:
    bits: list[int] = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def extend_new(items: list[int], more: list[int]) -> None:
    seen = set(items)
    items.extend([item for item in dict.fromkeys(more) if item not in seen])
