"""A puzzle's picture: blank, partly solved or solved. Each is one `<svg>` element.

`Illustrator(puzzle)` finds the puzzle's shape once, for any number of pictures: `blank_svg()`,
`solution_svg(solution)` and `progress_svg(notes)`. Each raises
`PuzzleError` if the picture would be too large to read.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

from csp_engine.model.errors import PuzzleError
from csp_engine.model.evaluator import Evaluator
from csp_engine.model.puzzle import Constraint, Puzzle
from csp_engine.model.sayings import Phrasebook
from csp_engine.model.walking import scope_of
from csp_engine.pictures import canvas
from csp_engine.pictures.canvas import safe_text
from csp_engine.pictures.listings import answer_board, array_table, scalar_table
from csp_engine.pictures.moves import moves_svg
from csp_engine.pictures.painting import Shown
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
from csp_engine.pictures.scenes import scene
from csp_engine.pictures.shapes import Shape
from csp_engine.pictures.staircase import entity_table, staircase
from csp_engine.pictures.statements import aim_of, grid_rules, in_words, wished
from csp_engine.render.text import colon_after, is_grid, labelled_answers
from csp_engine.solving.citing import Cited, cite
from csp_engine.solving.solutions import Assignment, SolutionData

if TYPE_CHECKING:
    from csp_engine.reasoning.explaining.telling.replay import Notes

_WISHES: Final = "Meet these wishes as well as you can:"
_TITLE_SIZE: Final = 19
_SPACE_TO_WRITE: Final = "_" * 10


@dataclass
class Blank:
    """What is drawn of an unsolved puzzle, and what must be said in words."""

    panels: list[Panel]
    statements: dict[str, bool]  # each with whether it is a rule, as against a clue
    aim: str | None
    wishes: list[str]
    questions: list[str]

    def aims(self) -> list[str]:
        """The objective and the wishes, as lines."""
        return [*filter(None, [self.aim]), *([_WISHES, *self.wishes] if self.wishes else [])]


class Illustrator:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    def blank_svg(self) -> str:
        """The puzzle to print. It is not solved, so nothing of a solution can show."""
        blank = self.blank()
        panels, room = blank.panels, _room(blank.panels)
        if blank.statements:
            panels.append(numbered("clues", list(blank.statements), room))
        if blank.aim is not None:
            panels.append(prose("objective", blank.aim, room))
        if blank.wishes:
            panels += [prose("objective", _WISHES, room), numbered("wishes", blank.wishes, room)]
        panels += [_answer(question, _SPACE_TO_WRITE, room) for question in blank.questions]
        return self._page(panels, room)

    def blank(self) -> Blank:
        puzzle = self._puzzle
        if puzzle.system is not None and puzzle.drawings:
            board, shown = scene(puzzle.system, puzzle.system.start)
            panels, statements = (
                [board.layers(shown).panel()],
                dict.fromkeys(_captions(shown), True),
            )
        else:
            shape = self.shape
            panels = self._panels(Pencilling({}))
            captions = _captions(shape.board.shown(Evaluator(shape.start)))
            statements = dict.fromkeys(grid_rules(puzzle.entities) + captions, True)
            for text, is_rule in in_words(shape.unmarked(), shape.sentences):
                statements.setdefault(text, is_rule)
        check_size(len(puzzle.wishes), MOST_ROWS, "wishes to write out")
        aim, drawn = (
            None if puzzle.objective is None else aim_of(puzzle.objective),
            self._drawn_answers(),
        )
        questions = [each for each in self._questions() if each not in drawn]
        return Blank(panels, statements, aim, list(map(wished, puzzle.wishes)), questions)

    def solved(self, solution: Assignment) -> tuple[list[Panel], list[tuple[str, Any]]]:
        """Its panels, and the answers that they do not show."""
        values = {unknown: (solution.read(unknown),) for unknown in self.shape.shown}
        answers, drawn = labelled_answers(solution, self._questions()), self._drawn_answers()
        panels = self._panels(Pencilling(values), solved=solution.evaluator)
        return panels, [(label, answer) for label, answer in answers if label not in drawn]

    def solution_svg(self, solution: Assignment, note: str | None = None) -> str:
        """A `note` goes at the foot, for what the reader should know of the search."""
        panels, answers = self.solved(solution)
        room = _room(panels)
        panels += [_answer(label, answer, room) for label, answer in answers]
        if note is not None:
            panels.append(prose("note", note, room, fill=canvas.MUTED))
        return self._page(panels, room)

    def difference_svg(self, solution: Assignment, other: Assignment) -> str:
        """A solution, lit where the other differs."""
        own, theirs = self._values(solution.by_number), self._values(other.by_number)
        changed = {unknown: left for unknown, left in theirs.items() if left != own[unknown]}
        known = Pencilling(own, changed=changed, before=theirs)
        return page(self._panels(known, solved=solution.evaluator))

    def forced_svg(self, values: list[object]) -> str:
        """The values are by number, with None for one that is open."""
        return page(self._panels(Pencilling(self._values(values), in_progress=True)))

    def _values(self, values: list[object]) -> Candidates:
        return {x: (values[x.number],) for x in self.shape.shown if values[x.number] is not None}

    def progress_svg(self, notes: Notes) -> str:
        """What a reader has on paper after a step, with its reasons and its changes lit."""
        known = Pencilling(
            notes.said,
            True,
            notes.changed,
            notes.before,
            notes.pencilled,
            notes.used,
            self._phrasebook,
        )
        return page(self._panels(known, set(notes.reasons)))

    @cached_property
    def _phrasebook(self) -> Phrasebook:
        return Phrasebook(self._puzzle.sayings)

    def conflict_svg(self, conflict: Collection[Cited]) -> str | None:
        """The boards with the marks of these rules and clues lit, if they have any."""
        shape, lit = self.shape, self._lit(conflict)
        boards = [shape.board, *shape.boards.values()]
        shown = [each for board in boards for each in board.shown(Evaluator(shape.start), lit)]
        is_seen = any(each.is_lit and each.figure.places for each in shown)
        return page(self._panels(Pencilling({}), lit)) if is_seen else None

    def _lit(self, uses: Collection[Cited]) -> set[Constraint]:
        return {each for cited in uses for each in self._by_citation.get(cited, [])}

    @cached_property
    def _by_citation(self) -> dict[Cited, list[Constraint]]:
        found: dict[Cited, list[Constraint]] = {}
        constraints = self.shape.drawable()
        for cited, each in zip(cite(self._puzzle, constraints), constraints, strict=True):
            found.setdefault(cited, []).append(each)
        return found

    @cached_property
    def shape(self) -> Shape:
        if self._puzzle.system is not None:
            hint = "add a `draw`; or draw its solution, or its graph with `csp graph --out`"
            raise PuzzleError("a state puzzle has no blank picture of its own", None, hint)
        return Shape(self._puzzle)

    def _questions(self) -> list[str]:
        check_size(len(self._puzzle.asks), MOST_ROWS, "questions")
        return [safe_text(ask.label.text()) for ask in self._puzzle.asks]

    def _drawn_answers(self) -> set[str]:
        """The questions whose answer is a grid made of arrays that a `draw` shows."""
        return {
            safe_text(ask.label.text())
            for ask in self._puzzle.asks
            if is_grid(ask.value)
            and (names := {self._puzzle.unknowns[at].name for at in scope_of(ask.value)})
            and names <= self.shape.read
        }

    def _panels(
        self, known: Pencilling, lit: Collection[Constraint] = (), solved: Evaluator | None = None
    ) -> list[Panel]:
        shape, entities = self.shape, self._puzzle.entities
        values = solved or Evaluator(known.assignment(shape.start))
        panels: list[Panel] = []
        if any(figure.kind != "caption" for figure in shape.board.figures):
            panels.append(shape.board.panel(values, known, lit))
        if entities is not None:
            panels += filter(None, [staircase(entities, known), entity_table(entities, known)])
        if shape.scalars:
            panels.append(scalar_table(shape.scalars, known))
        homes = shape.board.homes
        for name, unknowns in shape.arrays.items():
            if name in shape.boards:
                panel = shape.boards[name].panel(values, known, lit)
                panels.append(
                    _named(safe_text(name), panel) if self._puzzle.shown.keys() - {name} else panel
                )
            # A step needs a table where the marks have no place for candidates.
            elif name not in shape.on_board or (
                known.in_progress and not any(x in homes for x in unknowns)
            ):
                panels.append(array_table(safe_text(name), unknowns, known))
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


def _captions(shown: list[Shown]) -> list[str]:
    texts = [each.values[0] for each in shown if each.figure.kind == "caption"]
    return [safe_text(text) for text in texts if text is not None]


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
