"""Marks taken apart into figures: each is one thing to paint, once its unknowns are known."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Unknown
from csp_engine.model.kinds import expected
from csp_engine.model.lists import entries, is_list, is_sequence
from csp_engine.model.marks import Mark
from csp_engine.model.puzzle import Constraint
from csp_engine.model.resolve import resolve
from csp_engine.model.values import check_size, key_of, valued
from csp_engine.model.walking import subexpressions
from csp_engine.pictures.places import STEPS, Point, by_cell, by_edge, moved
from csp_engine.render.grids import is_position

AT_A_PLACE: Final = ("text", "note", "shade", "symbol")


@dataclass(eq=False)
class Figure:
    """`kind` is a mark's name. The `mark` is None if the picture adds it for what is certain."""

    kind: str
    places: list[Any]
    values: list[Any]
    mark: Mark | None = None
    owners: list[Constraint] = field(default_factory=list)

    @property
    def on_corners(self) -> bool:
        return self.mark is not None and self.mark.on_corners

    @property
    def guard(self) -> object:
        return True if self.mark is None else self.mark.guard

    @cached_property
    def reads(self) -> list[Unknown]:
        parts = subexpressions([self.places, self.values, self.guard])
        return [part for part in parts if isinstance(part, Unknown)]

    @cached_property
    def is_fixed(self) -> bool:
        """Whether its place is the same in every solution."""
        return not subexpressions(self.places)

    def resolved(self, evaluator: Evaluator) -> tuple[list[Any], list[Any]] | None:
        """Its places and values. None while an unknown is open, or if it is not to show."""
        if any(evaluator.assignment[unknown.number] is None for unknown in self.reads):
            return None
        if not resolve(self.guard, evaluator):
            return None
        places = [resolve(valued(place), evaluator) for place in self.places]
        if any(place is None or (isinstance(place, tuple) and None in place) for place in places):
            return None
        return places, [resolve(value, evaluator) for value in self.values]


def figures_of(marks: list[Mark]) -> list[Figure]:
    figures = []
    for mark in marks:
        try:
            check_size(mark.arguments)
            figures += [Figure(mark.name, *parts, mark) for parts in _parts(mark)]
        except PuzzleError as error:
            raise placed(error, mark) from None
    return figures


def placed(error: PuzzleError, mark: Mark | None) -> PuzzleError:
    return error if mark is None or mark.span is None else error.locate(mark.span)


def whole_grids(marks: list[Mark]) -> list[tuple[dict[Point, Any], bool]]:
    """The grids that are drawn whole, and whether on corners."""
    return [
        (cells, mark.on_corners)
        for mark in marks
        if len(mark.arguments) == 1 and mark.name in (*AT_A_PLACE, "borders")
        if not _is_area(mark.arguments[0]) and (cells := by_cell(mark.arguments[0]))
    ]


def _parts(mark: Mark) -> Iterator[tuple[list[Any], list[Any]]]:
    name, (first, *rest) = mark.name, mark.arguments
    if name in AT_A_PLACE and rest:
        yield from (([place], [first]) for place in _one_or_more(rest[0]))
    elif name in AT_A_PLACE:
        cells = by_cell(first)
        if cells is None:
            raise expected("a grid", first, f"to draw one value, write `{name}(value, place)`")
        yield from (([point], [value]) for point, value in cells.items() if value is not None)
    elif name == "borders":
        yield from _borders(first)
    elif name == "lines":
        edges = by_edge(first, True)
        if edges is None:
            raise expected("an array over edges", first, "declare `var e[lattice(h, w)] in bool`")
        yield from (([*edge], [count]) for edge, count in edges.items())
    elif name in ("cage", "path"):
        if not is_list(first):
            raise expected("a list of places", first, f"write `{name}([(1, 1), (1, 2)])`")
        if entries(first):
            yield entries(first), rest or [None]
    elif name == "box":
        yield [first, rest[0]], [*rest[1:], None, None][:2]
    else:
        yield [], mark.arguments


def _one_or_more(places: object) -> list[object]:
    """Data files have no tuples, so a list of two numbers is one place."""
    is_many = is_list(places) and all(is_sequence(valued(each)) for each in entries(places))
    return entries(places) if is_many else [places]


def _is_area(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(x, tuple) and is_position(x) for x in value)


def _borders(value: object) -> Iterator[tuple[list[Any], list[Any]]]:
    """Pairs of cells, each with two values that differ just where the border is bold."""
    cells = dict.fromkeys(map(key_of, entries(value)), 0) if _is_area(value) else by_cell(value)
    if cells is None:
        edges = by_edge(value, False)
        if edges is None:
            raise expected("a grid, an array over edges or a list of positions", value)
        yield from (([*edge], [is_joined, True]) for edge, is_joined in edges.items())
        return
    grid: dict[Any, Any] = cells
    for point, own in grid.items():
        for other in (moved(point, step) for step in STEPS):
            if other not in grid:
                yield [point, other], [False, True]
            elif point < other:
                yield [point, other], [own, grid[other]]
