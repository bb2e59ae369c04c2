"""A puzzle's constraints, cut to the size that a person looks at."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.expressions import OCCUPANT, Expr
from csp_engine.model.puzzle import STRUCTURE, Constraint, Puzzle
from csp_engine.model.walking import conjuncts, operands_of_and, scope_of, subexpressions
from csp_engine.solving.limits import Limits
from csp_engine.solving.solver import Solver

# An `and` over more unknowns is many rules under one label, such as "all rows differ".
_MAX_WHOLE: Final = 12


@final
class Pieces:
    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.limits = limits
        self.bare = puzzle.under([])
        self.constraints: list[Constraint] = []
        self.owners: list[Constraint] = []  # the author's, for each piece
        self.scopes: list[list[int]] = []
        for owner in puzzle.constraints:
            limits.check()
            for condition in conjuncts(owner.condition, _if_large):
                self.constraints.append(Constraint(condition, owner.role, owner.label, owner.span))
                self.owners.append(owner)
                self.scopes.append(scope_of(condition))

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


def _if_large(condition: Expr) -> list[object]:
    operands = operands_of_and(condition)
    return operands if operands and len(scope_of(condition)) > _MAX_WHOLE else []
