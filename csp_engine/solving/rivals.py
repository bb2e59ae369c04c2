"""Whether one solution's answers are the puzzle's, or only its own."""

from __future__ import annotations

from csp_engine.model.comparisons import match
from csp_engine.model.evaluator import UNDEFINED
from csp_engine.model.interpreter import DEEP_RECURSION
from csp_engine.model.logic import any_of, defined, negate
from csp_engine.model.puzzle import unnamed
from csp_engine.model.walking import operands_in, replaced
from csp_engine.solving.enumeration import Enumeration
from csp_engine.solving.knowledge import announced
from csp_engine.solving.limits import Limits
from csp_engine.solving.optimising import as_good_as
from csp_engine.solving.outcome import Satisfied
from csp_engine.solving.solutions import Assignment, SolutionData
from csp_engine.solving.solver import Solver


def rival_of(solution: Assignment, limits: Limits) -> SolutionData | None:
    """A solution that is as good and answers otherwise, if one is found within the limits."""
    with limits.until_reached(), DEEP_RECURSION:
        asked, changes = solution.asked, list[object]()
        for written in operands_in(asked.values):
            operand = replaced(written, asked.stand_ins)
            value = solution.evaluator.value(operand)
            is_same = (
                negate(defined([operand])) if value is UNDEFINED else match(operand, value, True)
            )
            changes.append(negate(is_same))
        puzzle = as_good_as(announced(solution.puzzle, limits), solution.by_number)
        puzzle.constraints.append(unnamed(any_of(changes)))
        solver = Solver(puzzle, limits)
        solver.restart()
        while isinstance(found := solver.next(limits).decided(), Satisfied):
            rival = Assignment(solution.puzzle, found.assignment)
            rival.asked = asked
            if rival.answers != solution.answers:
                return rival
            limits.check()
    return None


def next_rival(solution: SolutionData, search: Enumeration) -> SolutionData | None:
    """As `rival_of`, among the solutions that a search has yet to give."""
    while (rival := search.next()) is not None:
        if rival.answers != solution.answers:
            return rival
    return None
