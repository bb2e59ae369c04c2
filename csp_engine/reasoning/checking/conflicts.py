"""What stands in the way: of any solution, or of a proposed answer."""

from __future__ import annotations

from csp_engine.model.logic import defined
from csp_engine.model.puzzle import CLUE, RULE, STRUCTURE, Constraint, Puzzle
from csp_engine.reasoning.checking.trials import Effort, Trial, apart_from, unnamed, with_role
from csp_engine.reasoning.subsets import minimal_subset


def conflict(puzzle: Puzzle, tested: list[Constraint], effort: Effort) -> list[Constraint]:
    """A minimal set of the tested constraints that leaves no solution, else one of the rules.

    The puzzle must have no solution. The set is empty only if its objective is never defined.
    """
    always: list[Constraint] = []
    if puzzle.objective is not None:
        always.append(unnamed(defined([puzzle.objective.value])))
    untested = apart_from(puzzle, tested)
    found = _minimal(Trial(puzzle, untested + always, tested, effort), tested)
    if found:
        return found
    rules = [constraint for constraint in untested if constraint.role == RULE]
    return _minimal(Trial(puzzle, with_role(puzzle, STRUCTURE) + always, rules, effort), rules)


def broken_by(puzzle: Puzzle, facts: list[object], effort: Effort) -> tuple[list[Constraint], bool]:
    """The rules and clues that an answer breaks, and whether it breaks them only together."""
    fixed = [unnamed(fact) for fact in facts] + with_role(puzzle, STRUCTURE)
    tested = with_role(puzzle, RULE) + with_role(puzzle, CLUE)
    trial = Trial(puzzle, fixed, tested, effort)
    alone = _each_unmet(trial, list(range(len(tested))))
    if alone:
        return [tested[place] for place in alone], False
    if trial.can_meet(list(range(len(tested)))):
        return [], False
    return _minimal(trial, tested), True


def can_hold(puzzle: Puzzle, conditions: list[object], effort: Effort) -> bool:
    """Whether the conditions can be met along with all of the puzzle's constraints."""
    fixed = [unnamed(condition) for condition in conditions] + puzzle.constraints
    return Trial(puzzle, fixed, [], effort).can_meet([])


def _minimal(trial: Trial, optional: list[Constraint]) -> list[Constraint]:
    places = minimal_subset(list(range(len(optional))), trial.cannot_meet)
    return [optional[place] for place in places]


def _each_unmet(trial: Trial, places: list[int]) -> list[int]:
    """Those that cannot be met even alone. One solution clears a whole group."""
    if not places or trial.can_meet(places):
        return []
    if len(places) == 1:
        return places
    half = len(places) // 2
    return _each_unmet(trial, places[:half]) + _each_unmet(trial, places[half:])
