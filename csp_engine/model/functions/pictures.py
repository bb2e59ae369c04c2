"""Grids drawn as text."""

from __future__ import annotations

import re
from typing import Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import integer, text
from csp_engine.model.limits import check_length, past_limit
from csp_engine.model.lists import as_grid, entries, is_list
from csp_engine.model.printing import quote, show

_RULINGS: Final = re.compile(r"^[|+:\- \t]*={3}[=|+:\- \t]*$|[|+\-\u2500-\u257f]", re.MULTILINE)
_ROW: Final = re.compile(r"0\d+$|[\d.]*\.\.[\d.]*$")  # with blanks that no number has
_MAX_DIGITS: Final = 4000


def picture(drawing: object, width: object = None) -> object:
    """A grid that is one already passes through, so that a param may be given either way."""
    if type(drawing) is int and drawing >= 0:
        drawn = show(drawing)  # a line of digits, which data files take for a number
    elif not is_list(drawing):
        drawn = text(drawing)
    elif any(is_list(line) for line in entries(drawing)):
        return as_grid(drawing)
    else:
        lines = [text(line) for line in entries(drawing)]
        check_length(sum([len(line) for line in lines]))
        drawn = "\n".join(lines)
    check_length(len(drawn))
    marks = _as_drawn(drawn) if width is None else _as_pasted(drawn, integer(width))
    return as_grid([[_cell(mark) for mark in line] for line in marks])


def _words(drawn: str) -> list[list[str]]:
    return [words for words in [line.split() for line in drawn.splitlines()] if words]


def _as_drawn(drawn: str) -> list[list[str]]:
    lines = _words(drawn)
    if any(len(words) > 1 for words in lines):
        return lines
    return [list(words[0]) for words in lines]


def _as_pasted(drawn: str, width: int) -> list[list[str]]:
    if width < 1:
        raise PuzzleError(f"a picture cannot be {quote(width)} cells wide")
    lines = _words(_RULINGS.sub(" ", drawn))
    marks = [word for words in lines for word in words]
    are_rows = all(len(mark) == width > 3 for mark in marks) and any(map(_ROW.match, marks))
    if are_rows or any(len(words) % width for words in lines):
        marks = list("".join(marks))
    if len(marks) % width:
        raise PuzzleError(f"{len(marks)} cells do not make whole rows of {quote(width)}")
    return [marks[start : start + width] for start in range(0, len(marks), width)]


def _cell(mark: str) -> object:
    if mark == "." or mark == "_" or mark == "·":  # the last is how a blank is printed
        return None
    if len(mark) == 1 and ord(mark) < 128:
        digit = ord(mark) - ord("0")
        return digit if 0 <= digit <= 9 else mark
    if not mark.removeprefix("-").isdecimal():
        return mark
    if len(mark) > _MAX_DIGITS:
        raise past_limit("a number in this picture", _MAX_DIGITS, "digits")
    return int(mark)
