"""The declared parts of a state: their shapes, their domains, and the places within them."""

from __future__ import annotations

from typing import Final

from csp_engine.language.grounding.scopes import Varying
from csp_engine.model.errors import PuzzleError, UndefinedError
from csp_engine.model.expressions import NUMBER, SYMBOL
from csp_engine.model.indexing import index
from csp_engine.model.kinds import expected, in_words, kind_of
from csp_engine.model.lists import entries, entry_at, is_list, is_sequence, length, place_of
from csp_engine.model.printing import quote
from csp_engine.model.source import Span
from csp_engine.model.values import Array, Axis, is_range, key_of

OUTSIDE: Final = object()
_SEQUENCE: Final = 4
_OTHER: Final = 5


def _sort_of(value: object) -> int:
    if is_sequence(value):
        return _SEQUENCE
    kind = max(kind_of(value), NUMBER)
    return kind if kind <= SYMBOL else _OTHER


class StateDomain:
    """The constants that each cell of a variable may hold."""

    def __init__(self, name: str, listed: object) -> None:
        if not is_sequence(listed):
            raise expected(f"a range, a list or `bool` as the domain of `{name}`", listed)
        if length(listed) == 0:
            raise PuzzleError(f"the domain of `{name}` is empty: {quote(listed)} holds no value")
        self.name = name
        self.listed = listed
        self.members: dict[object, object] = {}  # by key; a range needs none
        self.sorts: set[int] = {NUMBER}
        if not is_range(listed):
            self.members = {key_of(value): value for value in entries(listed)}
            self.sorts = {_sort_of(value) for value in entries(listed)}

    def find(self, value: object) -> object:
        """The domain's own form of a value, or `OUTSIDE`."""
        listed = self.listed
        if not is_range(listed):
            return self.members.get(key_of(value), OUTSIDE)
        if isinstance(value, int) and listed.start <= value < listed.stop:
            return value + 0
        return OUTSIDE

    def check_kind(self, value: object) -> None:
        """A value of another kind is a mistake, where one of the same kind is only outside."""
        if value is not None and _sort_of(value) not in self.sorts:
            hint = f"its domain is {quote(self.listed)}"
            raise PuzzleError(f"`{self.name}` cannot hold {in_words(value)}", None, hint)


class Variable(Varying):
    """One name of a `state`. Its *cells* are its entries along the declared axes, row by row."""

    def __init__(
        self,
        name: str,
        span: Span,
        number: int,
        shape: object,
        rank: int,
        domain: StateDomain | None,
    ) -> None:
        self.name = name
        self.span = span
        self.number = number
        self.domain = domain
        self.sizes: list[int] = []
        self.axes: list[Axis | None] = []
        for _ in range(rank):
            row = entries(shape)
            self.sizes.append(len(row))
            self.axes.append(shape.axis if isinstance(shape, Array) else None)
            shape = row[0] if row else []

    def cells(self, value: object) -> list[object]:
        found = [value]
        for _ in self.sizes:
            found = [entry for row in found for entry in entries(row)]
        return found

    def assemble(self, cells: list[object]) -> object:
        """The value that has these cells."""
        return self._assemble(cells, 0, 0)

    def _assemble(self, cells: list[object], depth: int, row: int) -> object:
        if depth == len(self.sizes):
            return cells[row]
        size = self.sizes[depth]
        return self._row(
            depth, [self._assemble(cells, depth + 1, row * size + k) for k in range(size)]
        )

    def _row(self, depth: int, row: list[object]) -> object:
        axis = self.axes[depth]
        return row if axis is None else Array(axis, row)

    def admit(self, value: object) -> object:
        """The value with each cell in the domain's own form, or `OUTSIDE`."""
        domain = self.domain
        if domain is None:
            return value
        members: list[object] = []
        is_inside = True
        for cell in self.cells(value):
            member = domain.find(cell)
            if member is OUTSIDE:
                domain.check_kind(cell)
                is_inside = False
            members.append(member)
        return self.assemble(members) if is_inside else OUTSIDE

    def spread(self, value: object, depth: int) -> object:
        """One value for all, or a list of rows, in the shape that the axes from `depth` on have."""
        if depth >= len(self.sizes):
            return value
        size, axis = self.sizes[depth], self.axes[depth]
        if isinstance(value, dict) and axis is not None and value.keys() == axis.places.keys():
            value = [value[key] for key in axis.places]
        elif isinstance(value, Array) and axis and value.axis.places.keys() == axis.places.keys():
            value = [value.entries[value.axis.places[key]] for key in axis.places]
        elif self._is_one_for_all(value):
            value = [value] * size
        if length(value) != size:
            raise PuzzleError(
                f"this list has {length(value)} entries, where `{self.name}` has {size}",
                None,
                "give one value for all, or a list with one for each index",
            )
        return self._row(depth, [self.spread(entry, depth + 1) for entry in entries(value)])

    def _is_one_for_all(self, value: object) -> bool:
        domain = self.domain
        if not is_sequence(value):
            return True
        if domain is None:
            return isinstance(value, tuple) or length(value) == 0
        if _SEQUENCE not in domain.sorts:
            return False
        is_point = isinstance(value, tuple) and not any(is_sequence(part) for part in value)
        return is_point or domain.find(value) is not OUTSIDE


def path_to(target: object, keys: list[object]) -> list[object]:
    """The way to `target[keys]`: a place in each list, and a key in each map."""
    path: list[object] = []
    while keys:
        key, width = keys[0], 1
        step = _step(target, key)
        while step is OUTSIDE and width < len(keys):
            width += 1
            step = _step(target, tuple(keys[:width]))
        if step is not OUTSIDE:
            path.append(step)
            target, keys = entry_along(target, [step]), keys[width:]
        elif isinstance(target, dict) and len(keys) == 1:
            return [*path, key_of(key)]  # a new key
        elif is_sequence(key) and not is_range(key) and _is_position(target, key):
            keys = entries(key) + keys[1:]
        elif is_list(index(target, keys)) and is_list(key):
            raise PuzzleError("`set` takes one place, not a slice", None, "put it in a `for`")
        else:
            raise UndefinedError("there is no entry at this index")
    return path


def _is_position(target: object, key: object) -> bool:
    if not is_sequence(target) or length(target) == 0 or not is_sequence(entry_at(target, 0)):
        return False
    return isinstance(key, tuple) or length(key) == 2


def _step(target: object, key: object) -> object:
    if isinstance(target, dict):
        return key_of(key) if key_of(key) in target else OUTSIDE
    place = place_of(target, key) if is_sequence(target) else -1
    return OUTSIDE if place < 0 else place


def entry_along(target: object, path: list[object]) -> object:
    for step in path:
        if isinstance(target, dict):
            target = target[step]
        else:
            assert isinstance(step, int)
            target = entry_at(target, step)
    return target


def replaced(target: object, path: list[object], depth: int, value: object) -> object:
    """A copy with the value at the end of the path, of which `depth` steps have been taken."""
    if depth == len(path):
        return value
    step = path[depth]
    if isinstance(target, dict):
        return {**target, step: replaced(target.get(step), path, depth + 1, value)}
    assert isinstance(step, int)
    row = list(entries(target))
    row[step] = replaced(row[step], path, depth + 1, value)
    if isinstance(target, Array):
        return Array(target.axis, row)
    return tuple(row) if isinstance(target, tuple) else row
