"""What runs on a worker. `serve` never changes its arguments, so any version can refuse another."""

from __future__ import annotations

import pickle
import threading
import traceback
from typing import Any, Final, Protocol

import csp_engine
from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import PuzzleError
from csp_engine.parallel.packing import pack

# The first of the two things that `serve` gives.
DONE: Final = "done"
RAISED: Final = "raised"
NEEDS_JOB: Final = "needs job"
OTHER_VERSION: Final = "other version"

_JOBS_KEPT: Final = 3
_THREAD: Final = threading.local()  # threads share no solver


class Job(Protocol):
    def work(self, task: Any, deadline: Deadline) -> object:
        """Each task of a job gets the same `deadline` object, as solvers hold on to it."""


def serve(
    version: str, key: str, job: bytes | None, task: bytes, seconds: float, serial: int
) -> tuple[str, bytes]:
    """Do a task. The `serial` keeps an executor that caches results from merging two calls."""
    if version != csp_engine.__version__:
        return OTHER_VERSION, csp_engine.__version__.encode()
    kept: dict[str, tuple[Job, Deadline]] = vars(_THREAD).setdefault("jobs", {})
    ends = Deadline(seconds).ends
    try:
        # Held only here while it runs: a job that an exception stops midway is never reused.
        if key in kept:
            unpacked, deadline = kept.pop(key)
        elif job is None:
            return NEEDS_JOB, b""
        else:
            unpacked, deadline = pickle.loads(job), Deadline()
        deadline.ends = ends
        result = pack(unpacked.work(pickle.loads(task), deadline))
    except Exception as error:
        return RAISED, pack(portable(error))
    kept[key] = unpacked, deadline
    if len(kept) > _JOBS_KEPT:
        del kept[next(iter(kept))]
    return DONE, result


def portable(error: Exception) -> Exception:
    """The error, or if it cannot travel, one that tells of it."""
    if not isinstance(error, PuzzleError):
        error.add_note("On a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    try:
        pickle.loads(pack(error))
    except Exception:
        return RuntimeError(f"a worker raised {error!r}")
    return error
