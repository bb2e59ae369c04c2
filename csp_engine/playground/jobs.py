"""What a worker does for the page: check, explain, show the moves, or generate."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from csp_engine.api.checking import Check, Checker
from csp_engine.api.drafts import Draft, has_candidates
from csp_engine.api.explaining import Explainer
from csp_engine.api.generating import MAX_ATTEMPTS, NoPuzzleError, OutOfAttemptsError, Series
from csp_engine.api.loading import Deadline, OutOfTimeError, PuzzleError
from csp_engine.api.model import Model
from csp_engine.api.results import Result, Solution
from csp_engine.api.search import MEMORY_LIMIT, TIME_LIMIT, Search
from csp_engine.api.starting import new_search
from csp_engine.pictures.moves import state_drawer
from csp_engine.pictures.puzzles import Illustrator
from csp_engine.pictures.walkthrough import Frame, walk_through
from csp_engine.playground import messages
from csp_engine.playground.limits import Limits, Message, failed, stopped
from csp_engine.playground.messages import PLAIN
from csp_engine.render.checks import check_text
from csp_engine.render.explanations import ending_text
from csp_engine.render.scalars import harmless
from csp_engine.render.text import solution_text

_VERDICTS: Final = ("none", "unique", "multiple")
_HEADINGS: Final = ("No solution", "Exactly one {}solution", "More than one {}solution")


class _Finished(Search):
    """Hands a check the solutions that are already on the page, as the rest may take longer."""

    def __init__(self, result: Result) -> None:
        super().__init__(Deadline())
        self._result = result

    def collect(self, most: int | None) -> Result:
        return self._result


class Job:
    """Sends what it finds as it goes, so that a limit loses only the rest."""

    def __init__(self, draft: Draft, limits: Limits, send: Callable[[Message], None]) -> None:
        self._draft = draft
        self._limits = limits
        self._send = send
        self._deadline = Deadline(limits.seconds)

    def run(self, request: Message) -> None:
        try:
            model = self._draft.model(self._deadline)
            if request["task"] == "generate":
                self._generate(model, request["seed"], request["difficulty"] or None)
            elif request["task"] == "check":
                self._check(model)
            elif model._puzzle.system is None:
                self._explain(model)
            else:
                self._moves(model)
        except PuzzleError as error:
            self._send(messages.error_message(error, self._draft.name))
        except OutOfTimeError:
            self._send(self._limits.reached(TIME_LIMIT))
        except MemoryError:
            self._send(self._limits.reached(MEMORY_LIMIT))

    def _check(self, model: Model) -> None:
        self._send({"kind": "loaded", "title": model.title, "generates": has_candidates(model)})
        model._puzzle.title = None  # the page shows it, so the pictures need not
        for warning in model.warnings:
            self._send(messages.warning_message(warning, self._draft.name))
        if model._puzzle.system is not None:
            self._check_moves(model)
            return
        search = new_search(model, self._deadline, "auto", 0)
        result = search.collect(2)
        if search.limit is not None:
            self._tell_limit(search)
            caption = "The best so far, not proved optimal" if search.unproved else "Found so far"
            for solution in result.solutions:
                self._show(model, solution, caption)
                self._send(messages.as_text(solution_text(solution, model.questions, PLAIN)))
            return
        found, has_objective = len(result.solutions), model._puzzle.objective is not None
        heading = _HEADINGS[found].format("optimal " if has_objective else "")
        self._tell_verdict(_VERDICTS[found], heading, None if has_objective else "Explain")
        for number, solution in enumerate(result.solutions, 1):
            self._show(model, solution, f"Solution {number}" if found > 1 else "")
        checker = Checker(model, self._deadline, _Finished(result))
        self._show_clues(model, checker.run(None))
        self._tell_limit(checker)

    def _show_clues(self, model: Model, check: Check) -> None:
        self._send(messages.marks("conflict", check.conflict))
        self._send(messages.marks("redundant", check.redundant))
        for note in messages.clue_notes(check):
            self._send(note)
        if check.solutions:
            self._send(messages.as_text(check_text(check, model.questions, PLAIN)))

    def _check_moves(self, model: Model) -> None:
        search = self._path_search(model)
        route = search.next()
        if route is None:
            if search.limit is None:
                self._tell_verdict("none", "No moves reach a goal", None)
        else:
            count = len(route.moves)
            self._tell_verdict("solved", f"Solved in {count:,} move{'s' * (count != 1)}", "Moves")
            self._show(model, route, "")
            self._send(messages.as_text(solution_text(route, model.questions, PLAIN)))
            is_tied = search.next() is not None
            if search.warning is not None:
                self._send(messages.warning_message(search.warning, self._draft.name))
            elif is_tied:
                self._send(messages.note("These are the cheapest moves, but others tie with them."))
            elif search.limit is None:
                self._send(messages.note("No other moves are as cheap."))
        self._tell_limit(search)

    def _explain(self, model: Model) -> None:
        explainer = Explainer(model, self._deadline)
        explanation = explainer.run(False, None)
        start = Frame("The start.", [], lambda: Illustrator(model).progress_svg({}, ()))
        for frame in [start, *walk_through(explainer, explanation)]:
            self._tell_frame(frame)
        ending = harmless(ending_text(explanation, False, None))
        self._send({"kind": "ending", "text": " ".join(ending.split())})
        self._tell_limit(explainer)

    def _moves(self, model: Model) -> None:
        search = self._path_search(model)
        route = search.next()
        if route is not None:
            draw = state_drawer(route)
            for index, label in enumerate(["The start.", *route.moves]):
                self._deadline.check()
                self._tell_frame(Frame(label, [], partial(draw, index)))
        self._tell_limit(search)

    def _generate(self, model: Model, seed: int, difficulty: str | None) -> None:
        try:
            made = Series(model, seed, difficulty, self._deadline).puzzle(1)
        except NoPuzzleError as error:
            self._send(failed(f"no puzzle: {error}"))
        except OutOfAttemptsError:
            self._send(stopped(f"the limit of {MAX_ATTEMPTS} attempts, none of them {difficulty}"))
        else:
            self._send({"kind": "generated", "text": made.source})

    def _path_search(self, model: Model) -> Search:
        return new_search(model, self._deadline, "auto", 0, memory=self._limits.megabytes)

    def _show(self, model: Model, solution: Solution, caption: str) -> None:
        for message in messages.figure(solution, model.questions, caption):
            self._send(message)

    def _tell_verdict(self, verdict: str, heading: str, steps: str | None) -> None:
        self._send({"kind": "verdict", "verdict": verdict, "heading": heading, "steps": steps})

    def _tell_frame(self, frame: Frame) -> None:
        lines = messages.own_lines(frame.uses)
        self._send({"kind": "frame", "text": frame.text, "svg": frame.svg, "lines": lines})

    def _tell_limit(self, search: Search) -> None:
        if search.limit is not None:
            self._send(self._limits.reached(search.limit))
