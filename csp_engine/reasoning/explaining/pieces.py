"""A puzzle's constraints, cut to the size that a person looks at."""

from __future__ import annotations

from typing import Final, final

from csp_engine.lowering.switchboard import Switchboard
from csp_engine.model.deadline import Deadline
from csp_engine.model.expressions import AND, OCCUPANT, Expr, Unknown
from csp_engine.model.puzzle import STRUCTURE, Constraint, Puzzle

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

    def taken_for_granted(self, extra: list[Constraint]) -> dict[int, int]:
        """For some unknowns, a piece that holds in part even when its switch is off.

        `category of item` is lowered on the footing that each row has one of the category.
        """
        parts = _within([each.condition for each in self.constraints + extra])
        entries = {scope_of(part.args[1])[0] for part in parts if part.op == OCCUPANT}
        granted: dict[int, int] = {}
        for piece, scope in enumerate(self.scopes):
            if self.owners[piece].role == STRUCTURE and not entries.isdisjoint(scope):
                granted.update(dict.fromkeys(scope, piece))
        return granted

    def board(self, extra: list[Constraint]) -> Switchboard:
        """A new network with a switch for each piece. All give an unknown the same cell."""
        return Switchboard(self.bare, self.constraints + extra, self.deadline)


def scope_of(operand: object) -> list[int]:
    """The numbers of the unknowns in an operand, in order."""
    return sorted([part.number for part in _within([operand]) if isinstance(part, Unknown)])


def _within(operands: list[object]) -> set[Expr]:
    seen: set[Expr] = set()
    waiting = operands.copy()
    while waiting:
        current = waiting.pop()
        if isinstance(current, Expr) and current not in seen:
            seen.add(current)
            waiting.extend(current.args)
    return seen
