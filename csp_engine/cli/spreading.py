"""`--jobs` and `--scheduler`: the workers, and the lines of `--each` spread over them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import IO, Any

from csp_engine.cli import transcripts
from csp_engine.cli.instances import Instances
from csp_engine.cli.options import Options
from csp_engine.cli.reports import output_style, print_error, print_text, tell
from csp_engine.cli.transcripts import TooLongError, Transcript
from csp_engine.loading.batches import Entry
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.parallel.dispatching import LOST
from csp_engine.parallel.ordering import as_they_come, in_order
from csp_engine.parallel.pools import Cluster, LocalPool


def workers(options: Options) -> Executor:
    if options.scheduler is not None:
        return Cluster(options.scheduler, tell)
    return LocalPool(options.jobs)


class _Answering:
    """On a worker: a line's exit status, identity and output, or None if that is too long."""

    def __init__(self, instances: Instances) -> None:
        self._instances = instances
        self._style = output_style()

    def __call__(self, line: tuple[int, Entry], _: Deadline) -> object:
        transcript = Transcript(self._style)
        token = transcripts.CURRENT.set(transcript)
        try:
            return self._instances.answer(*line), transcript.identity, transcript.events
        except TooLongError:
            return None
        finally:
            transcripts.CURRENT.reset(token)


def answer_spread(
    executor: Executor, instances: Instances, file: IO[Any], actions: Sequence[Callable[..., None]]
) -> Generator[int, None, None]:
    """Print the answer of each line in order, and give its exit status."""
    by_name = {each.__name__: each for each in (print_text, print_error, instances.warn, *actions)}
    if file.seekable():
        lines: Any = instances.batch.entries(file)
    else:
        # Its thread may be waiting for input to the end, which would block the closing of `file`.
        lines = as_they_come(instances.batch.entries(os.fdopen(os.dup(file.fileno()), "rb")))
    results = in_order(executor, _Answering(instances), lines, Deadline(), sys.stdout.flush)
    with closing(results):
        for (number, line), result in results:
            if result is None:
                yield instances.answer(number, line)  # here its output can stream
            elif result is LOST:
                yield _report_deaths(instances, number, line)
            else:
                status, identity, events = result
                try:
                    for name, texts in events:
                        by_name[name](*texts)
                except PuzzleError as error:
                    status = instances.fail(number, identity, error)
                yield status


def _report_deaths(instances: Instances, number: int, line: Entry) -> int:
    identity: dict[str, object] = {}
    with suppress(PuzzleError):
        identity = instances.read(number, line)[1]
    message = f"{instances.options.each}:{number}: every worker that took up this line died"
    hint = "it may need more memory than they have, or a plugin may crash"
    return instances.fail(number, identity, PuzzleError(message, None, hint))
