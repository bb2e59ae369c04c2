"""What is known of remainders."""

from typing import final

from mypy_extensions import i64

from csp_engine.kernel.literals import Lit, cells_of, masks_of
from csp_engine.kernel.propagator import ANY_CHANGE, BOUNDS, QUICK, STEADY, Propagator
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import Store


@final
class Congruence(Propagator):
    """x % modulus = residue"""

    def __init__(self, x: i64, residue: i64, modulus: i64) -> None:
        super().__init__(QUICK)
        self.x = x
        self.residue = residue
        self.modulus = modulus
        self.watch(x, BOUNDS)

    def propagate(self, store: Store) -> bool:
        low, high = store.bounds(self.x)
        return store.raise_lo(
            self.x, low + (self.residue - low) % self.modulus, 0
        ) and store.lower_hi(self.x, high - (high - self.residue) % self.modulus, 1)

    def explain(self, why: Reason, cell: i64, needed: i64, note: i64) -> None:
        if note:
            why.at_most(self.x, why.hi(self.x))
        else:
            why.at_least(self.x, why.lo(self.x))


@final
class Parity(Propagator):
    """The number of true literals is odd, or even. A note is the literal that was narrowed."""

    def __init__(self, literals: list[Lit], is_odd: bool) -> None:
        super().__init__(STEADY)
        self.cells = cells_of(literals)
        self.masks = masks_of(literals)
        self.is_odd = is_odd
        for literal in literals:
            self.watch(literal.cell, ANY_CHANGE)

    def propagate(self, store: Store) -> bool:
        is_short = self.is_odd
        last: i64 = -1
        for at in range(len(self.cells)):
            if store.is_true(self.cells[at], self.masks[at]):
                is_short = not is_short
            elif not store.is_false(self.cells[at], self.masks[at]):
                if last >= 0:
                    return True
                last = at
        if last < 0:
            return not is_short or self.refute(store, last)
        mask = self.masks[last]
        return store.narrow(self.cells[last], mask if is_short else ~mask, last)

    def explain_refutation(self, why: Reason, note: i64) -> None:
        for at in range(len(self.cells)):
            if at != note:
                cell, mask = self.cells[at], self.masks[at]
                why.lost(cell, ~mask if why.state(cell) & mask else mask)
