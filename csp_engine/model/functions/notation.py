"""Numbers as people write them: by their digits, and on a clock."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.model.arithmetic import floor_divide, modulo
from csp_engine.model.choices import element, symbols_of
from csp_engine.model.comparisons import among
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.expressions import SYMBOL
from csp_engine.model.indexing import first_position
from csp_engine.model.kinds import expected, integer, kind_of, number
from csp_engine.model.limits import past_limit
from csp_engine.model.printing import quote
from csp_engine.model.values import plain

_MAX_DIGITS: Final = 4_000
_CLOCK: Final = r"(\d\d?)(?:[:.]([0-5]\d))? ?(?:([ap])\.? ?m\.?)?"
_NAMED_TIMES: Final = {"midnight": 0, "noon": 720, "midday": 720}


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


def minutes(time: object) -> object:
    if kind_of(time) != SYMBOL:
        raise expected("a time", time, 'such as `9:15` or `"2 pm"`')
    texts = symbols_of(plain(time))
    return element(first_position(list(texts), time), [_minutes(text) for text in texts])


def _minutes(text: str) -> int:
    words = text.strip().lower()
    if words in _NAMED_TIMES:
        return _NAMED_TIMES[words]
    found = re.fullmatch(_CLOCK, words)
    if found is not None and (found[2] or found[3]):
        hours, past = int(found[1]), int(found[2] or "0")
        if found[3] and 1 <= hours <= 12:
            return 60 * (hours % 12 + (12 if found[3] == "p" else 0)) + past
        if not found[3] and 60 * hours + past <= 24 * 60:
            return 60 * hours + past
    hint = 'write it as "9:15", "14:05", "9:15 am" or "2 pm"'
    raise PuzzleError(f"{quote(text)} is not a time", None, hint)
