"""The functions on lists."""

from __future__ import annotations

from itertools import combinations
from typing import Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.kinds import integer, text
from csp_engine.model.limits import check_length
from csp_engine.model.lists import entries, flatten, length
from csp_engine.model.ordering import ranks
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.rationals import excess, is_rational
from csp_engine.model.values import has_unknown, key_of, plain

_FEW: Final = 16


def _one_list(arguments: list[object]) -> list[object]:
    return entries(arguments[0]) if len(arguments) == 1 else arguments


def size(arguments: list[object]) -> object:
    if len(arguments) > 1:
        return len(arguments)
    value = plain(arguments[0])
    return len(value) if isinstance(value, (str, dict)) else length(value)


def pairs(arguments: list[object]) -> object:
    values = _one_list(arguments)
    check_length(len(values) * (len(values) - 1) // 2)
    return list(combinations(values, 2))


def subsets(listed: object, members: object) -> object:
    values, wanted = entries(listed), integer(members)
    if wanted < 0:
        raise PuzzleError(f"a subset cannot have {wanted} members")
    if wanted > len(values):
        return []
    ways = 1
    for taken in range(min(wanted, len(values) - wanted)):
        ways = ways * (len(values) - taken) // (taken + 1)
        check_length(ways * wanted)
    return [list(subset) for subset in combinations(values, wanted)]


def zipped(lists: list[object]) -> object:
    """As long as the shortest list."""
    check_length(len(lists) * min([length(each) for each in lists]))
    return list(zip(*[x if isinstance(x, range) else entries(x) for x in lists], strict=False))


def numbered(arguments: list[object]) -> object:
    return list(enumerate(_one_list(arguments), 1))


def reverse(arguments: list[object]) -> object:
    return _one_list(arguments)[::-1]


def flattened(arguments: list[object]) -> object:
    return flatten(arguments)


def in_order(puzzle: Puzzle, arguments: list[object]) -> object:
    values = _one_list(arguments)
    if len(values) <= _FEW and all(is_rational(value) for value in values):
        return _few_in_order(values)
    if has_unknown(values):
        hint = "to say that unknowns are in order, write `increasing(xs)`"
        raise PuzzleError("`sorted` takes only constants", None, hint)
    keys: list[Any] = [key_of(rank) for rank in ranks(puzzle, values)]
    try:
        order = sorted([(key, place) for place, key in enumerate(keys)])
    except TypeError:
        raise PuzzleError("values of different kinds have no order") from None
    return [values[place] for _, place in order]


def _few_in_order(numbers: list[object]) -> list[object]:
    """An insertion sort, which spares a short list Python's slow comparison of fractions."""
    ordered = numbers.copy()
    for end in range(1, len(ordered)):
        moving, place = ordered[end], end
        while place > 0 and excess(ordered[place - 1], moving) > 0:
            ordered[place] = ordered[place - 1]
            place -= 1
        ordered[place] = moving
    return ordered


def chars(value: object) -> object:
    return list(text(value))
