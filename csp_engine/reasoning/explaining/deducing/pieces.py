"""A puzzle's constraints, cut to the size that a person looks at."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.expressions import NOT, OCCUPANT, OR, Call, Expr
from csp_engine.model.logic import negate
from csp_engine.model.puzzle import CLUE, RULE, STRUCTURE, Constraint, Puzzle
from csp_engine.model.walking import (
    conjuncts,
    given_value,
    operands_of_and,
    scope_of,
    subexpressions,
)
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

# An `and` over more unknowns is many rules under one label, such as "all rows differ".
_MAX_WHOLE: Final = 12
# A piece over more unknowns, such as "the sea is connected", cannot be taken in at one look.
MAX_NEAR: Final = 20


@final
class Pieces:
    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.limits = limits
        self.bare = puzzle.under([])
        self.is_logic_grid = puzzle.entities is not None
        self.constraints: list[Constraint] = []
        self.owners: list[Constraint] = []  # the author's, for each piece
        self.scopes: list[list[int]] = []
        for owner in puzzle.constraints:
            limits.check()
            for condition in conjuncts(owner.condition, _parts):
                self.constraints.append(Constraint(condition, owner.role, owner.label, owner.span))
                self.owners.append(owner)
                self.scopes.append(scope_of(condition))

    def units(self) -> list[list[int]]:
        """Those that are looked at together: a rule's or a clue's on the same whole board."""
        units: dict[object, list[int]] = {}
        for piece, scope in enumerate(self.scopes):
            owner = self.owners[piece]
            source = owner.span if owner.role == RULE and owner.span is not None else owner
            key: object = (source, tuple(scope)) if len(scope) > MAX_NEAR else piece
            units.setdefault(key, []).append(piece)
        return list(units.values())

    def is_given(self, piece: int) -> bool:
        """Whether it is a whole clue, which only states one unknown's value."""
        owner = self.owners[piece]
        return owner.role == CLUE and given_value(owner.condition) is not None

    def taken_for_granted(self, extra: list[Constraint]) -> dict[int, int]:
        """For some unknowns, a piece that holds in part even when its selector is off.

        `category of item` is lowered on the footing that each row has one of the category.
        """
        parts = subexpressions([each.condition for each in self.constraints + extra])
        entries = {scope_of(part.args[1])[0] for part in parts if part.op == OCCUPANT}
        granted: dict[int, int] = {}
        for piece, scope in enumerate(self.scopes):
            if self.owners[piece].role == STRUCTURE and not entries.isdisjoint(scope):
                granted.update(dict.fromkeys(scope, piece))
        return granted

    def solver(self, extra: list[Constraint]) -> Solver:
        """A new network with a selector for each piece. All give an unknown the same cell."""
        solver = Solver(self.bare, self.limits, self.constraints + extra)
        solver.propagate_root(self.limits).decided()
        return solver


def _parts(condition: Expr) -> list[object]:
    operands = operands_of_and(condition)
    if any(isinstance(operand, Call) for operand in operands):
        return operands
    denied = condition.args[0] if condition.op == NOT else None
    if isinstance(denied, Expr) and denied.op == OR:
        operands = [negate(operand) for operand in denied.args]
    return operands if operands and len(scope_of(condition)) > _MAX_WHOLE else []
