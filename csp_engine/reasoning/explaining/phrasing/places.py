"""Cells, edges and corners, by where the solver sees them."""

from __future__ import annotations

from typing import Any, Final, final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Unknown
from csp_engine.model.marks import Mark
from csp_engine.model.puzzle import Puzzle
from csp_engine.model.walking import operands_in, scope_of
from csp_engine.reasoning.explaining.phrasing.lists import listed

Point = tuple[int, int]
_SIDES: Final = ("top", "left", "bottom", "right")


@final
class Places:
    def __init__(self, puzzle: Puzzle) -> None:
        self.cells: dict[Unknown, Point] = {}
        self.edges: dict[Unknown, tuple[Point, Point]] = {}
        arrays: dict[str, list[Unknown]] = {}
        for unknown in puzzle.unknowns:
            if unknown.index and not unknown.hidden:
                arrays.setdefault(unknown.name, []).append(unknown)
        for unknowns in arrays.values():
            self._lay_out(unknowns)
        self.has_grids = len({unknown.name for unknown in self.cells}) > 1
        self.has_lattices = len({unknown.name for unknown in self.edges}) > 1
        self.looks: dict[str, Mark | None] = {}  # None if a mark only reads the array
        for mark in _marks(puzzle) if self.cells or self.edges else []:
            for number in scope_of([mark.arguments, mark.guard]):
                self.looks.setdefault(puzzle.unknowns[number].name, None)
            drawn = operands_in(mark.arguments[0])
            if drawn and isinstance(drawn[0], Unknown):
                self.looks[drawn[0].name] = self.looks[drawn[0].name] or mark
        points = [point for edge in self.edges.values() for point in edge]
        self.last = max([r for r, _ in points], default=0), max([c for _, c in points], default=0)

    def _lay_out(self, unknowns: list[Unknown]) -> None:
        keys: list[Any] = [x.index[0] if len(x.index) == 1 else x.index for x in unknowns]
        if all(_is_point(key) for key in keys):
            if len(unknowns[0].index) == 2 or not all(r < c for r, c in keys):  # else pairs
                self.cells.update(zip(unknowns, keys, strict=True))
        elif all(_is_pair(key) and _is_point(key[0]) and _is_point(key[1]) for key in keys):
            self.edges.update(zip(unknowns, keys, strict=True))

    def look(self, unknown: Unknown) -> str:
        """The mark that draws it, if one does so plainly."""
        if unknown.name not in self.looks:
            return "shade" if unknown in self.cells else "lines" if unknown in self.edges else ""
        mark = self.looks[unknown.name]
        return "" if mark is None else mark.name

    def _is_on_corners(self, unknown: Unknown) -> bool:
        mark = self.looks.get(unknown.name)
        return mark is not None and mark.on_corners

    def cell(self, unknown: Unknown) -> str:
        name = _named(self.cells[unknown])
        return f"{unknown.name} at {name}" if self.has_grids else name

    def point(self, edge: Unknown, end: int) -> str:
        r, c = self.edges[edge][end]
        if not self._is_on_corners(edge):
            return _named((r, c))
        up, back = r == self.last[0], c == self.last[1]
        return f"the {_SIDES[2 * up]} {_SIDES[1 + 2 * back]} corner of {_named((r - up, c - back))}"

    def lines(
        self, unknowns: list[Unknown], near: list[Unknown], as_paths: bool
    ) -> tuple[str, bool]:
        """Edges of one array, and whether that is a plural. A side goes by a cell in `near`."""
        first, ends = unknowns[0], [sorted(self.edges[unknown]) for unknown in unknowns]
        many, owner = "s" * (len(ends) > 1), f" in {first.name}" * self.has_lattices
        if self.look(first) == "borders":
            pairs = [f"{_named(p)} | {_named(q)}" for p, q in ends]
            if not many:
                return (
                    f"the border between {_named(ends[0][0])} and {_named(ends[0][1])}{owner}",
                    False,
                )
            return f"the borders {listed(pairs, 'and')}{owner}", True
        if self._is_on_corners(first) and all(self._beside(unknown) for unknown in unknowns):
            return listed(self._sides(unknowns, near), "and") + owner, bool(many)
        paths = [
            " to ".join([_named(point) for point in path])
            for path in (_paths(ends) if as_paths else ends)
        ]
        routes = listed([f"from {path}" for path in paths], "and")
        return f"the line{'s' * (len(paths) > 1)} {routes}{owner}", len(paths) > 1

    def _beside(self, unknown: Unknown) -> dict[Point, int]:
        """The cells that have it as a side, and which."""
        (r, c), (y, x) = sorted(self.edges[unknown])
        if y - r + abs(x - c) != 1:
            return {}
        sides = {(r, c): 0, (r - 1, c): 2} if r == y else {(r, c): 1, (r, c - 1): 3}
        rows, columns = self.last
        return {p: side for p, side in sides.items() if 0 < p[0] < rows and 0 < p[1] < columns}

    def _sides(self, unknowns: list[Unknown], near: list[Unknown]) -> list[str]:
        context = [p for each in set(near) if each in self.edges for p in self._beside(each)]
        waiting = [self._beside(unknown) for unknown in unknowns]
        texts: list[str] = []
        while waiting:
            best = max(
                [
                    (context.count(p) == 4, sum([p in each for each in waiting]), p)
                    for p in waiting[0]
                ]
            )[2]
            sides = [
                _SIDES[side] for side in sorted([each[best] for each in waiting if best in each])
            ]
            texts.append(
                f"the {listed(sides, 'and')} side{'s' * (len(sides) > 1)} of {_named(best)}"
            )
            waiting = [each for each in waiting if best not in each]
        return texts


def _marks(puzzle: Puzzle) -> list[Mark]:
    try:
        return [mark for drawing in puzzle.drawings for mark in drawing.marks()]
    except PuzzleError:  # it is for a picture to report
        return []


def _paths(edges: list[list[Point]]) -> list[list[Point]]:
    paths: list[list[Point]] = []
    for p, q in edges:
        for path in paths:
            if path[0] in (p, q):
                path.reverse()
            if path[-1] in (p, q):
                path.append(q if path[-1] == p else p)
                break
        else:
            paths.append([p, q])
    return paths


def _named(point: Point) -> str:
    return f"r{point[0]}c{point[1]}"


def _is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def _is_point(key: Any) -> bool:
    return _is_pair(key) and type(key[0]) is int and type(key[1]) is int
