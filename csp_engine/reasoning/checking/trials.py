"""Asking whether some of a list of constraints can be met, and counting the work."""

from __future__ import annotations

from collections.abc import Callable
from typing import final

from csp_engine.lowering.switchboard import Switchboard
from csp_engine.model.deadline import Deadline
from csp_engine.model.puzzle import STRUCTURE, Constraint, Label, Puzzle


@final
class Effort:
    """The work of one check. `pause` is called between questions, and may raise."""

    def __init__(self, deadline: Deadline, pause: Callable[[], None]) -> None:
        self.deadline = deadline
        self.pause = pause
        self.nodes = 0
        self.failures = 0


@final
class Trial:
    """The puzzle's unknowns under the `fixed` constraints, with no objective."""

    def __init__(
        self, puzzle: Puzzle, fixed: list[Constraint], optional: list[Constraint], effort: Effort
    ) -> None:
        bare = Puzzle()
        bare.unknowns = puzzle.unknowns
        bare.enums = puzzle.enums
        bare.constraints = fixed
        self.board = Switchboard(bare, optional, effort.deadline)
        self.effort = effort
        self.on: list[int] = []

    def start_afresh(self, effort: Effort) -> None:
        self.effort = effort
        self.board.start_afresh(effort.deadline)

    def can_meet(self, chosen: list[int]) -> bool:
        """Whether there is a solution with the optional constraints at these places."""
        board, effort = self.board, self.effort
        effort.pause()
        for place in self.on:
            board.turn(place, False)
        for place in chosen:
            board.turn(place, True)
        self.on = chosen
        nodes, failures = board.search.nodes, board.search.failures
        try:
            return board.has_solution([])
        finally:
            effort.nodes += int(board.search.nodes - nodes)
            effort.failures += int(board.search.failures - failures)

    def cannot_meet(self, chosen: list[int]) -> bool:
        return not self.can_meet(chosen)


def unnamed(condition: object) -> Constraint:
    """A constraint of our own, which is never shown."""
    return Constraint(condition, STRUCTURE, Label(""), None)


def with_role(puzzle: Puzzle, role: int) -> list[Constraint]:
    return [constraint for constraint in puzzle.constraints if constraint.role == role]


def apart_from(puzzle: Puzzle, tested: list[Constraint]) -> list[Constraint]:
    left_out = set(tested)
    return [constraint for constraint in puzzle.constraints if constraint not in left_out]
