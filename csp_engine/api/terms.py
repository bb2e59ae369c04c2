"""Expressions of the language, written with Python's operators."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NoReturn

from csp_engine.api.conversion import Converter, Wrapped
from csp_engine.model import arithmetic, comparisons, indexing, lists, logic, logic_grid
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import NUMBER, Number
from csp_engine.model.kinds import in_words, kind_of
from csp_engine.model.ordering import precedes
from csp_engine.model.printing import quote
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.walking import bottom_up


def apply(builder: Callable[..., object], *operands: object) -> Term:
    """The term that a builder makes of some Python values."""
    return apply_in_puzzle(lambda _, *values: builder(*values), *operands)


def apply_in_puzzle(builder: Callable[..., object], *operands: object) -> Term:
    """As `apply`, for a builder that first takes the puzzle, for its enums and its logic grid."""
    converter = Converter()
    values = [converter.value(operand) for operand in operands]
    return Term(builder(converter.puzzle or Puzzle(), *values), converter.puzzle)


def _operator(
    builder: Callable[..., object],
    *constants: object,
    swapped: bool = False,
    by: Callable[..., Term] = apply,
) -> Callable[[Term, object], Term]:
    """A binary method. The constants follow the two operands in the call of the builder."""

    def method(self: Term, other: object) -> Term:
        operands = (other, self) if swapped else (self, other)
        return by(builder, *operands, *constants)

    return method


def _both(a: object, b: object) -> object:
    return logic.all_of([a, b])


def _either(a: object, b: object) -> object:
    return logic.any_of([a, b])


class Term(Wrapped):
    """An unknown, an array, an item of a logic grid, or an expression over them.

    Arithmetic and comparisons are Python's operators; `&`, `|`, `^` and `~` are `and`, `or`, `xor`
    and `not`. An array takes the indexes it was declared with, and iterates over its entries.
    """

    __slots__ = ()
    __array_ufunc__ = None  # so that NumPy's numbers leave `number * term` to us

    def __reduce__(self) -> tuple[object, ...]:
        return _term, (self._puzzle, bottom_up(self._unwrap()), self._unwrap())

    def __add__(self, other: object) -> Term:
        return _add(self, other, 1)

    def __radd__(self, other: object) -> Term:
        return _add(self, other, 1)

    def __sub__(self, other: object) -> Term:
        return _add(self, other, -1)

    __rsub__ = _operator(arithmetic.subtract, swapped=True)
    __mul__ = __rmul__ = _operator(arithmetic.multiply)
    __truediv__ = _operator(arithmetic.divide)
    __rtruediv__ = _operator(arithmetic.divide, swapped=True)
    __floordiv__ = _operator(arithmetic.floor_divide)
    __rfloordiv__ = _operator(arithmetic.floor_divide, swapped=True)
    __mod__ = _operator(arithmetic.modulo)
    __rmod__ = _operator(arithmetic.modulo, swapped=True)
    __pow__ = _operator(arithmetic.power)
    __rpow__ = _operator(arithmetic.power, swapped=True)

    def __neg__(self) -> Term:
        return apply(arithmetic.negative, self)

    def __abs__(self) -> Term:
        return apply(arithmetic.absolute, self)

    __eq__ = _operator(comparisons.equal)  # type: ignore[assignment]
    __ne__ = _operator(comparisons.not_equal)  # type: ignore[assignment]
    __lt__ = _operator(precedes, True, by=apply_in_puzzle)
    __le__ = _operator(precedes, False, by=apply_in_puzzle)
    __gt__ = _operator(precedes, True, swapped=True, by=apply_in_puzzle)
    __ge__ = _operator(precedes, False, swapped=True, by=apply_in_puzzle)
    __hash__ = Wrapped.__hash__
    is_in = _operator(comparisons.member, True)
    not_in = _operator(comparisons.member, False)

    __and__ = __rand__ = _operator(_both)
    __or__ = __ror__ = _operator(_either)
    __xor__ = __rxor__ = _operator(logic.xor)
    implies = _operator(logic.implies)
    iff = _operator(logic.iff)

    def __invert__(self) -> Term:
        return apply(logic.negate, self)

    # The words of a logic grid. `pet.of(ann)` is `pet of Ann`.
    is_ = _operator(logic_grid.same_row, True, by=apply_in_puzzle)
    is_not = _operator(logic_grid.same_row, False, by=apply_in_puzzle)
    is_one_of = _operator(logic_grid.row_among, True, by=apply_in_puzzle)
    at = _operator(logic_grid.at, by=apply_in_puzzle)
    of = _operator(logic_grid.occupant, by=apply_in_puzzle)
    left_of = _operator(logic_grid.left_of, by=apply_in_puzzle)
    right_of = _operator(logic_grid.left_of, swapped=True, by=apply_in_puzzle)
    directly_left_of = _operator(logic_grid.directly_left_of, by=apply_in_puzzle)
    directly_right_of = _operator(logic_grid.directly_left_of, swapped=True, by=apply_in_puzzle)
    before, after = left_of, right_of
    directly_before, directly_after = directly_left_of, directly_right_of
    next_to = _operator(logic_grid.next_to, by=apply_in_puzzle)

    def __getitem__(self, key: object) -> Term:
        keys = list(key) if isinstance(key, tuple) else [key]
        while keys and isinstance(keys[-1], slice) and keys[-1] == slice(None):
            keys.pop()
        for at, each in enumerate(keys):
            if isinstance(each, slice):
                axis = self[tuple(keys[:at])]
                chosen = _sliced(axis._unwrap(), each)
                return apply(list, [axis[(index, *keys[at + 1 :])] for index in chosen])
        return apply(indexing.index, self, keys)

    def __iter__(self) -> Iterator[Term]:
        return (Term(entry, self._puzzle) for entry in self._entries())

    def __reversed__(self) -> Iterator[Term]:
        return reversed(list(self))

    def __len__(self) -> int:
        return len(self._entries())

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a term is neither true nor false before solving: write `(3 < x) & (x < 7)`, "
            "with `&`, `|` and `~` for `and`, `or` and `not`, and `x.is_in(xs)` for `in`"
        )

    def __repr__(self) -> str:
        return f"<Term: {in_words(self._unwrap())}>"

    def _entries(self) -> list[object]:
        value = self._unwrap()
        if not lists.is_sequence(value):
            raise TypeError(f"{in_words(value)} has no entries")
        return lists.entries(value)


def _sliced(array: object, part: slice) -> list[object]:
    """The indexes from `start` up to but not including `stop`, as the array declares them."""
    indexes = [lists.index_at(array, place) for place in range(lists.length(array))]
    ends: list[int | None] = []
    for end in (part.start, part.stop):
        is_past = bool(indexes) and isinstance(indexes[-1], int) and end == indexes[-1] + 1
        if end is not None and end not in indexes and not is_past:
            raise PuzzleError(f"the index {quote(end)} is not among {quote(indexes)}")
        ends.append(None if end is None else len(indexes) if is_past else indexes.index(end))
    return indexes[ends[0] : ends[1] : part.step]


def _term(puzzle: Puzzle | None, _: object, value: object) -> Term:
    return Term(value, puzzle)


class _RunningSum(Term):
    """The first `_count` of some addends, made into one flat sum only when it is needed.

    Python's `sum` extends the newest sum each time, so all its steps share the same two lists.
    """

    __slots__ = ("_addends", "_count", "_signs")

    def __init__(self, addends: list[object], signs: list[Number], puzzle: Puzzle | None) -> None:
        super().__init__(None, puzzle)
        self._addends = addends
        self._signs = signs
        self._count = len(addends)

    def _unwrap(self) -> object:
        if self._value is None:
            self._value = arithmetic.weighted_sum(*self._own_lists())
        return self._value

    def _own_lists(self) -> tuple[list[object], list[Number]]:
        return self._addends[: self._count], self._signs[: self._count]


def _add(term: Term, other: object, sign: int) -> Term:
    if sign == 1 and isinstance(other, _RunningSum) and not isinstance(term, _RunningSum):
        term, other = other, term
    converter = Converter()
    converter.admit(term)
    value = converter.value(other)
    is_running = isinstance(term, _RunningSum)
    if kind_of(value) > NUMBER or not (is_running or kind_of(term._unwrap()) <= NUMBER):
        combine = arithmetic.add if sign == 1 else arithmetic.subtract
        return Term(combine(term._unwrap(), value), converter.puzzle)
    if not isinstance(term, _RunningSum):
        return _RunningSum([term._unwrap(), value], [1, sign], converter.puzzle)
    is_newest = term._count == len(term._addends)
    addends, signs = (term._addends, term._signs) if is_newest else term._own_lists()
    addends.append(value)
    signs.append(sign)
    return _RunningSum(addends, signs, converter.puzzle)
