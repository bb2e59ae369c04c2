"""What runs on a worker. `serve` never changes its arguments, so any version can refuse another."""

from __future__ import annotations

import pickle
import threading
import traceback
from typing import Any, Final, Protocol

from csp_engine.model.errors import PuzzleError
from csp_engine.solving.limits import Limits
from csp_engine.version import __version__

# The first of the two things that `serve` gives.
DONE: Final = "done"
RAISED: Final = "raised"
NEEDS_JOB: Final = "needs job"
OTHER_VERSION: Final = "other version"

_JOBS_KEPT: Final = 3
_THREAD: Final = threading.local()  # threads share no solver


class Job(Protocol):
    def work(self, task: Any, limits: Limits) -> object: ...


def serve(
    version: str, key: str, job: bytes | None, task: bytes, seconds: float, serial: int
) -> tuple[str, bytes]:
    """Do a task. The `serial` keeps an executor that caches results from merging two calls."""
    if version != __version__:
        return OTHER_VERSION, __version__.encode()
    kept: dict[str, Job] = vars(_THREAD).setdefault("jobs", {})
    limits = Limits(seconds)
    try:
        # Held only here while it runs: a job that an exception stops midway is never reused.
        if key in kept:
            unpacked = kept.pop(key)
        elif job is None:
            return NEEDS_JOB, b""
        else:
            unpacked = pickle.loads(job)
        result = pickle.dumps(unpacked.work(pickle.loads(task), limits))
    except Exception as error:
        return RAISED, pickle.dumps(portable(error))
    kept[key] = unpacked
    if len(kept) > _JOBS_KEPT:
        del kept[next(iter(kept))]
    return DONE, result


def portable(error: Exception) -> Exception:
    """The error, or if it cannot travel, one that tells of it."""
    if not isinstance(error, PuzzleError):
        error.add_note("On a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"a worker raised {error!r}")
    return error
