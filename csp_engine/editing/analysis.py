"""What an author is told after each edit: warnings, the verdict, and the clues to look at."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import Final, cast

from csp_engine.editing import messages
from csp_engine.editing.messages import PLAIN
from csp_engine.editing.quota import Tell
from csp_engine.loading.drafts import has_candidates
from csp_engine.model.errors import PuzzleError
from csp_engine.pictures.puzzles import Illustrator, solution_svg
from csp_engine.reasoning.checking.checker import Checker
from csp_engine.render.checks import check_text
from csp_engine.render.differences import has_value
from csp_engine.render.text import solution_text
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import Assignment, SolutionData

_VERDICTS: Final = ("none", "unique", "multiple")
_HEADINGS: Final = ("No solution", "Exactly one {}solution", "More than one {}solution")


class Analysis:
    def __init__(self, session: Session, limits: Limits, tell: Tell, draws: bool) -> None:
        self._session = session
        self._puzzle = session.puzzle
        self._limits = limits
        self._tell = tell
        self._draws = draws

    def run(self) -> None:
        puzzle = self._puzzle
        generates = has_candidates(self._session)
        self._tell({"kind": "loaded", "title": puzzle.title, "generates": generates})
        puzzle.title = None  # the page shows it, so the pictures need not
        if not (puzzle.unknowns or puzzle.constraints or puzzle.asks or puzzle.system):
            self._tell({"kind": "empty"})
            return
        for warning in puzzle.warnings:
            self._warn(warning)
        if puzzle.system is None:
            self._check()
        else:
            self._check_moves()

    def _check(self) -> None:
        search = self._session.assignments(self._limits)
        solutions = cast(list[Assignment], search.take(2))
        if self._limits.reached is not None:
            caption = "The best so far, not proved optimal" if search.unproved else "Found so far"
            for solution in solutions:
                self._show(solution, caption)
            return
        found = len(solutions)
        heading = _HEADINGS[found].format("optimal " if self._puzzle.optimises else "")
        self._tell_verdict(_VERDICTS[found], heading, "Explain")
        if found == 1:
            self._draw("", partial(solution_svg, solutions[0]), solutions[0])
        for own, other in [(0, 1), (1, 0)] if found == 2 else []:
            draw = partial(self._illustrator.difference_svg, solutions[own], solutions[other])
            self._draw(f"Solution {own + 1}, with what differs in yellow", draw, solutions[own])
        if self._draws or found < 2:
            self._diagnose(list(solutions))

    def _diagnose(self, solutions: list[SolutionData]) -> None:
        checker = Checker(self._session, self._limits, False)
        check = checker.diagnose(solutions)
        self._tell(messages.marks("conflict", check.conflict))
        self._tell(messages.marks("redundant", check.redundant))
        for note in messages.clue_notes(check):
            self._tell(note)
        if check.conflict:
            draw = partial(self._illustrator.conflict_svg, check.conflict)
            self._draw("The clues that conflict", draw)
        if check.forced is not None and has_value(check.forced):
            caption = "Already forced" if check.complete else "Forced, as far as was tested"
            self._draw(caption, partial(self._illustrator.forced_svg, checker.forced))
        elif check.forced is not None and check.complete:
            self._tell(messages.note("No value is forced yet."))
        if check.solutions and self._draws:
            self._tell(messages.as_text(check_text(check, self._session.questions, PLAIN)))

    def _check_moves(self) -> None:
        search = self._session.routes(self._limits)
        route = search.next()
        if route is None:
            if self._limits.reached is None:
                self._tell_verdict("none", "No moves reach a goal", None)
            return
        count = len(route.moves)
        self._tell_verdict("solved", f"Solved in {count:,} move{'s' * (count != 1)}", "Moves")
        self._show(route, "")
        is_tied = search.next() is not None
        if search.warning is not None:
            self._warn(search.warning)
        elif is_tied:
            self._tell(messages.note("These are the cheapest moves, but others tie with them."))
        elif self._limits.reached is None:
            self._tell(messages.note("No other moves are as cheap."))

    @cached_property
    def _illustrator(self) -> Illustrator:
        return Illustrator(self._puzzle)

    def _show(self, solution: SolutionData, caption: str) -> None:
        if self._draws:
            self._draw(caption, partial(solution_svg, solution), solution)
            self._tell(messages.as_text(solution_text(solution, self._session.questions, PLAIN)))

    def _draw(
        self, caption: str, draw: Callable[[], str | None], solution: SolutionData | None = None
    ) -> None:
        if not self._draws:
            return
        try:
            svg = draw()
        except PuzzleError as error:
            svg = None
            if solution is not None:
                where = "" if error.line is None else f" (line {error.line})"
                self._tell(messages.note(f"No picture: {error.message}{where}."))
        if svg or solution is not None:
            self._tell(messages.figure(caption, svg, solution, self._session.questions))

    def _warn(self, warning: str) -> None:
        self._tell(messages.warning_message(warning, self._puzzle.file_name or ""))

    def _tell_verdict(self, verdict: str, heading: str, steps: str | None) -> None:
        self._tell({"kind": "verdict", "verdict": verdict, "heading": heading, "steps": steps})
