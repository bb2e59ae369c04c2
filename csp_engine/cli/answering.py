"""A command on each instance: here, or on workers."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING

import click

from csp_engine.cli import exits
from csp_engine.cli.instances import Command, Instances
from csp_engine.cli.options import Options
from csp_engine.cli.reports import use_utf8
from csp_engine.loading.params import named_file
from csp_engine.model.errors import PuzzleError

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Of the statuses of the lines of `--each`, the first of these that occurs is the command's.
_GRAVEST_FIRST = (exits.INTERRUPTED, exits.BAD_INPUT, exits.LIMIT)


def answer_all(
    options: Options, answer: Command, actions: Sequence[Callable[..., None]] = ()
) -> int:
    """Have a command answer each instance. Gives the exit status.

    For workers, `answer` must pickle, and `actions` are those of its own that it does `in_turn`.
    """
    if options.files().count("-") > 1:
        raise click.UsageError("only one of PUZZLE, --data and --each can read standard input.")
    if options.as_json:
        use_utf8()
    instances = Instances(options, answer)
    with _workers(options) as executor:
        if options.each is None:
            return instances.answer(None, b"", executor)
        path = named_file(options.each)[1]
        try:
            file = click.open_file(path, "rb")
        except OSError as error:
            raise PuzzleError(f"cannot read `{path}`: {error.strerror}") from None
        with file:
            if executor is None:
                return _gravest(instances.answer_each(file))
            from csp_engine.cli.spreading import answer_spread

            return _gravest(answer_spread(executor, instances, file, actions))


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
