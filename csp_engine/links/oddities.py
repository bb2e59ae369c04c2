"""Sections that only one genre has."""

from __future__ import annotations

from itertools import groupby
from math import isqrt
from typing import Any, Final

from csp_engine.links import codecs
from csp_engine.links.codecs import QUERY, Body
from csp_engine.links.sections import Cells, Grid, Params, Sides, Size, flat, rows_of, unsupported
from csp_engine.model.errors import PuzzleError

ALL_SIDES: Final = Sides((("top",), ("bottom",)), (("left",), ("right",)))
INNER_NUMBERS: Final = Cells(codecs.NUMBERS, is_optional=True)
_PARTS: Final = dict(enumerate(["north", "south", "west", "east", "middle", "single"], 1))
_FLEETS: Final = {
    key: [length for length in range(1, most + 1) for _ in range(most + 1 - length)]
    for key, most in (("c", 3), ("d", 4), ("e", 5))
}


class OneSide:
    """Holds nothing, but refuses any other board."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        if size[0] != size[1]:
            raise unsupported("a board that is not square")

    def write(self, params: Params, size: Size) -> str:
        return ""


class Boxes(OneSide):
    def read(self, body: Body, size: Size, params: Params) -> None:
        params["box"] = isqrt(size[0])
        if size != (params["box"] ** 2,) * 2:
            raise unsupported("boxes that are not square")


class SnakeEnds(OneSide):
    def read(self, body: Body, size: Size, params: Params) -> None:
        if flat(params["grid"]).count("o") != 2:
            raise unsupported("a snake whose two ends are not both given")


class Views:
    """Skyscrapers, whose grid has its clues around it."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        own: Params = {}
        ALL_SIDES.read(body, size, own)
        INNER_NUMBERS.read(body, size, own)
        rows = [
            [a, *row, b] for a, row, b in zip(own["left"], own["grid"], own["right"], strict=True)
        ]
        params["grid"] = [[None, *own["top"], None], *rows, [None, *own["bottom"], None]]

    def write(self, params: Params, size: Size) -> str:
        top, *rows, bottom = params["grid"]
        own = {"top": top[1:-1], "bottom": bottom[1:-1], "grid": [row[1:-1] for row in rows]}
        own |= {"left": [row[0] for row in rows], "right": [row[-1] for row in rows]}
        return ALL_SIDES.write(own, size) + INNER_NUMBERS.write(own, size)


class Runs:
    """A nonogram's lengths, from the board outwards, padded to the most that a line can have."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        height, width = size
        tall, wide = (height + 1) // 2, (width + 1) // 2
        values = codecs.NUMBERS.read(body, tall * width + wide * height)
        if QUERY in values:
            raise unsupported("a clue with no number")
        lines = rows_of(values[: tall * width], tall) + rows_of(values[tall * width :], wide)
        lengths = [[length for length in line[::-1] if length] for line in lines]
        params["across"], params["down"] = lengths[width:], lengths[:width]

    def write(self, params: Params, size: Size) -> str:
        values: list[Any] = []
        for name, side in (("down", size[0]), ("across", size[1])):
            for line in params[name]:
                values += [*filter(None, line[::-1]), *[None] * side][: (side + 1) // 2]
        return codecs.NUMBERS.write(values)


class Centres:
    """Galaxies' dots, on a grid of the cells and of what lies between them."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        height, width = (2 * side - 1 for side in size)
        dots = [at for at, dot in enumerate(codecs.DOTS.read(body, height * width)) if dot]
        params["rows"], params["cols"] = size
        params["centres"] = [[at // width + 2, at % width + 2] for at in dots]

    def write(self, params: Params, size: Size) -> str:
        centres = set(map(tuple, params["centres"]))
        spots = [(r, c) for r in range(2, 2 * size[0] + 1) for c in range(2, 2 * size[1] + 1)]
        return codecs.DOTS.write([spot in centres or None for spot in spots])


class Circles:
    """A balance loop's: twice the number, and 1 more for black."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        codes = codecs.NUMBERS.read(body, size[0] * size[1])
        if QUERY in codes:
            raise body.damaged()
        params["grid"] = rows_of([None if x is None else x // 2 or QUERY for x in codes], size[1])
        params["colours"] = rows_of([None if x is None else "wb"[x % 2] for x in codes], size[1])

    def write(self, params: Params, size: Size) -> str:
        circles = zip(flat(params["grid"]), flat(params["colours"]), strict=True)
        codes = [c and (2 * n if type(n) is int else 0) + (c == "b") for n, c in circles]
        return codecs.NUMBERS.write(codes)


class RunSums:
    """Kakuro's black cells, each with the sums below and beside it, and then those of the rim."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        inner = rows_of(codecs.SUM_PAIRS.read(body, size[0] * size[1]), size[1])
        top = [(None if cell else codecs.read_sum(body), None) for cell in inner[0]]
        rows = [[(None, None if row[0] else codecs.read_sum(body)), *row] for row in inner]
        board: Grid = [[(None, None), *top], *rows]
        for name, part in (("across", 1), ("down", 0)):
            grid = params[name] = [[cell and (cell[part] or "#") for cell in row] for row in board]
            for line in grid if part else zip(*grid, strict=True):
                runs = [list(run) for _, run in groupby(line, lambda mark: mark is None)]
                if any(
                    a[-1] == "#" and len(b) > 1 for a, b in zip(runs[::2], runs[1::2], strict=False)
                ):
                    raise unsupported("a run with no sum")

    def write(self, params: Params, size: Size) -> str:
        board = [
            [None if a is None else (_sum(d), _sum(a)) for d, a in zip(*rows, strict=True)]
            for rows in zip(params["down"], params["across"], strict=True)
        ]
        top, left = board[0][1:], [row[0] for row in board[1:]]
        inner = [row[1:] for row in board[1:]]
        rim = [clue[0] for clue, cell in zip(top, inner[0], strict=True) if clue and not cell]
        rim += [clue[1] for clue, row in zip(left, inner, strict=True) if clue and not row[0]]
        return codecs.SUM_PAIRS.write(flat(inner)) + "".join(map(codecs.sum_text, rim))


def _sum(mark: object) -> object:
    return None if mark == "#" else mark


class Ships:
    """Battleships' known cells, and the fleet: by a letter, or as the shape of each ship."""

    def read(self, body: Body, size: Size, params: Params) -> None:
        marks = codecs.NUMBERS.read(body, size[0] * size[1])
        cells = [([at // size[1] + 1, at % size[1] + 1], mark) for at, mark in enumerate(marks)]
        if set(marks) - {None, 0, QUERY, *_PARTS}:
            raise unsupported("a ship that is not straight")
        params["hits"] = [place for place, mark in cells if mark == QUERY]
        params["water"] = [place for place, mark in cells if mark == 0]
        params["parts"] = [[*place, _PARTS[mark]] for place, mark in cells if mark in _PARTS]
        body.field()
        body.peek()
        count = body.field()
        if not count:
            body.peek()
            fleet = _FLEETS.get(body.field(), [0])
        else:
            shapes = {_shape(n, turned): n for n in range(1, 36) for turned in (False, True)}
            is_counted = count.isascii() and count.isdecimal() and len(count) < 4
            ships = [body.peek() and body.field() for _ in range(int(count) if is_counted else 0)]
            fleet = [shapes.get(ship, 0) for ship in ships]
        if not fleet or 0 in fleet:
            raise unsupported("a fleet of other shapes than straight ships")
        params["fleet"] = fleet

    def write(self, params: Params, size: Size) -> str:
        marks: dict[Any, Any] = dict.fromkeys(map(tuple, params["hits"]), QUERY)
        codes = {part: code for code, part in _PARTS.items()}
        marks |= {(r, c): codes[part] for r, c, part in params["parts"]}
        if not marks.keys().isdisjoint(map(tuple, params["water"])):
            raise PuzzleError("a link cannot hold a cell that is both ship and water")
        marks |= dict.fromkeys(map(tuple, params["water"]), 0)
        cells = [marks.get((r + 1, c + 1)) for r in range(size[0]) for c in range(size[1])]
        fleet = sorted(params["fleet"])
        listed = "/".join([str(len(fleet)), *(_shape(length, False) for length in fleet)])
        bank = next((f"/{key}" for key, usual in _FLEETS.items() if usual == fleet), listed)
        return f"{codecs.NUMBERS.write(cells)}/{bank}"


def _shape(length: int, is_turned: bool) -> str:
    sides = codecs.digits(length, 36) + "1"
    return sides[:: -1 if is_turned else 1] + codecs.BITS.write([1] * length)
