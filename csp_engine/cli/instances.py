"""From the options to instances of a puzzle: one, or one for each line of `--each`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.options import Options
from csp_engine.cli.progress import Progress
from csp_engine.cli.reports import JsonReport, Report, TextReport, tell
from csp_engine.cli.runs import Run
from csp_engine.cli.transcripts import CURRENT, in_turn
from csp_engine.loading.files import PuzzleFile
from csp_engine.loading.params import read_data, read_line, read_settings
from csp_engine.model.deadline import TIME_LIMIT, Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.solving.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Executor

Command = Callable[[Run, Report], int]  # answers one instance, and gives its exit status


def numbered(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


class _Inputs:
    """The parsed puzzle, and the params that all its instances share."""

    def __init__(self, options: Options) -> None:
        self._file = PuzzleFile.open(options.puzzle)
        self._data = {} if options.data is None else read_data(options.data)
        self._settings = read_settings(options.settings)
        self._file.check_names([*self._data, *self._settings])

    def session(self, fields: Mapping[str, object], deadline: Deadline) -> Session:
        own = {name: value for name, value in fields.items() if name in self._file.params}
        return self._file.session(self._data | own | self._settings, deadline)


class Instances:
    def __init__(self, options: Options, answer: Command) -> None:
        self.options = options
        self._answer = answer
        self._warned: set[str] = set()
        # A lone instance reads them on its own clock, and a bad file stops a batch at once.
        self._inputs: _Inputs | None = None
        if options.each is not None:
            with alarm(options.allowance()):
                self._inputs = _Inputs(options)

    def answer_each(self, lines: Iterable[bytes]) -> Generator[int, None, None]:
        for number, line in numbered(lines):
            status = self.answer(number, line)
            sys.stdout.flush()
            yield status

    def answer(self, number: int | None, line: bytes, executor: Executor | None = None) -> int:
        """Command the one instance, or that of a numbered line."""
        progress = Progress()
        run = Run(self.options, progress, executor)
        report = self._report(progress, number)
        try:
            fields, report.identity = self.read(number, line)
            if (transcript := CURRENT.get()) is not None:
                transcript.identity = report.identity
            self._load(run, report, fields)
            return self._answer(run, report)
        except PuzzleError as error:
            return _fail(report, error)

    def read(self, number: int | None, line: bytes) -> tuple[dict[str, object], dict[str, object]]:
        """A line's fields, and those of them that are echoed."""
        fields = {} if number is None else read_line(str(self.options.each), number, line)
        return fields, {"id": fields["id"]} if "id" in fields else {}

    def fail(self, number: int, identity: dict[str, object], error: PuzzleError) -> int:
        report = self._report(Progress(), number)
        report.identity = identity
        return _fail(report, error)

    def warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            tell(f"warning: {warning}")

    def _report(self, progress: Progress, number: int | None) -> Report:
        if self.options.as_json:
            return JsonReport(progress, number)
        return TextReport(progress, number, self.options.stats)

    def _load(self, run: Run, report: Report, fields: Mapping[str, object]) -> None:
        try:
            run.session = self._session(fields, run.limits)
        except (OutOfTimeError, KeyboardInterrupt) as stop:
            run.limits.reached = TIME_LIMIT
            run.limits.is_interrupted = isinstance(stop, KeyboardInterrupt)
            return
        report.loaded(run.session)
        for warning in run.session.puzzle.warnings:
            in_turn(self.warn, warning)

    def _session(self, fields: Mapping[str, object], deadline: Deadline) -> Session:
        options = self.options
        with alarm(deadline):
            session = (self._inputs or _Inputs(options)).session(fields, deadline)
            if options.without:
                session.drop(*options.without)
            for text in options.assumptions:
                session.assume(text)
        return session


def _fail(report: Report, error: PuzzleError) -> int:
    report.fail(error)
    tell(str(error))
    return exits.BAD_INPUT
