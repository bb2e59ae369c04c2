"""The language's functions and constraints, called from Python."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from csp_engine.api.terms import Term, apply, apply_in_puzzle
from csp_engine.model.choices import choose
from csp_engine.model.functions.relations import relate
from csp_engine.model.functions.table import FUNCTIONS
from csp_engine.model.puzzle import Puzzle
from csp_engine.plugins.registry import Relations


class Functions:
    """Every function of the language by its name: `fn.count(xs, 3)`, `fn.rows(grid)`.

    Lists come back as Python lists. Positions are the language's, so a Python list that is passed
    in is indexed from 1: `fn.get([6, 2, 9], i, 0)`.
    """

    def if_else(self, condition: object, then: object, otherwise: object) -> Term:
        """`if condition then ... else ...`"""
        return apply(choose, condition, then, otherwise)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        relation = None if name.startswith("_") else Relations().get(name)
        if relation is None and name not in FUNCTIONS:
            raise AttributeError(f"the language has no function `{name}`", name=name, obj=self)

        def build(puzzle: Puzzle, *values: object) -> object:
            if relation is not None:
                return relate(relation, list(values), puzzle)
            return FUNCTIONS[name].call(list(values), puzzle)

        def function(*arguments: object) -> Any:
            term = apply_in_puzzle(build, *arguments)
            return _opened(term._unwrap(), term._puzzle)

        function.__name__ = function.__qualname__ = name
        return function

    def __dir__(self) -> list[str]:
        return ["if_else", *Relations(), *FUNCTIONS]


fn = Functions()


def distinct(*values: object) -> Term:
    """All are different; items of a logic grid are in different rows. Lists are flattened."""
    term: Term = fn.distinct(*values)
    return term


def _opened(value: object, puzzle: Puzzle | None) -> object:
    """Lists and constants as Python's own. A Boolean stays a term, as `~True` is -2."""
    if isinstance(value, list):
        return [_opened(entry, puzzle) for entry in value]
    if isinstance(value, tuple):
        return tuple(_opened(entry, puzzle) for entry in value)
    is_constant = value is None or isinstance(value, (int, Fraction, str, range))
    return value if is_constant and not isinstance(value, bool) else Term(value, puzzle)
