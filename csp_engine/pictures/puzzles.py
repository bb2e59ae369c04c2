"""A puzzle's picture: blank, partly solved or solved. Each is one `<svg>` element.

`Illustrator(puzzle)` finds the puzzle's shape once, for any number of pictures: `blank_svg()`,
`solution_svg(solution)` and `progress_svg(candidates, changed, before)`. Each raises
`PuzzleError` if the picture would be too large to read.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from typing import Final

from csp_engine.model.entities import SHARED, SPARE, Entities
from csp_engine.model.errors import PuzzleError
from csp_engine.model.expressions import Unknown
from csp_engine.model.puzzle import RULE, Constraint, Objective, Puzzle, Wish
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import safe_text
from csp_engine.pictures.cells import draw_board
from csp_engine.pictures.lines import draw_lattice
from csp_engine.pictures.listings import answer_board, array_table, scalar_table
from csp_engine.pictures.marks.boards import Board
from csp_engine.pictures.moves import moves_svg
from csp_engine.pictures.panels import (
    MOST_ROWS,
    NARROWEST_PROSE,
    Panel,
    check_size,
    numbered,
    page,
    prose,
    under,
)
from csp_engine.pictures.pencilling import Candidates, Pencilling
from csp_engine.pictures.shapes import Shape
from csp_engine.pictures.staircase import entity_table, staircase
from csp_engine.render.text import colon_after, labelled_answers
from csp_engine.solving.solutions import Assignment, SolutionData

_TITLE_SIZE: Final = 19
_MOST_LIKE_RULES: Final = 20
_SPACE_TO_WRITE: Final = "_" * 10


class Illustrator:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    def blank_svg(self) -> str:
        """The puzzle to print. It is not solved, so nothing of a solution can show."""
        panels = self._panels(Pencilling({}))
        room = _room(panels)
        clues = _grid_rules(self._puzzle.entities) + _in_words(self._shape.unmarked)
        if clues:
            panels.append(numbered("clues", clues, room))
        if self._puzzle.objective is not None:
            panels.append(prose("objective", _aim(self._puzzle.objective), room))
        if self._puzzle.wishes:
            check_size(len(self._puzzle.wishes), MOST_ROWS, "wishes to write out")
            panels.append(prose("objective", "Meet these wishes as well as you can:", room))
            panels.append(numbered("wishes", list(map(_wished, self._puzzle.wishes)), room))
        panels += [_answer(question, _SPACE_TO_WRITE, room) for question in self._questions()]
        return self._page(panels, room)

    def solution_svg(self, solution: Assignment, note: str | None = None) -> str:
        """A `note` goes at the foot, for what the reader should know of the search."""
        values = {unknown: (solution.read(unknown),) for unknown in self._shape.shown}
        panels = self._panels(Pencilling(values))
        answers = labelled_answers(solution, self._questions())
        room = _room(panels)
        panels += [_answer(question, answer, room) for question, answer in answers]
        if note is not None:
            panels.append(prose("note", note, room, fill=canvas.MUTED))
        return self._page(panels, room)

    def progress_svg(
        self, candidates: Candidates, changed: Collection[Unknown], before: Candidates | None = None
    ) -> str:
        """An unknown without candidates is wholly open. `before` narrows the highlights."""
        return page(self._panels(Pencilling(candidates, changed, before, in_progress=True)))

    @cached_property
    def _shape(self) -> Shape:
        if self._puzzle.system is not None:
            hint = "draw its solution, or its graph with `csp graph --out`"
            raise PuzzleError("a state puzzle has no blank picture", None, hint)
        return Shape(self._puzzle, list(self._puzzle.named.values()))

    def _questions(self) -> list[str]:
        check_size(len(self._puzzle.asks), MOST_ROWS, "questions")
        return [safe_text(ask.label.text()) for ask in self._puzzle.asks]

    def _panels(self, known: Pencilling) -> list[Panel]:
        shape, entities = self._shape, self._puzzle.entities
        panels: list[Panel] = []
        if entities is not None:
            panels += filter(None, [staircase(entities, known), entity_table(entities, known)])
        if shape.scalars:
            panels.append(scalar_table(shape.scalars, known))
        for name, unknowns in shape.arrays.items():
            grid = shape.grids.get(name)
            if grid is None:
                panels.append(array_table(safe_text(name), unknowns, known))
                continue
            panel = (
                draw_board(grid, known) if isinstance(grid, Board) else draw_lattice(grid, known)
            )
            panels.append(panel if shape.is_self_evident else _named(safe_text(name), panel))
        return panels

    def _page(self, panels: list[Panel], room: float) -> str:
        if self._puzzle.title:
            title = safe_text(self._puzzle.title)
            panels.insert(0, prose("title", title, room, _TITLE_SIZE, font_weight="bold"))
        return page(panels)


def solution_svg(solution: SolutionData, note: str | None = None) -> str:
    if not isinstance(solution, Assignment):
        return moves_svg(solution)
    return Illustrator(solution.puzzle).solution_svg(solution, note)


def _in_words(constraints: list[Constraint]) -> list[str]:
    """Every clue's label. A rule that a loop states many times is given once, with its count."""
    check_size(sum(each.role != RULE for each in constraints), MOST_ROWS, "clues to write out")
    statements: dict[object, list[Constraint]] = {}
    for each in constraints:
        statements.setdefault(each.span if each.role == RULE and each.span else each, []).append(
            each
        )
    texts = {}
    for same in statements.values():
        if len(same) > _MOST_LIKE_RULES:
            texts[same[0]] = f"{same[0].label.text()}, and {len(same) - 1:,} more like it"
        else:
            texts |= {each: each.label.text() for each in same}
    return list(dict.fromkeys(safe_text(texts[each]) for each in constraints if each in texts))


def _grid_rules(grid: Entities | None) -> list[str]:
    """What a staircase does not show."""
    meanings = {
        SPARE: "Each {row} goes with a different {name}, and some are left over",
        SHARED: "Each {row} goes with one {name}, which others may share",
    }
    return [
        safe_text(meanings[mark].format(row=next(iter(grid.categories)), name=name))
        for name, mark in (grid.marks.items() if grid is not None else [])
        if grid is not None and mark in meanings
    ]


def _wished(wish: Wish) -> str:
    weight = "" if wish.weight == 1 else f" (counts {safe_text(wish.weight)})"
    return safe_text(wish.label.text()) + weight


def _aim(objective: Objective) -> str:
    words = [] if objective.span is None else objective.span.text.split()
    verb = "maximize" if objective.maximize else "minimize"
    value = " ".join(words).removeprefix(verb).lstrip(": ") or "the objective"
    return safe_text(f"{verb.capitalize()} {value}")


def _room(panels: list[Panel]) -> float:
    """Text runs as wide as what is drawn."""
    return max([NARROWEST_PROSE, *(panel.width for panel in panels)])


def _answer(question: str, answer: object, room: float) -> Panel:
    board = answer_board(answer)
    if board is not None:
        return _named(question, board)
    text = f"{question}{colon_after(question)} {safe_text(answer)}"
    return prose("answer", text, room, font_weight="bold")


def _named(name: str, panel: Panel) -> Panel:
    return under(prose("name", name, _room([panel]), font_weight="bold"), panel)
