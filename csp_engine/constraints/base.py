"""What a constraint type is, and what it may ask of the lowering."""

from __future__ import annotations

from fractions import Fraction
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from csp_engine.kernel.bits import EVERY
from csp_engine.kernel.propagator import Propagator
from csp_engine.kernel.store import CONSTANT, Store
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import whole
from csp_engine.model.expressions import Call, Relation


@final
class Lit:
    """True when a small variable takes one of the values in the mask."""

    def __init__(self, cell: i64, mask: i64) -> None:
        self.cell = cell
        self.mask = mask

    def negated(self) -> Lit:
        if self.cell == CONSTANT:
            return FALSE if self is TRUE else TRUE
        return Lit(self.cell, EVERY & ~self.mask)


TRUE: Final = Lit(CONSTANT, 1)
FALSE: Final = Lit(CONSTANT, EVERY - 1)


@final
class View:
    """A variable plus a constant. A constant is a view of the variable `CONSTANT`."""

    def __init__(self, x: i64, offset: i64) -> None:
        self.x = x
        self.offset = offset


@final
class Reader:
    """Turns a variable's values back into an operand's: by a table, or else as a fraction."""

    def __init__(self, top: View, bottom: View, table: dict[int, object] | None) -> None:
        self.x = top.x
        self.offset = top.offset
        self.bottom = bottom
        self.table = table

    def read(self, store: Store, value: int) -> object:
        """The operand where `x` has this value. The denominator must be fixed."""
        if self.table is not None:
            return self.table[value]
        bottom = int(store.lo(self.bottom.x) + self.bottom.offset)
        top = value + int(self.offset)
        return top if bottom == 1 else whole(Fraction(top, bottom))


class Builder:
    """The lowering, as a constraint type sees it. Undefined operands are its worry, not theirs."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.first_helper = len(store.state)  # the unknowns' variables are made before it is

    def literal(self, condition: object) -> Lit:
        raise NotImplementedError

    def equals(self, operand: object, constant: object) -> Lit:
        raise NotImplementedError

    def bounds(self, operand: object) -> tuple[int, int]:
        """Integers that enclose a number."""
        raise NotImplementedError

    def codes(self, values: list[object]) -> list[View] | None:
        """Views that are equal just where these operands are, unless a denominator is unknown."""
        raise NotImplementedError

    def integer(self, operand: object) -> View | None:
        """A view that equals a number, unless that may be a fraction."""
        raise NotImplementedError

    def reader(self, operand: object) -> Reader:
        raise NotImplementedError

    def pages(self, x: int) -> vec[i64]:
        """All the pages of a wide variable, in order; none if it is too wide for that."""
        raise NotImplementedError

    def new_literal(self) -> Lit:
        """A new Boolean, which the caller must make a function of what is already there."""
        raise NotImplementedError

    def any_of(self, literals: list[Lit]) -> Lit:
        raise NotImplementedError

    def clause(self, literals: list[Lit]) -> None:
        raise NotImplementedError

    def require(self, condition: object, guard: Lit) -> None:
        """If the guard holds, so must this Boolean operand."""
        raise NotImplementedError

    def add(self, propagator: Propagator, guard: Lit) -> None:
        raise NotImplementedError


class ConstraintType(Relation):
    """Give `build` and `holds`. With neither method below, `holds` itself is used to prune."""

    def post(self, builder: Builder, call: Call, guard: Lit) -> bool:
        """Enforce the call where the guard holds, or return False to leave it to the others."""
        return False

    def rewrite(self, call: Call, deadline: Deadline) -> object:
        """The same condition in simpler terms, or None. Also serves for the call's negation.

        One that takes long checks the deadline as it goes.
        """
        return None

    def expect(self, arguments: list[object], names: str) -> None:
        """Refuse a call that has not one argument for each of these comma-separated names."""
        count = names.count(",") + 1
        if len(arguments) != count:
            wanted = "1 argument" if count == 1 else f"{count} arguments"
            message = f"`{self.name}` takes {wanted}, not {len(arguments)}"
            raise PuzzleError(message, None, f"write `{self.name}({names})`")

    def call(self, operands: list[object], data: object) -> object:
        """A call of this type, folded if every operand is a constant."""
        made = Call(self, operands, data)
        return made if made.depth > 1 else self.holds(operands, data)


def cells_of(literals: list[Lit]) -> vec[i64]:
    return vec[i64]([literal.cell for literal in literals])


def masks_of(literals: list[Lit]) -> vec[i64]:
    return vec[i64]([literal.mask for literal in literals])
