"""Hall sets: some members that between them have only as many values as they are."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import WIDTH, lowest, single, zeros


@final
class Matching:
    """A value for each member, kept from one call to the next. Fill in `domains` first."""

    def __init__(self, members: i64) -> None:
        self.domains = zeros(members)
        self.own = zeros(members)  # each member's value, as a mask
        self.owner: vec[i64] = zeros(WIDTH)
        self.used: i64 = 0
        self.seen: i64 = 0

    def repair(self) -> i64:
        """Match everyone and return 0, or return values that too many members depend on."""
        for member in range(len(self.own)):
            if self.own[member] & ~self.domains[member]:
                self.used &= ~self.own[member]
                self.own[member] = 0
        for member in range(len(self.own)):
            self.seen = 0
            if not self.own[member] and not self._place(member):
                return self.seen
        return 0

    def _place(self, member: i64) -> bool:
        free = self.domains[member] & ~self.used
        value = free & -free
        self.used |= value
        while not value:
            rest = self.domains[member] & ~self.seen
            if not rest:
                return False
            self.seen |= rest & -rest
            if self._place(self.owner[lowest(rest)]):
                value = rest & -rest
        self.own[member] = value
        self.owner[lowest(value)] = member
        return True

    def useful_hall_set(self) -> i64:
        """The values of a Hall set that some member outside it still has; else 0."""
        domains = self.domains
        for member in range(len(domains)):
            if single(domains[member]):
                continue
            # Follow each value to its owner's domain. With no free value in reach, none can leave.
            values, followed = domains[member], self.own[member]
            while values != followed and values & ~self.used == 0:
                value = lowest(values & ~followed)
                followed |= 1 << value
                values |= domains[self.owner[value]]
            if values & ~self.used == 0:
                for other in range(len(domains)):
                    if domains[other] & values and self.own[other] & values == 0:
                        return values
        return 0
