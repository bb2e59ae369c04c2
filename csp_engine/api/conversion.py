"""Between Python's values and the language's."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any, Self

from csp_engine.api import frames
from csp_engine.model.constants import from_python, is_plain_data
from csp_engine.model.declarations import BOOL
from csp_engine.model.errors import PuzzleError
from csp_engine.model.limits import MAX_LENGTH, MAX_NESTING, check_length, past_limit
from csp_engine.model.lists import flatten
from csp_engine.model.printing import show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.values import Item, key_of


class Wrapped:
    """A value of the language, and the puzzle that its unknowns belong to, if it has any."""

    __slots__ = ("_puzzle", "_value")

    def __init__(self, value: object, puzzle: Puzzle | None) -> None:
        self._value = value
        self._puzzle = puzzle

    def _unwrap(self) -> object:
        return self._value

    def __deepcopy__(self, _: object) -> Self:
        return self  # it never changes


class Converter:
    """Turns Python values into the language's, and sees that all are of one `puzzle`."""

    def __init__(self, puzzle: Puzzle | None = None) -> None:
        self.puzzle = puzzle
        self._is_bound = puzzle is not None
        self._admitted: list[Wrapped] = []

    def value(self, given: Any, depth: int = 0) -> object:
        if isinstance(given, Wrapped):
            self.admit(given)
            return given._unwrap()
        if depth == 0 and is_plain_data(given):
            return from_python(given)
        if isinstance(given, str):
            return unicodedata.normalize("NFC", str.__str__(given))  # as puzzle files are
        if given is bool:
            return BOOL
        if type(given).__module__.partition(".")[0] in frames.LIBRARIES:
            given = frames.contents(given)
            if isinstance(given, str):
                return self.value(given, depth)
        if isinstance(given, Iterable) and not isinstance(given, range):
            return self._collection(given, depth + 1)
        return from_python(given)

    def admit(self, term: Wrapped) -> None:
        own, other = self.puzzle, term._puzzle
        if other is None:
            return
        if own is None:
            self.puzzle = other
        elif other is not own and not own.shares(other, _operands([term])):
            if self._is_bound or not other.shares(own, _operands(self._admitted)):
                raise PuzzleError("this term belongs to another model")
            self.puzzle = other  # a copy that has gained unknowns
        self._admitted.append(term)

    def may_hold_queries(self) -> bool:
        return any(term._puzzle is not None and term._puzzle.has_queries for term in self._admitted)

    def _collection(self, given: Iterable[object], depth: int) -> object:
        if depth > MAX_NESTING:
            raise past_limit("this list", MAX_NESTING, "levels")
        if isinstance(given, Mapping):
            return {key_of(self.value(k, depth)): self.value(v, depth) for k, v in given.items()}
        values = [self.value(entry, depth) for entry in islice(given, MAX_LENGTH + 1)]
        check_length(len(values))
        if isinstance(given, (set, frozenset)):
            # Python's own order changes from run to run.
            values.sort(key=lambda v: (0, v) if isinstance(v, (int, Fraction)) else (1, show(v)))
        return tuple(values) if isinstance(given, tuple) else values


def _operands(terms: list[Wrapped]) -> list[object]:
    """With the rows of the items among them."""
    values = flatten([term._unwrap() for term in terms])
    return values + [value.row for value in values if isinstance(value, Item)]
