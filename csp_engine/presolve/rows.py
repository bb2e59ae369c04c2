"""Linear rows over the kernel's variables, and what is concluded from them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

from csp_engine.kernel.propagator import Propagator
from csp_engine.model.deadline import Deadline

Fact = tuple[int, int]
Premises = frozenset[Fact]
# A variable and 0 is its value. With a mask, it is 1 where the value is in the mask, and else 0.
# A negative variable is an integer of our own, with no bounds.
Column = tuple[int, int]
Terms = dict[Column, int]
Goal = tuple[int, int]  # a variable, and 1 to bound it from below or -1 from above

NO_PREMISES: Final[Premises] = frozenset()

AT_MOST: Final = "<="
EQUAL: Final = "="
UNEQUAL: Final = "!="

_STEPS_A_CHECK: Final = 5_000


@dataclass(slots=True)
class Affine:
    """A sum and a constant, which equal something else where the premises hold."""

    terms: Terms = field(default_factory=dict)
    constant: int = 0
    premises: Premises = NO_PREMISES

    def add(self, other: Affine, weight: int) -> Affine:
        terms = self.terms
        for column, own in other.terms.items():
            if total := terms.get(column, 0) + weight * own:
                terms[column] = total
            else:
                terms.pop(column, None)
        self.constant += weight * other.constant
        if not other.premises <= self.premises:
            self.premises |= other.premises
        return self

    def add_all(self, others: Iterable[tuple[Affine, int]]) -> Affine:
        """As `add` for each, without making the premises anew each time."""
        premises = set(self.premises)
        for other, weight in others:
            self.add(Affine(other.terms, other.constant), weight)
            premises |= other.premises
        self.premises = frozenset(premises)
        return self


@dataclass(slots=True)
class LinearRow:
    """How a form compares with 0, where its premises hold and the guard, an open fact, does too."""

    form: Affine
    relation: str
    guard: Fact | None = None

    def conditions(self) -> Premises:
        premises = self.form.premises
        return premises if self.guard is None else premises | {self.guard}


@dataclass(slots=True)
class Finding:
    """Where the premises hold, so does the claim; without a claim they cannot all hold.

    Findings with one name and the same premises are the same.
    """

    premises: Premises
    claim: Propagator | None = None
    name: object = None


class Effort:
    """A count of steps that may still be taken. A rule that runs out of them concludes less."""

    def __init__(self, steps: int, deadline: Deadline) -> None:
        self.left = steps
        self.deadline = deadline
        self._check_at = steps

    def spend(self, steps: int) -> bool:
        self.left -= steps
        if self.left < self._check_at:
            self._check_at = self.left - _STEPS_A_CHECK
            self.deadline.check()
        return self.left > 0
