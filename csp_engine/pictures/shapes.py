"""What a puzzle looks like: the marks that it states, and what is certain besides."""

from __future__ import annotations

from typing import Final

from csp_engine.model.evaluator import Evaluator
from csp_engine.model.expressions import Unknown
from csp_engine.model.marks import Drawing, Mark
from csp_engine.model.puzzle import CLUE, STRUCTURE, Constraint, Puzzle
from csp_engine.model.values import key_of
from csp_engine.model.walking import given_value
from csp_engine.pictures.arrays import Laid, laid_out
from csp_engine.pictures.boards import Board
from csp_engine.pictures.figures import Figure, figures_of, whole_grids
from csp_engine.pictures.listings import fits_a_cell
from csp_engine.pictures.panels import check_size
from csp_engine.pictures.places import LONGEST_SIDE, Extent, around, extent_of, index_of
from csp_engine.pictures.regions import distinct_regions

MOST_UNKNOWNS: Final = 25_000
_MOST_ARRAYS_WITH_REGIONS: Final = 8  # each takes a pass over the constraints


class Shape:
    """`board` holds the stated marks, and `boards` each other array that lies on a grid."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.shown = [unknown for unknown in puzzle.unknowns if not unknown.hidden]
        check_size(len(self.shown), MOST_UNKNOWNS, "unknowns")
        self.scalars = [value for value in puzzle.shown.values() if isinstance(value, Unknown)]
        self.arrays: dict[str, list[Unknown]] = {}
        for unknown in self.shown:
            if unknown.index and unknown.name in puzzle.shown:
                self.arrays.setdefault(unknown.name, []).append(unknown)
        self._stated = [each for each in puzzle.constraints if each.role != STRUCTURE]
        self._marks: list[Mark] = []
        self._figures = [x for drawing in puzzle.drawings for x in self._read(drawing)]
        self._readers: dict[str, list[Figure]] = {}  # of each array that a `draw` reads
        for figure in self._figures:
            for name in {unknown.name for unknown in figure.reads if not unknown.hidden}:
                self._readers.setdefault(name, []).append(figure)
        self._marked: set[Constraint] = set()
        self._covered: set[Unknown] = set()  # by the marks of a `given`
        self._read_clues()
        self._givens: dict[Unknown, Constraint] = {}
        self.start: list[object] = [None] * len(puzzle.unknowns)  # the value of each given
        for each in self._stated:
            given = (
                given_value(each.condition)
                if each.role == CLUE and each not in self._marked
                else None
            )
            if given and self._givens.setdefault(given[0], each) is each:
                self.start[given[0].number] = given[1]
        self.sentences: dict[Constraint, str] = {}  # that stand in for labels
        self.boards: dict[str, Board] = {}
        self.read = set(self._readers)
        self.on_board = set(self.read)
        self.board = self._lay_out()

    def _read(self, drawing: Drawing) -> list[Figure]:
        marks = drawing.marks()
        self._marks += marks
        return figures_of(marks)

    def _read_clues(self) -> None:
        sharing: dict[Drawing, list[Constraint]] = {}
        for each in self._stated:
            if each.drawing is not None:
                sharing.setdefault(each.drawing, []).append(each)
        for drawing, owners in sharing.items():
            # Each cell of a `given` is a clue, which takes the marks in that cell with it.
            present = {each.condition: each for each in owners}
            cells = {g[0]: present.get(x) for x in drawing.given if (g := given_value(x))}
            by_place = {index_of(unknown): unknown for unknown in cells}
            for figure in self._read(drawing):
                figure.owners = owners
                unknown = by_place.get(_cell_or_edge(figure)) if cells else None
                if unknown is not None:
                    self._covered.update([unknown] if cells[unknown] else [])
                    figure.owners = list(filter(None, [cells[unknown]]))
                if figure.owners:
                    self._figures.append(figure)
            bare = {owner for unknown, owner in cells.items() if unknown not in self._covered}
            self._marked.update(each for each in owners if each not in bare)

    def _lay_out(self) -> Board:
        """Beside the arrays that it reads, the marks' board takes one of cells and one of edges."""
        has_marks = any(figure.kind != "caption" for figure in self._figures)
        free = {False, True} if has_marks else set()
        extents: list[Extent] = []
        kinds: set[str] = set()
        is_sparse = True
        for name, unknowns in self.arrays.items():
            laid, readers = laid_out(unknowns), self._readers.get(name, [])
            if laid is None or not (readers or _has_default(laid, unknowns[0])):
                continue
            figures = [] if readers else laid.figures()
            figures = [each for each in figures if each.values[0] not in self._covered]
            if not readers and laid.on_edges not in free:
                figures += laid.gaps() + self._regions(laid)
                style = "plain" if laid.on_edges else "cells"
                self.boards[name] = Board(figures, laid.extent(False), style, self._givens)
                continue
            free -= set() if readers else {laid.on_edges}
            corners = [figure.on_corners for figure in readers] or [False]
            on_corners = any(corners) if laid.on_edges else all(corners)
            kinds.add("dots" if on_corners and laid.on_edges else "cells")
            extents.append(laid.extent(on_corners))
            is_sparse = is_sparse and laid.is_sparse
            self._figures += figures + self._regions(laid)
            self.on_board.add(name)
        if is_sparse:
            extents += grid_extents(self._marks)
        style = "dots" if kinds == {"dots"} else "cells"
        return Board(self._figures, board_around(extents), style, self._givens)

    def _regions(self, laid: Laid) -> list[Figure]:
        if laid.on_edges or len(self.boards) >= _MOST_ARRAYS_WITH_REGIONS:
            return []
        points = {unknown: places[0] for unknown, places in laid.places.items()}
        figures, sentences = distinct_regions(points, [x for x in self._stated if not x.drawing])
        self.sentences |= sentences
        return figures

    def drawable(self) -> list[Constraint]:
        """Those that may have something to light up."""
        return list({*self._marked, *self.sentences, *self._givens.values()})

    def unmarked(self) -> list[Constraint]:
        """The rules and clues of which the blank shows nothing."""
        seen: set[Unknown] = set()
        for board in (self.board, *self.boards.values()):
            seen.update(x for x, home in board.homes.items() if home.mark is None)
            visible = [each for each in board.shown(Evaluator(self.start)) if each.is_visible]
            seen.update(
                x for each in visible if len(each.figure.reads) == 1 for x in each.figure.reads
            )
        shown = self._marked | {each for unknown, each in self._givens.items() if unknown in seen}
        return [each for each in self._stated if each not in shown]


def grid_extents(marks: list[Mark]) -> list[Extent]:
    return [extent_of(cells, on_corners) for cells, on_corners in whole_grids(marks)]


def board_around(extents: list[Extent]) -> Extent | None:
    extent = around(extents) if extents else None
    for axis in extent or ():
        check_size(axis.stop - axis.start, LONGEST_SIDE, "cells along one side")
    return extent


def _cell_or_edge(figure: Figure) -> object:
    return key_of(figure.places[0] if len(figure.places) == 1 else figure.places)


def _has_default(laid: Laid, first: Unknown) -> bool:
    counts_lines = all(value in (0, 1, 2) for value in first.domain[:4])
    return counts_lines if laid.on_edges else fits_a_cell(first)
