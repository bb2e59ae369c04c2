"""The domains at one moment of the trail, and variables and literals as forms."""

from __future__ import annotations

from itertools import count

from csp_engine.kernel.bits import EVERY, WIDTH, places_of, shifted, size
from csp_engine.kernel.reason import Reason
from csp_engine.kernel.store import BOUND_SHIFT, Store, is_false_in
from csp_engine.presolve.rows import NO_PREMISES, Affine, Column, Fact, Premises


class Domains:
    """What is settled at the moment becomes a constant, with the facts that settle it."""

    def __init__(self, store: Store, moment: int) -> None:
        self.store = store
        self.past = Reason(store)
        self.past.moment = moment
        self._aliases: dict[int, tuple[int, int, Premises]] = {}
        self._own = count(-1, -1)

    def new_integer(self) -> Affine:
        return Affine({(next(self._own), 0): 1})

    def holds(self, fact: Fact) -> bool:
        return is_false_in(self.past.state(fact[0]), fact[1])

    def resting_on(self, *facts: Fact) -> Premises:
        """Those of the facts that do not hold at the root."""
        root = self.store.root
        return frozenset([fact for fact in facts if not is_false_in(root[fact[0]], fact[1])])

    def side(self, x: int, way: int) -> Premises:
        """For the lower bound (way 1) or the upper (way -1), or all that a small one has lost."""
        if self.store.is_wide(x):
            cell = x if way > 0 else x ^ 1
            return self.resting_on((cell, self.past.state(cell)))
        return self.resting_on((x, EVERY & ~self.past.state(x)))

    def bounds(self, column: Column) -> tuple[int, int]:
        x, mask = column
        return (0, 1) if mask else (self.past.lo(x), self.past.hi(x))

    def root_bounds(self, column: Column) -> tuple[int, int]:
        x, mask = column
        return (0, 1) if mask else (self.past.root_lo(x), self.past.root_hi(x))

    def values(self, x: int) -> list[int]:
        return [self.store.base[x] + place for place in places_of(self.past.state(x))]

    def truth(self, column: Column) -> tuple[int, int] | None:
        """If it has two values: the mask of the greater, and the lesser."""
        x, mask = column
        if mask:
            return mask, 0
        if x < 0 or self.store.is_wide(x):
            return None
        root = self.store.root[x]
        return (root & root - 1, self.past.root_lo(x)) if root == 3 * (root & -root) else None

    def variable(self, x: int, offset: int = 0) -> Affine:
        low = self.past.lo(x)
        if low == self.past.hi(x):
            return Affine({}, low + offset, self.side(x, 1) | self.side(x, -1))
        return Affine({(x, 0): 1}, offset)

    def equate(self, x: int, y: int, shift: int, premises: Premises) -> None:
        """From now on read y's literals as x's. Bit b of y goes with bit b + shift of x."""
        x, x_shift, of_x = self._leader(x)
        y, y_shift, of_y = self._leader(y)
        if x != y and abs(shift + x_shift - y_shift) < WIDTH:
            self._aliases[y] = x, shift + x_shift - y_shift, premises | of_x | of_y

    def _leader(self, x: int) -> tuple[int, int, Premises]:
        shift, premises = 0, NO_PREMISES
        while x in self._aliases:
            x, step, more = self._aliases[x]
            shift, premises = shift + step, premises | more
        return x, shift, premises

    def resolved(self, x: int, mask: int) -> tuple[int, int, Premises]:
        """The same literal, on the variable that stands for all those equal to this one."""
        x, shift, premises = self._leader(x)
        return x, shifted(mask & EVERY, shift), premises

    def literal(self, x: int, mask: int) -> Affine:
        x, mask, premises = self.resolved(x, mask)
        state, root = self.past.state(x), self.store.root[x]
        if not state & mask:
            return Affine({}, 0, premises | self.resting_on((x, mask)))
        if not state & ~mask:
            return Affine({}, 1, premises | self.resting_on((x, EVERY & ~mask)))
        mask, rest = root & mask, root & ~mask
        if root == 3 * (root & -root):
            low = self.past.root_lo(x)
            sign, constant = (1, -low) if mask > rest else (-1, low + 1)
            return Affine({(x, 0): sign}, constant, premises)
        if (size(mask), rest) < (size(rest), mask):
            return Affine({(x, mask): 1}, 0, premises)
        return Affine({(x, rest): -1}, 1, premises)

    def excess(self, cell: int, payload: int) -> Affine:
        """A form that is at most 0 just where a bound literal holds."""
        form = Affine({}, 1 - (payload + BOUND_SHIFT))
        return form.add(self.variable(cell & ~1), -1 if cell & 1 else 1)
