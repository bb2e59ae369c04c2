"""From the options to instances of a puzzle: one, or one for each line of `--each`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING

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
from csp_engine.cli.transcripts import CURRENT, in_turn

if TYPE_CHECKING:
    from concurrent.futures import Executor

Answer = Callable[[Run, Report], int]

# Of the statuses of the lines of `--each`, the first of these that occurs is the command's.
_GRAVEST_FIRST = (exits.INTERRUPTED, exits.BAD_INPUT, exits.LIMIT)


def answer_all(
    options: Options, answer: Answer, actions: Sequence[Callable[..., None]] = ()
) -> int:
    """Have a command answer each instance. Gives the exit status.

    For workers, `answer` must pickle, and `actions` are those of its own that it does `in_turn`.
    """
    if [options.puzzle, options.data, options.each].count("-") > 1:
        raise click.UsageError("only one of PUZZLE, --data and --each can read standard input.")
    if options.as_json:
        use_utf8()
    instances = Instances(options, answer)
    with _workers(options) as executor:
        if options.each is None:
            return instances.answer(None, b"", executor)
        try:
            file = click.open_file(options.each, "rb")
        except OSError as error:
            raise PuzzleError(f"cannot read `{options.each}`: {error.strerror}") from None
        with file:
            if executor is None:
                return _gravest(instances.answer_each(stream_lines(file)))
            from csp_engine.cli.spreading import answer_spread

            return _gravest(answer_spread(executor, instances, file, actions))


def numbered(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def _workers(options: Options) -> AbstractContextManager[Executor | None]:
    if options.jobs == 1 and options.scheduler is None:
        return nullcontext()
    from csp_engine.cli.spreading import workers

    return workers(options)


def _gravest(each_status: Generator[int, None, None]) -> int:
    statuses = set()
    with closing(each_status):
        for status in each_status:
            statuses.add(status)
            if status == exits.INTERRUPTED:
                break
    return next((status for status in _GRAVEST_FIRST if status in statuses), exits.ANSWERED)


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


class Instances:
    def __init__(self, options: Options, answer: Answer) -> None:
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
            run.model = self._model(fields, run.deadline)
        except OutOfTimeError:
            return
        except KeyboardInterrupt:
            run.interrupted = True
            return
        report.loaded(run.model)
        for warning in run.model.warnings:
            in_turn(self.warn, warning)

    def _model(self, fields: Mapping[str, object], deadline: Deadline) -> Model:
        options = self.options
        with alarm(deadline):
            model = (self._inputs or _Inputs(options)).model(fields, deadline)
            if options.without:
                model.drop(*options.without)
            for text in options.assumptions:
                model.assume(text)
        return model


def _fail(report: Report, error: PuzzleError) -> int:
    report.fail(error)
    tell(str(error))
    return exits.BAD_INPUT
