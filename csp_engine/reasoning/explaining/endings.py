"""What an explanation takes from the solutions: the best value, and the answers."""

from __future__ import annotations

from typing import Any

from csp_engine.model.comparisons import match
from csp_engine.model.evaluator import UNDEFINED
from csp_engine.model.labels import Label
from csp_engine.model.logic import all_of, defined, negate
from csp_engine.model.printing import show
from csp_engine.model.puzzle import RULE, Constraint, Puzzle, unnamed
from csp_engine.model.walking import operands_in, replaced
from csp_engine.reasoning.explaining.deducing.outlook import Outlook
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment


def first_solution(session: Session, limits: Limits) -> Assignment | None:
    """An optimal one, if there is an objective."""
    solutions = session.assignments(limits).take(1)
    limits.raise_if_reached()
    return next((each for each in solutions if isinstance(each, Assignment)), None)


def at_its_best(puzzle: Puzzle, solution: Assignment | None) -> Puzzle:
    """With a rule that states the best value, in place of the objective and the wishes."""
    scores, stated = puzzle.scores(), puzzle.objective
    condition, label = defined(scores), "the objective has a value"
    if solution is not None:
        condition = all_of([match(each, solution.evaluator.value(each), True) for each in scores])
        label = f"the best value is {show(solution.objective)}"
    span = puzzle.wishes[0].span if stated is None else stated.span
    fixed = puzzle.extended([Constraint(condition, RULE, Label(label), span)])
    fixed.objective, fixed.wishes = None, []
    return fixed


def shared_answers(puzzle: Puzzle, solution: Assignment, limits: Limits) -> list[Any]:
    """The answer to each `ask` if all the puzzle's solutions agree on it, and else None."""
    answers = solution.answers
    for at, value in enumerate(solution.asked.values):
        same = []
        for operand in operands_in(value):
            operand = replaced(operand, solution.asked.stand_ins)
            found = solution.evaluator.value(operand)
            same.append(
                negate(defined([operand])) if found is UNDEFINED else match(operand, found, True)
            )
        other = puzzle.under([*puzzle.constraints, unnamed(negate(all_of(same)))])
        if Outlook(other, limits).first(1):
            answers[at] = None
    return answers
