"""The functions about other solutions than the one at hand. `solving` answers them."""

from __future__ import annotations

from typing import Final

from csp_engine.model.expressions import BOOLEAN, MIXED, NUMBER, SYMBOL, Query
from csp_engine.model.kinds import boolean, expected, kind_of
from csp_engine.model.printing import show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, check_size, has_unknown, parts
from csp_engine.model.walking import operands_in

ABOUT_KNOWLEDGE: Final = ("knows", "knows_that")
ABOUT_SOLUTIONS: Final = ("must", "could", "possible")


def query(name: str, puzzle: Puzzle, *arguments: object) -> object:
    subjects = list(arguments)
    if name in ("must", "could", "knows_that"):
        if kind_of(subjects[-1]) in (NUMBER, SYMBOL):
            better = "knows(seen, value)" if name == "knows_that" else "possible(value)"
            raise expected("true or false", subjects[-1], f"compare it, or write `{better}`")
        subjects[-1] = boolean(subjects[-1])
    check_size(subjects)
    _check_no_bare_item(subjects)
    for seen in operands_in(subjects[0]) if name in ABOUT_KNOWLEDGE else []:
        if kind_of(seen) == MIXED:
            raise expected("numbers, symbols or Booleans as what is seen", seen)
    puzzle.has_queries = True
    return Query(name, subjects, operands_in(subjects), MIXED if name == "possible" else BOOLEAN)


def _check_no_bare_item(value: object) -> None:
    """An item's name never changes, so whoever asks about it means its row."""
    if isinstance(value, Item) and not has_unknown(value) and has_unknown(value.row):
        hint = f"say what about it: `position({show(value)})`, or `category of {show(value)}`"
        raise expected("a value that may vary", value, hint)
    for part in parts(value) or []:
        _check_no_bare_item(part)
