"""How hard a puzzle is: from the hardest rung that it needs, and how often."""

from __future__ import annotations

from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.puzzle import Puzzle
from csp_engine.reasoning.explaining.deducing.deductions import ALONE, CASES, SUPPOSING, Deduction
from csp_engine.reasoning.explaining.deducing.ladder import Ladder
from csp_engine.solving.limits import Limits

DIFFICULTIES: Final = ("easy", "medium", "hard", "expert")

# Needing a rung this often makes a puzzle as hard as needing the next one.
_OFTEN: Final = 8
_CASES_EFFORT: Final = 60.0
_SIMPLE_EFFORT: Final = 0.01
_POINTING_EFFORT: Final = 0.3
_HALFWAY_EFFORT: Final = (10.0, 15.0, 50.0, 400.0)  # for each difficulty


def grade(puzzle: Puzzle, limits: Limits) -> tuple[str, float]:
    """The difficulty and the score. Raises `OutOfTimeError` at the time limit."""
    if puzzle.optimises:
        hint = "put a rule that states the best value in place of the objective"
        span = puzzle.wishes[0].span if puzzle.objective is None else puzzle.objective.span
        if puzzle.objective is None:
            hint = "make clues of the wishes that are met, or leave them out with `--without`"
        raise PuzzleError("an optimum is found by search, so it cannot be graded", span, hint)
    ladder = Ladder(puzzle, limits, [])
    ladder.climb()
    return grade_deductions(ladder.knowledge.deductions)


def grade_deductions(deductions: list[Deduction]) -> tuple[str, float]:
    """Each difficulty has ten points of the score, and the total effort places it among them."""
    counts = [0] * (CASES + 1)
    effort = 0.0
    for deduction in deductions:
        if deduction.is_simple:
            effort += _SIMPLE_EFFORT
        else:
            # Pointing takes two houses, but no more thought than a pair.
            counts[ALONE if deduction.bases == 1 else deduction.rung] += 1
            effort += _effort(deduction)
    level = _level(counts)
    share = effort / (effort + _HALFWAY_EFFORT[level])
    return DIFFICULTIES[level], int(1000 * (level + share)) / 100


def _effort(deduction: Deduction) -> float:
    if deduction.bases == 1:
        return _POINTING_EFFORT
    if deduction.rung == ALONE:
        return float(min(deduction.size, 4))
    return _CASES_EFFORT if deduction.rung == CASES else float(len(deduction.pieces))


def _level(counts: list[int]) -> int:
    if counts[CASES] or counts[SUPPOSING] >= _OFTEN:
        return 3
    if counts[SUPPOSING] or counts[SUPPOSING - 1] >= _OFTEN:
        return 2
    return 1 if any(counts) else 0
