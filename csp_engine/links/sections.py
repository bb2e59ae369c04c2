"""The sections of a link's body. Each gives some of a genre's params, and is written from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Protocol

from csp_engine.links import codecs
from csp_engine.links.codecs import QUERY, Body, Codec, unwritable
from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import leaders

Params = dict[str, Any]
Size = tuple[int, int]  # rows and columns
Grid = list[list[Any]]

_WAYS: Final = (None, "north", "south", "west", "east")


class Section(Protocol):
    def read(self, body: Body, size: Size, params: Params) -> None: ...

    def write(self, params: Params, size: Size) -> str: ...


def rows_of(values: Sequence[Any], width: int) -> Grid:
    return [list(values[at : at + width]) for at in range(0, len(values), width)]


def flat(grid: Grid) -> list[Any]:
    return [value for row in grid for value in row]


def unsupported(what: str) -> PuzzleError:
    return PuzzleError(f"this link has {what}, which the bundled genre does not take")


@dataclass(frozen=True)
class Cells:
    """A grid. `marks` gives the genre's own mark for some values, or with `only`, for all."""

    codec: Codec
    marks: Mapping[Any, Any] = field(default_factory=dict)
    only: bool = False
    param: str = "grid"
    margin: int = 0  # 1 if its entries lie on the corners
    is_optional: bool = False

    def read(self, body: Body, size: Size, params: Params) -> None:
        height, width = (side + self.margin for side in size)
        is_absent = self.is_optional and body.is_over
        values = [None] * (height * width) if is_absent else self.codec.read(body, height * width)
        for value in set(values) - {None, *self.marks}:
            if value == QUERY or self.only:
                raise unsupported("a clue with no number" if value == QUERY else "a kind of mark")
        params[self.param] = rows_of([self.marks.get(value, value) for value in values], width)

    def write(self, params: Params, size: Size) -> str:
        codes = {mark: value for value, mark in self.marks.items() if mark is not None}
        marks = flat(params[self.param])
        for mark in set(marks) - {None, *codes} if self.only else ():
            raise unwritable(mark)
        is_absent = self.is_optional and set(marks) == {None}
        return "" if is_absent else self.codec.write([codes.get(mark, mark) for mark in marks])


def _borders(size: Size) -> list[list[tuple[int, int]]]:
    """The pairs of cells side by side, and then those one above the other."""
    count, width = size[0] * size[1], size[1]
    beside = [(at, at + 1) for at in range(count) if (at + 1) % width]
    return [beside, [(at, at + width) for at in range(count - width)]]


@dataclass(frozen=True)
class Rooms:
    param: str = "rooms"
    is_strict: bool = False  # whether a border within a room would change the rules

    def read(self, body: Body, size: Size, params: Params) -> None:
        pairs = flat(_borders(size))
        walls = flat([codecs.BITS.read(body, len(each)) for each in _borders(size)])
        rooms = _rooms(size, pairs, walls)
        if self.is_strict and walls != [rooms[a] != rooms[b] or None for a, b in pairs]:
            raise unsupported("a border within a room")
        params[self.param] = rows_of(rooms, size[1])

    def write(self, params: Params, size: Size) -> str:
        rooms, pairs = flat(params[self.param]), flat(_borders(size))
        if max(_rooms(size, pairs, [rooms[a] != rooms[b] for a, b in pairs])) > len(set(rooms)):
            raise PuzzleError("a link cannot hold a room that is in several parts")
        return "".join(
            codecs.BITS.write([int(rooms[a] != rooms[b]) for a, b in each])
            for each in _borders(size)
        )


def _rooms(size: Size, pairs: list[tuple[int, int]], walls: list[Any]) -> list[int]:
    """Each cell's, numbered in reading order."""
    found = leaders(size[0] * size[1], flat(list(map(list, pairs))), [not wall for wall in walls])
    numbers = {leader: number for number, leader in enumerate(dict.fromkeys(found), 1)}
    return [numbers[leader] for leader in found]


class RoomNumbers:
    """A number for each room, which goes in its first cell."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        rooms = flat(params["rooms"])
        numbers = dict(enumerate(codecs.NUMBERS.read(body, max(rooms)), 1))
        values = [numbers.pop(room, None) for room in rooms]
        params["grid"] = rows_of([None if x == QUERY else x for x in values], size[1])

    def write(self, params: Params, size: Size) -> str:
        numbers = dict.fromkeys(flat(params["rooms"]))
        for room, value in zip(flat(params["rooms"]), flat(params["grid"]), strict=True):
            if value is not None and numbers[room] not in (None, value):
                raise PuzzleError("a link cannot hold two numbers in one room")
            numbers[room] = numbers[room] if value is None else value
        return codecs.NUMBERS.write(list(numbers.values()))


@dataclass(frozen=True)
class Count:
    """One number, before a slash."""

    param: str

    def read(self, body: Body, size: Size, params: Params) -> None:
        body.peek()
        start, text = body.at, body.field()
        if not (
            text.isascii() and text.isdecimal() and len(text) < 3 and 0 < int(text) <= max(size)
        ):
            body.at = start
            raise body.damaged()
        params[self.param] = int(text)

    def write(self, params: Params, size: Size) -> str:
        return f"{params[self.param]}/"


@dataclass(frozen=True)
class Sides:
    """Numbers beside the board. The params of a group take turns, line by line."""

    columns: tuple[tuple[str, ...], ...]
    rows: tuple[tuple[str, ...], ...]

    def _places(self, size: Size) -> list[tuple[str, int]]:
        lines = [(group, size[1]) for group in self.columns] + [
            (group, size[0]) for group in self.rows
        ]
        return [(name, at) for group, count in lines for at in range(count) for name in group]

    def read(self, body: Body, size: Size, params: Params) -> None:
        places = self._places(size)
        for (name, _), value in zip(places, codecs.NUMBERS.read(body, len(places)), strict=True):
            params.setdefault(name, []).append(None if value == QUERY else value)

    def write(self, params: Params, size: Size) -> str:
        padded = {name: [*params[name], *[None] * max(size)] for name, _ in self._places((1, 1))}
        return codecs.NUMBERS.write([padded[name][at] for name, at in self._places(size)])


@dataclass(frozen=True)
class Unused:
    """What the site lets an author add. It may be left out, and must be blank."""

    codec: Codec
    what: str
    on_borders: bool = False

    def read(self, body: Body, size: Size, params: Params) -> None:
        counts = list(map(len, _borders(size))) if self.on_borders else [size[0] * size[1]]
        if not body.is_over and any(flat([self.codec.read(body, count) for count in counts])):
            raise unsupported(self.what)

    def write(self, params: Params, size: Size) -> str:
        return ""


@dataclass(frozen=True)
class Arrows:
    """Numbers with directions, and perhaps with colours."""

    is_coloured: bool = False

    def read(self, body: Body, size: Size, params: Params) -> None:
        codec = codecs.COLOURED_ARROWS if self.is_coloured else codecs.ARROWS
        clues = [clue or (0, 0, None) for clue in codec.read(body, size[0] * size[1])]
        params["grid"] = rows_of([clue[-1] for clue in clues], size[1])
        ways = [None if clue[-1] == QUERY else _WAYS[clue[-2]] for clue in clues]
        params["arrows"] = rows_of(ways, size[1])
        if self.is_coloured:
            params["colours"] = rows_of([(None, "w", "b")[clue[0]] for clue in clues], size[1])

    def write(self, params: Params, size: Size) -> str:
        ways, values = flat(params["arrows"]), flat(params["grid"])
        clues: list[Any] = [(_WAYS.index(way), x) for way, x in zip(ways, values, strict=True)]
        if self.is_coloured:
            colours = [(None, "w", "b").index(colour) for colour in flat(params["colours"])]
            clues = [(colour, *clue) for colour, clue in zip(colours, clues, strict=True)]
        codec = codecs.COLOURED_ARROWS if self.is_coloured else codecs.ARROWS
        return codec.write([None if clue[-1] is None else clue for clue in clues])
