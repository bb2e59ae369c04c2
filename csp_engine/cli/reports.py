"""What is printed about one instance, as text or as JSON. Solutions go out as they are found."""

from __future__ import annotations

import io
import os
import sys
from abc import ABC, abstractmethod
from dataclasses import asdict
from pathlib import Path

from csp_engine.cli.progress import Progress
from csp_engine.cli.runs import Run
from csp_engine.cli.transcripts import CURRENT, in_turn
from csp_engine.model.errors import PuzzleError
from csp_engine.render.json_text import encode, members
from csp_engine.render.scalars import harmless, inline
from csp_engine.render.style import Style, TerminalStyle, glyphs_for
from csp_engine.render.text import solution_text
from csp_engine.solving.session import Session
from csp_engine.solving.solutions import SolutionData


def tell(message: str) -> None:
    """Print to standard error, after the results so far."""
    in_turn(print_error, message)


def tell_undrawn(path: Path) -> None:
    tell(f"Incomplete: `{path}` was not written, as time ran out.")


def print_text(text: str) -> None:
    sys.stdout.write(text)


def print_error(message: str) -> None:
    sys.stdout.flush()
    print("\n".join(map(harmless, message.split("\n"))), file=sys.stderr)


def output_style() -> Style:
    if (transcript := CURRENT.get()) is not None:
        return transcript.style
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    drawable = sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
    glyphs = glyphs_for(sys.stdout.encoding)
    return TerminalStyle(glyphs) if drawable and not plain else Style(glyphs)


def use_utf8() -> None:
    """JSON is UTF-8, whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


class Report(ABC):
    """`identity` holds the `id` of an `--each` line, if it has one."""

    def __init__(self, progress: Progress, line: int | None) -> None:
        self.identity: dict[str, object] = {}
        self._line = line  # of the `--each` file
        self._progress = progress
        self._title: str | None = None
        self._questions: list[str] = []

    def loaded(self, session: Session) -> None:
        self._title = session.puzzle.title
        self._questions = session.questions

    @abstractmethod
    def open_solutions(self, numbered: bool) -> None:
        """Expect solutions: several, if `numbered`."""

    @abstractmethod
    def solution(self, solution: SolutionData) -> None: ...

    @abstractmethod
    def finish(
        self, fields: dict[str, object], summary: str | None, run: Run, complete: bool
    ) -> None:
        """End with the command's verdict, which is given both as JSON keys and in words."""

    @abstractmethod
    def fail(self, error: PuzzleError) -> None:
        """Leave the output whole after bad input. The message itself goes to standard error."""

    def _write(self, text: str) -> None:
        self._progress.make_way(text)
        in_turn(print_text, text)


class JsonReport(Report):
    def __init__(self, progress: Progress, line: int | None) -> None:
        super().__init__(progress, line)
        self._lists_solutions = False
        self._held: str | None = None  # the first solution: alone, it goes out with the verdict
        self._streaming = False

    def open_solutions(self, numbered: bool) -> None:
        self._lists_solutions = True

    def solution(self, solution: SolutionData) -> None:
        text = encode(solution)
        if self._streaming:
            self._write(f", {text}")
        elif self._held is None:
            self._held = text
        else:
            self._write(f'{_opening(self.identity)}"solutions": [{self._held}, {text}')
            self._streaming = True

    def finish(
        self, fields: dict[str, object], summary: str | None, run: Run, complete: bool
    ) -> None:
        self._end(fields, {"complete": complete, "stats": asdict(run.stats())})
        _say_if_stopped(run)

    def fail(self, error: PuzzleError) -> None:
        self._lists_solutions = False
        if self._line is not None or self._streaming:
            self._end({"status": "error"}, {"error": str(error)})

    def _end(self, verdict: dict[str, object], rest: dict[str, object]) -> None:
        if self._streaming:
            self._write(f"], {members(verdict | rest)}}}\n")
        else:
            listed = f'"solutions": [{self._held or ""}], ' if self._lists_solutions else ""
            self._write(f"{_opening(self.identity | verdict)}{listed}{members(rest)}}}\n")


class TextReport(Report):
    def __init__(self, progress: Progress, line: int | None, with_stats: bool) -> None:
        super().__init__(progress, line)
        self._with_stats = with_stats
        self._style = output_style()
        self._numbered = False
        self._shown = 0

    def open_solutions(self, numbered: bool) -> None:
        self._numbered = numbered

    def solution(self, solution: SolutionData) -> None:
        text = solution_text(solution, self._questions, self._style)
        if self._numbered:
            text = f"{self._style.strong(f'Solution {self._shown + 1}')}\n{text}"
        if self._shown:
            text = f"\n{text}"
        elif self._line is not None:
            text = f"{self._name()}\n{text}"
        elif self._title:
            text = f"{self._style.strong(harmless(self._title))}\n\n{text}"
        self._write(f"{text}\n")
        self._shown += 1

    def finish(
        self, fields: dict[str, object], summary: str | None, run: Run, complete: bool
    ) -> None:
        if self._shown:
            self._write(f"\n{summary}\n" if summary else "")
        elif self._line is not None:
            self._write(f"{self._name()} {summary or 'No answer.'}\n")
        elif summary:
            self._write(f"{summary}\n")
        _say_if_stopped(run)
        if self._with_stats:
            stats = run.stats()
            counts = f"nodes: {stats.nodes:,}, failures: {stats.failures:,}"
            tell(f"{counts}, seconds: {stats.seconds:.3g}")
        if self._shown and self._line is not None:
            self._write("\n")

    def fail(self, error: PuzzleError) -> None:
        if self._line is not None:
            self._write(f"{self._name()} error\n")

    def _name(self) -> str:
        name = inline(self.identity["id"]) if self.identity else f"line {self._line}"
        return self._style.strong(f"{name}:")


def _opening(fields: dict[str, object]) -> str:
    return f"{{{members(fields)}, " if fields else "{"


def _say_if_stopped(run: Run) -> None:
    if run.search.warning is not None:
        tell(f"warning: {run.search.warning}")
    cause = run.stopped_by()
    if cause is not None:
        unproved = " The solution is not proved the best." if run.search.unproved else ""
        tell(f"Incomplete: {cause}.{unproved}")
