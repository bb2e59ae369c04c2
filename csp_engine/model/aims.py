"""Checks on an objective and on a wish's weight, for text and for Python."""

from __future__ import annotations

from fractions import Fraction

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Number
from csp_engine.model.kinds import expected, number
from csp_engine.model.puzzle import Objective, Puzzle
from csp_engine.model.source import Span
from csp_engine.model.values import valued


def set_objective(puzzle: Puzzle, value: object, maximize: bool, span: Span | None) -> None:
    if puzzle.objective is not None:
        hint = "write `minimize (a, b)` for `b` to break ties in `a`, or use one weighted sum"
        raise PuzzleError("a puzzle has only one objective", None, hint)
    value = valued(value)
    if isinstance(value, list):
        raise expected(
            "a number or a tuple",
            value,
            "write `sum(xs)`; or `(a, b)`, in round brackets, to break ties",
        )
    checked = (
        tuple([number(part) for part in value])
        if isinstance(value, tuple) and value
        else number(value)
    )
    puzzle.objective = Objective(checked, maximize, span)


def weight_of(value: object) -> Number:
    weight = number(value)
    if isinstance(weight, (int, Fraction)) and weight > 0:
        return weight + 0
    hint = "to wish against something, write `prefer not ...`"
    raise expected("a constant above 0 as the weight", value, hint)
