"""A puzzle's constraints, cut to the size that a person looks at."""

from __future__ import annotations

from typing import Final, final

from csp_engine.lowering.switchboard import Switchboard
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import AND, Expr, Unknown
from csp_engine.model.puzzle import Constraint, Puzzle

# An `and` over more unknowns is many rules under one label, such as "all rows differ".
_MAX_WHOLE: Final = 12


@final
class Pieces:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.deadline = deadline
        self.bare = Puzzle()
        self.bare.unknowns = puzzle.unknowns
        self.bare.enums = puzzle.enums
        self.constraints: list[Constraint] = []
        self.owners: list[Constraint] = []  # the author's, for each piece
        self.scopes: list[list[int]] = []
        for owner in puzzle.constraints:
            deadline.check()
            self._cut(owner)

    def _cut(self, owner: Constraint) -> None:
        waiting = [owner.condition]
        seen: set[Expr] = set()
        while waiting:
            condition = waiting.pop()
            if isinstance(condition, Expr):
                if condition in seen:
                    continue
                seen.add(condition)
            scope = scope_of(condition)
            if len(scope) > _MAX_WHOLE and isinstance(condition, Expr) and condition.op == AND:
                waiting.extend(condition.args[::-1])
            else:
                self.constraints.append(Constraint(condition, owner.role, owner.label, owner.span))
                self.owners.append(owner)
                self.scopes.append(scope)

    def board(self, extra: list[Constraint]) -> Switchboard:
        """A new network with a switch for each piece. All give an unknown the same cell."""
        return Switchboard(self.bare, self.constraints + extra, self.deadline)


def scope_of(operand: object) -> list[int]:
    """The numbers of the unknowns in an operand, in order."""
    numbers: list[int] = []
    seen: set[Expr] = set()
    waiting = [operand]
    while waiting:
        current = waiting.pop()
        if isinstance(current, Expr) and current not in seen:
            seen.add(current)
            waiting.extend(current.args)
            if isinstance(current, Unknown):
                numbers.append(current.number)
    return sorted(numbers)
