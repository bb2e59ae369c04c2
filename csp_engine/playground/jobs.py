"""What a worker does for the page: check, explain, show the moves, or generate."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from csp_engine.loading.drafts import Draft, has_candidates
from csp_engine.model.errors import PuzzleError
from csp_engine.pictures.moves import state_drawer
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.pictures.walkthrough import Slide, walk_through
from csp_engine.playground import messages
from csp_engine.playground.messages import PLAIN
from csp_engine.playground.quota import Message, Quota, failed, stopped
from csp_engine.reasoning.checking.checker import Checker, Diagnosis
from csp_engine.reasoning.explaining.explainer import Explainer
from csp_engine.reasoning.explaining.telling.replay import Notes
from csp_engine.reasoning.generating.errors import NoPuzzleError, OutOfAttemptsError
from csp_engine.reasoning.generating.generator import MAX_ATTEMPTS
from csp_engine.reasoning.generating.series import PuzzleSeries
from csp_engine.render.checks import check_text
from csp_engine.render.explanations import closing_text, opening_text
from csp_engine.render.scalars import harmless
from csp_engine.render.text import solution_text
from csp_engine.solving.limits import Limits
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import SolutionData

_VERDICTS: Final = ("none", "unique", "multiple")
_HEADINGS: Final = ("No solution", "Exactly one {}solution", "More than one {}solution")


class PageJob:
    """Sends what it finds as it goes, so that a limit loses only the rest."""

    def __init__(self, draft: Draft, quota: Quota, send: Callable[[Message], None]) -> None:
        self._draft = draft
        self._quota = quota
        self._send = send
        self._limits = Limits(quota.seconds, quota.megabytes)

    def run(self, request: Message) -> None:
        try:
            with self._limits.until_reached():
                self._do(self._draft.session(self._limits), request)
        except PuzzleError as error:
            self._send(messages.error_message(error, self._draft.name))
        if self._limits.reached is not None:
            self._send(self._quota.reached(self._limits.reached))

    def _do(self, session: Session, request: Message) -> None:
        if request["task"] == "generate":
            self._generate(session, request["seed"], request["difficulty"] or None)
        elif request["task"] == "check":
            self._check(session)
        elif session.puzzle.system is None:
            self._explain(session)
        else:
            self._moves(session)

    def _check(self, session: Session) -> None:
        self._send(
            {"kind": "loaded", "title": session.puzzle.title, "generates": has_candidates(session)}
        )
        session.puzzle.title = None  # the page shows it, so the pictures need not
        for warning in session.puzzle.warnings:
            self._send(messages.warning_message(warning, self._draft.name))
        if session.puzzle.system is not None:
            self._check_moves(session)
            return
        search = session.assignments(self._limits)
        solutions = search.take(2)
        if self._limits.reached is not None:
            caption = "The best so far, not proved optimal" if search.unproved else "Found so far"
            for solution in solutions:
                self._show(session, solution, caption)
                self._send(messages.as_text(solution_text(solution, session.questions, PLAIN)))
            return
        found, has_objective = len(solutions), session.puzzle.optimises
        heading = _HEADINGS[found].format("optimal " if has_objective else "")
        self._tell_verdict(_VERDICTS[found], heading, "Explain")
        for number, solution in enumerate(solutions, 1):
            self._show(session, solution, f"Solution {number}" if found > 1 else "")
        self._show_clues(session, Checker(session, self._limits, False).diagnose(solutions))

    def _show_clues(self, session: Session, check: Diagnosis[SolutionData]) -> None:
        self._send(messages.marks("conflict", check.conflict))
        self._send(messages.marks("redundant", check.redundant))
        for note in messages.clue_notes(check):
            self._send(note)
        if check.conflict:
            with suppress(PuzzleError):  # too large to draw
                if svg := Illustrator(session.puzzle).conflict_svg(check.conflict):
                    caption = "The clues that conflict"
                    self._send({"kind": "figure", "caption": caption, "answers": [], "svg": svg})
        if check.solutions:
            self._send(messages.as_text(check_text(check, session.questions, PLAIN)))

    def _check_moves(self, session: Session) -> None:
        search = session.routes(self._limits)
        route = search.next()
        if route is None:
            if self._limits.reached is None:
                self._tell_verdict("none", "No moves reach a goal", None)
        else:
            count = len(route.moves)
            self._tell_verdict("solved", f"Solved in {count:,} move{'s' * (count != 1)}", "Moves")
            self._show(session, route, "")
            self._send(messages.as_text(solution_text(route, session.questions, PLAIN)))
            is_tied = search.next() is not None
            if search.warning is not None:
                self._send(messages.warning_message(search.warning, self._draft.name))
            elif is_tied:
                self._send(messages.note("These are the cheapest moves, but others tie with them."))
            elif self._limits.reached is None:
                self._send(messages.note("No other moves are as cheap."))

    def _explain(self, session: Session) -> None:
        explainer = Explainer(session, self._limits)
        explanation = explainer.run(False, None)
        blank = partial(Illustrator(session.puzzle).progress_svg, Notes())
        start = Slide(opening_text(explanation) or "The start.", [], blank)
        for frame in [start, *walk_through(explainer, explanation)]:
            self._tell_frame(frame)
        ending = harmless(closing_text(explanation, session.questions, False, None))
        self._send({"kind": "ending", "text": " ".join(ending.split())})

    def _moves(self, session: Session) -> None:
        search = session.routes(self._limits)
        route = search.next()
        if route is not None:
            draw = state_drawer(route)
            for index, label in enumerate(["The start.", *route.moves]):
                self._limits.check()
                self._tell_frame(Slide(label, [], partial(draw, index)))

    def _generate(self, session: Session, seed: int, difficulty: str | None) -> None:
        try:
            made = PuzzleSeries(session, seed, difficulty, self._limits).puzzle(1)
        except NoPuzzleError as error:
            self._send(failed(f"no puzzle: {error}"))
        except OutOfAttemptsError:
            self._send(stopped(f"the limit of {MAX_ATTEMPTS} attempts, none of them {difficulty}"))
        else:
            self._send({"kind": "generated", "text": made.source})

    def _show(self, session: Session, solution: SolutionData, caption: str) -> None:
        for message in messages.figure(solution, session.questions, caption):
            self._send(message)

    def _tell_verdict(self, verdict: str, heading: str, steps: str | None) -> None:
        self._send({"kind": "verdict", "verdict": verdict, "heading": heading, "steps": steps})

    def _tell_frame(self, frame: Slide) -> None:
        lines = messages.own_lines(frame.uses)
        self._send({"kind": "frame", "text": frame.text, "svg": frame.svg, "lines": lines})
