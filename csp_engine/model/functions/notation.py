"""Numbers as people write them: by their digits, and on a clock."""

from __future__ import annotations

from typing import Final

from csp_engine.model.arithmetic import floor_divide, modulo
from csp_engine.model.choices import element, symbols_of
from csp_engine.model.clock import by_the_clock, minutes_in
from csp_engine.model.comparisons import among
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.expressions import SYMBOL
from csp_engine.model.indexing import first_position
from csp_engine.model.kinds import expected, integer, kind_of, number
from csp_engine.model.limits import past_limit
from csp_engine.model.printing import quote
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, plain

_MAX_DIGITS: Final = 4_000


def digits(value: object, count: object) -> object:
    whole, size = number(value), integer(count)
    if size < 1:
        raise expected("a number of digits above 0", count)
    if size > _MAX_DIGITS:
        raise past_limit("this number", _MAX_DIGITS, "digits")
    fits = among(whole, range(10**size), True)
    if fits is False:
        raise UndefinedError(f"{quote(whole)} cannot be written in {size} digits")
    found = [modulo(floor_divide(whole, 10**place), 10) for place in range(size - 1, -1, -1)]
    return [element(fits, [digit]) for digit in found]


def minutes(puzzle: Puzzle, time: object) -> object:
    if kind_of(time) != SYMBOL:
        raise expected("a time", time, 'such as `9:15` or `"2 pm"`')
    texts, grid = symbols_of(plain(time)), puzzle.entities
    found: list[object] = [_minutes(text) for text in texts]
    if grid is not None and isinstance(time, Item) and time.category == grid.order:
        in_order = by_the_clock(texts)
        if in_order is not None and in_order != list(texts):
            hint = 'write an afternoon as `13:15` or `"1:15 pm"`'
            puzzle.warn(f"the times of `{grid.order}` do not follow the clock", grid.span, hint)
    return element(first_position(list(texts), time), found)


def _minutes(text: str) -> int:
    found = minutes_in(text)
    if found is None:
        hint = 'write it as `9:15`, `14:05`, `"9:15 am"` or `"2 pm"`'
        raise PuzzleError(f"{quote(text)} is not a time", None, hint)
    return found
