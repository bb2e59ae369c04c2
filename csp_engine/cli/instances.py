"""From the options to instances of a puzzle: one, or one for each line of `--each`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Mapping
from typing import IO, TYPE_CHECKING, Any

from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.options import Options
from csp_engine.cli.progress import Progress
from csp_engine.cli.reports import JsonReport, Report, TextReport, tell
from csp_engine.cli.runs import Run
from csp_engine.cli.transcripts import CURRENT, in_turn
from csp_engine.loading.batches import Batch, Entry
from csp_engine.loading.files import PuzzleFile
from csp_engine.loading.params import GivenParams
from csp_engine.model.deadline import TIME_LIMIT, Deadline, OutOfTimeError
from csp_engine.model.errors import PuzzleError
from csp_engine.solving.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Executor

Command = Callable[[Run, Report], int]  # answers one instance, and gives its exit status


class _Inputs:
    """The parsed puzzle, and the params that all its instances share."""

    def __init__(self, options: Options) -> None:
        self.file = PuzzleFile.open(options.puzzle)
        self._data, self._settings = GivenParams(self.file), GivenParams(self.file)
        for argument in options.data:
            self._data.add_data(argument)
        for setting in options.settings:
            self._settings.add_setting(setting)
        self.warnings = self._data.warnings

    def session(self, fields: Mapping[str, object], deadline: Deadline) -> Session:
        data, settings = self._data, self._settings
        own = {name: value for name, value in fields.items() if name in self.file.params}
        try:
            session = self.file.session(data.values | own | settings.values, deadline)
        except PuzzleError:
            if not (data.fallbacks or settings.fallbacks):
                raise
            params = data.values | data.fallbacks | own | settings.values | settings.fallbacks
            return self.file.session(params, deadline)
        session.puzzle.warnings += data.doubts
        return session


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
            self.batch = Batch(options.each, self._inputs.file)

    def answer_each(self, stream: IO[Any]) -> Generator[int, None, None]:
        for number, line in self.batch.entries(stream):
            status = self.answer(number, line)
            sys.stdout.flush()
            yield status

    def answer(self, number: int | None, line: Entry, executor: Executor | None = None) -> int:
        """Answer the one instance, or that of a numbered line."""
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

    def read(self, number: int | None, line: Entry) -> tuple[dict[str, object], dict[str, object]]:
        """A line's fields, and those of them that are echoed."""
        fields = {} if number is None else self.batch.fields(number, line)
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
            inputs = self._inputs or _Inputs(options)
            slip = inputs.file.misnamed(fields)
            for warning in inputs.warnings + ([] if slip is None else [f"{options.each}: {slip}"]):
                in_turn(self.warn, warning)
            session = inputs.session(fields, deadline)
            if options.without:
                session.drop(*options.without)
            for text in options.assumptions:
                session.assume(text)
        return session


def _fail(report: Report, error: PuzzleError) -> int:
    report.fail(error)
    tell(str(error))
    return exits.BAD_INPUT
