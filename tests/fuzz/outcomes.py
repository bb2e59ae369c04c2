"""Gives one input to one reader through the command line, and says how that ended."""

import json
import signal
import traceback
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from click.testing import CliRunner

from csp_engine.cli import exits
from csp_engine.cli.main import commands

ANSWER, REFUSED, LIMIT, FAULT = "answer", "refused", "limit", "fault"
_KINDS = {
    exits.ANSWERED: ANSWER,
    exits.NO_SOLUTION: ANSWER,
    exits.BAD_INPUT: REFUSED,
    exits.LIMIT: LIMIT,
}
_FOLDER = TemporaryDirectory(prefix="csp-fuzz-")


@dataclass(frozen=True)
class Outcome:
    kind: str
    text: str  # what was printed; for a fault, its type and place
    details: str = ""


class Hang(BaseException):
    """Not an `Exception`, so that nothing on the way out can swallow it."""


def outcome_of(reader, data, seconds, patience):
    """The command has a time limit of `seconds`, and hangs if it computes for `patience`."""
    arguments, files = reader.command(data, seconds)
    with chdir(_FOLDER.name):
        for name, content in files.items():
            Path(name).write_bytes(content)
        started = monotonic()
        try:
            with _watchdog(patience):
                result = CliRunner().invoke(commands, arguments, catch_exceptions=False)
        except (Exception, Hang) as error:
            return _fault(error)
    if "Incomplete: out of memory" in result.stderr:
        return Outcome(FAULT, "out of memory")
    if result.exit_code not in _KINDS or result.stderr.startswith("Usage:"):
        return Outcome(FAULT, f"exit status {result.exit_code}", result.stderr)
    try:
        printed = _without_statistics(result.stdout) if "--json" in arguments else result.stdout
    except ValueError:
        return Outcome(FAULT, "the output is not JSON", result.stdout)
    kind = _KINDS[result.exit_code]
    if arguments[0] == "minizinc" and kind == ANSWER and monotonic() - started >= seconds:
        kind = LIMIT  # it exits with 0 all the same
    if "Incomplete: " in result.stderr:
        kind = LIMIT  # for one line of `--each`, while another line is bad
    return Outcome(kind, printed + result.stderr)


def _without_statistics(output):
    lines = [json.loads(line, parse_int=str) for line in output.split("\n") if line]
    return "".join(f"{line | {'stats': None}}\n" for line in lines)


def _fault(error):
    frames = traceback.extract_tb(error.__traceback__)
    last = ([frame for frame in frames if "csp_engine" in frame.filename] or frames)[-1]
    place = f"{Path(last.filename).name}, {last.name}"
    details = "".join(traceback.format_exception(error, limit=-40))
    return Outcome(FAULT, f"{type(error).__name__} in {place}", details)


@contextmanager
def _watchdog(seconds):
    """Counts processor time, so a busy machine is no hang."""

    def bark(*_):
        raise Hang

    previous = signal.signal(signal.SIGPROF, bark)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
