"""What goes wrong in users' code, as an error that shows their frames and none of ours."""

from __future__ import annotations

import importlib
import os
import traceback

from csp_engine.model.deadline import StoppedError
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Span

# Compiled frames name their files from the package down.
_NOT_THEIRS = (
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    os.path.dirname(importlib.__file__) + os.sep,
    "csp_engine/",
    "<frozen ",
)


def users_fault(culprit: str, error: BaseException, span: Span | None = None) -> PuzzleError:
    """The error to raise for theirs. A limit that struck inside their code stays a limit."""
    if isinstance(error, (StoppedError, MemoryError)):
        raise error
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link is not None:
        link.stack[:] = [each for each in link.stack if not each.filename.startswith(_NOT_THEIRS)]
        link = link.__cause__ or link.__context__
    shown = "".join(report.format()).rstrip().replace("\n", "\n  ")
    return PuzzleError(f"{culprit} raised {type(error).__name__}", span, shown)
