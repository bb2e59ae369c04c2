"""From the options to instances of a puzzle: one, or one for each line of `--each`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping

import click

from csp_engine.api.loading import (
    Deadline,
    OutOfTimeError,
    PuzzleError,
    PuzzleFile,
    read_data,
    read_line,
    read_settings,
    stream_lines,
)
from csp_engine.api.model import Model
from csp_engine.cli import exits
from csp_engine.cli.alarm import alarm
from csp_engine.cli.options import Options
from csp_engine.cli.progress import Progress
from csp_engine.cli.reports import JsonReport, Report, TextReport, tell, use_utf8
from csp_engine.cli.runs import Run

Answer = Callable[[Run, Report], int]

# Of the statuses of the lines of `--each`, the first of these that occurs is the command's.
_GRAVEST_FIRST = (exits.INTERRUPTED, exits.BAD_INPUT, exits.LIMIT)


def answer_all(options: Options, answer: Answer) -> int:
    """Have a command answer each instance. Gives the exit status."""
    if [options.puzzle, options.data, options.each].count("-") > 1:
        raise click.UsageError("only one of PUZZLE, --data and --each can read standard input.")
    if options.as_json:
        use_utf8()
    instances = _Instances(options, answer)
    if options.each is None:
        return instances.answer(None, b"")
    try:
        lines = click.open_file(options.each, "rb")
    except OSError as error:
        raise PuzzleError(f"cannot read `{options.each}`: {error.strerror}") from None
    with lines:
        return instances.answer_each(stream_lines(lines))


class _Inputs:
    """The parsed puzzle, and the params that all its instances share."""

    def __init__(self, options: Options) -> None:
        self._file = PuzzleFile.open(options.puzzle)
        self._data = {} if options.data is None else read_data(options.data)
        self._settings = read_settings(options.settings)
        self._file.check_names([*self._data, *self._settings])

    def model(self, fields: Mapping[str, object], deadline: Deadline) -> Model:
        own = {name: value for name, value in fields.items() if name in self._file.params}
        return self._file.model(self._data | own | self._settings, deadline)


class _Instances:
    def __init__(self, options: Options, answer: Answer) -> None:
        self._options = options
        self._answer = answer
        self._warned: set[str] = set()
        # A lone instance reads them on its own clock, and a bad file stops a batch at once.
        self._inputs = None if options.each is None else _Inputs(options)

    def answer_each(self, lines: Iterable[bytes]) -> int:
        statuses = set()
        for number, line in enumerate(lines, 1):
            if line.strip():
                statuses.add(self.answer(number, line))
                sys.stdout.flush()
            if exits.INTERRUPTED in statuses:
                break
        return next((status for status in _GRAVEST_FIRST if status in statuses), exits.ANSWERED)

    def answer(self, number: int | None, line: bytes) -> int:
        """Answer the one instance, or that of a numbered line."""
        options = self._options
        progress = Progress()
        run = Run(options, progress)
        report: Report = (
            JsonReport(progress, number)
            if options.as_json
            else TextReport(progress, number, options.stats)
        )
        try:
            fields = {} if number is None else read_line(str(options.each), number, line)
            if "id" in fields:
                report.identity = {"id": fields["id"]}
            self._load(run, report, fields)
            return self._answer(run, report)
        except PuzzleError as error:
            report.fail(error)
            tell(str(error))
            return exits.BAD_INPUT

    def _load(self, run: Run, report: Report, fields: Mapping[str, object]) -> None:
        try:
            run.model = self._model(fields, run.deadline)
        except OutOfTimeError:
            return
        except KeyboardInterrupt:
            run.interrupted = True
            return
        report.loaded(run.model)
        for warning in run.model.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                tell(f"warning: {warning}")

    def _model(self, fields: Mapping[str, object], deadline: Deadline) -> Model:
        options = self._options
        with alarm(deadline):
            model = (self._inputs or _Inputs(options)).model(fields, deadline)
            if options.without:
                model.drop(*options.without)
            for text in options.assumptions:
                model.assume(text)
        return model
