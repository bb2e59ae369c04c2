"""Declaring enums and unknowns on a puzzle."""

from __future__ import annotations

from typing import Final, final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import BOOLEAN, NUMBER, SYMBOL, Unknown
from csp_engine.model.kinds import expected, in_words
from csp_engine.model.limits import MAX_NESTING, MAX_UNKNOWNS, past_limit
from csp_engine.model.lists import entries, is_sequence, length
from csp_engine.model.printing import quote, show
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.source import Span
from csp_engine.model.values import Array, Axis, has_unknown, key_of, plain

BOOL: Final[tuple[object, ...]] = (False, True)


class DeclaredDomain:
    """The values that an unknown may take, checked and in the form that `Unknown` needs."""

    def __init__(self, name: str, value: object) -> None:
        if not is_sequence(value):
            raise expected(f"a range, a list or `bool` as the domain of `{name}`", value)
        if length(value) == 0:
            raise PuzzleError(f"the domain of `{name}` is empty: {quote(value)} holds no value")
        self.kind: int = NUMBER
        self.symbols: tuple[str, ...] = ()
        self.values: range | tuple[object, ...] = (
            value if isinstance(value, range) else self._listed(name, entries(value))
        )

    def _listed(self, name: str, listed: list[object]) -> range | tuple[object, ...]:
        values = [plain(value) for value in listed]
        if all(isinstance(value, str) for value in values):
            self.kind = SYMBOL
            self.symbols = tuple({str(value): None for value in values})
            return self.symbols
        if all(isinstance(value, bool) for value in values):
            self.kind = BOOLEAN
            if len(set(values)) == 1:
                hint = "declare it in `bool`, and fix it with a rule"
                raise PuzzleError(f"the domain of `{name}` has only one Boolean", None, hint)
            return BOOL
        integers = [value + 0 for value in values if isinstance(value, int)]
        if len(integers) < len(values):
            odd = [value for value in values if not isinstance(value, int)]
            odd = [value for value in odd if not isinstance(value, str)] or odd
            raise PuzzleError(
                f"the domain of `{name}` must be all integers or all symbols, "
                f"but it holds {in_words(odd[0])}",
                None,
                "for other values, declare an index into a list of them",
            )
        integers = sorted(set(integers))
        if integers[-1] - integers[0] + 1 == len(integers):
            return range(integers[0], integers[-1] + 1)
        return tuple(integers)


def declare_enum(puzzle: Puzzle, name: str, symbols: list[str]) -> list[object]:
    """The enum's list of symbols."""
    if name in puzzle.enums:
        raise PuzzleError(f"`{name}` is already declared")
    listed: list[object] = list(symbols)
    listed_axis(listed, f"`{name}`")
    puzzle.enums[name] = symbols
    return listed


def declare_var(
    puzzle: Puzzle,
    name: str,
    index_sets: list[object],
    domain: object,
    hidden: bool = False,
    span: Span | None = None,
) -> object:
    """An unknown, or with index sets an array of them. `BOOL` is the domain `bool`."""
    if name in puzzle.shown:
        raise PuzzleError(f"`{name}` is already declared")
    if len(index_sets) >= MAX_NESTING:
        raise past_limit(f"`{name}`", MAX_NESTING, "axes")
    count = 1
    for index_set in index_sets:
        if not is_sequence(index_set) or has_unknown(index_set):
            hint = f"write `1..{show(index_set)}`" if type(index_set) is int else None
            raise expected("a range or a constant list of indexes", index_set, hint)
        count *= max(1, length(index_set))
    check_room(puzzle, name, count)
    value = _Array(puzzle, name, index_sets, DeclaredDomain(name, domain), hidden, span).build(())
    if not hidden:
        puzzle.shown[name] = value
    return value


@final
class _Array:
    """Makes the unknowns of one declaration, row by row."""

    def __init__(
        self,
        puzzle: Puzzle,
        name: str,
        index_sets: list[object],
        domain: DeclaredDomain,
        hidden: bool,
        span: Span | None,
    ) -> None:
        self.unknowns = puzzle.unknowns
        self.name = name
        self.domain = domain
        self.hidden = hidden
        self.span = span
        self.keys = [[plain(key) for key in entries(each)] for each in index_sets]
        self.axes: list[Axis | None] = []
        for place, each in enumerate(index_sets):
            if isinstance(each, range):
                self.axes.append(None if each.start == 1 else Axis(self.keys[place], True))
            else:
                self.axes.append(listed_axis(self.keys[place], f"the indexes of `{name}`"))

    def build(self, index: tuple[object, ...]) -> object:
        depth = len(index)
        if depth < len(self.keys):
            row = [self.build(index + (key,)) for key in self.keys[depth]]  # noqa: RUF005
            axis = self.axes[depth]
            return row if axis is None else Array(axis, row)
        domain = self.domain
        number = len(self.unknowns)
        unknown = Unknown(number, self.name, index, domain.values, domain.kind, self.hidden)
        unknown.symbols = domain.symbols
        unknown.span = self.span
        self.unknowns.append(unknown)
        return unknown


def check_room(puzzle: Puzzle, name: str, count: int) -> None:
    if len(puzzle.unknowns) + count > MAX_UNKNOWNS:
        raise past_limit(f"with `{name}`, the puzzle", MAX_UNKNOWNS, "unknowns")


def listed_axis(keys: list[object], owner: str) -> Axis:
    axis = Axis(keys, False)
    if len(axis.places) < len(keys):
        twice = [key for place, key in enumerate(keys) if axis.places[key_of(key)] != place]
        raise PuzzleError(f"{quote(twice[0])} appears twice in {owner}")
    return axis
