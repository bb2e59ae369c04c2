"""The tasks of one job on an executor, and what is done when a worker dies."""

from __future__ import annotations

import os
import pickle
from collections import deque
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import perf_counter
from typing import Any, Final

from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import WorkerError
from csp_engine.parallel import worker
from csp_engine.parallel.executors import AnyExecutor, adapted, check_connection, no_executor, width
from csp_engine.parallel.pools import LocalPool, interrupts_held
from csp_engine.version import __version__

LOST: Final = object()  # the result of a task whose worker died

_PATIENCE_SECONDS: Final = 0.05
_SMALL_JOB: Final = 30_000  # bytes; a larger one goes only to workers that ask for it
_MOST_MISHAPS: Final = 2
_RECOUNT_SECONDS: Final = 5.0  # a cluster may grow


@dataclass(eq=False)
class Ticket:
    """A task, and then its result."""

    task: Any
    result: Any = None
    retries: int = 0
    mishaps: int = 0


class Dispatcher:
    """A task counts only once its result is here, so one that is lost can be run again."""

    def __init__(
        self,
        executor: AnyExecutor,
        job: worker.Job,
        deadline: Deadline,
        patience: float = _PATIENCE_SECONDS,
    ) -> None:
        self._patience = patience
        self._executor = adapted(executor)
        self._job = pickle.dumps(job)
        self._key = os.urandom(16).hex()
        self._deadline = deadline
        self._serials = count()
        self._running: dict[Future[tuple[str, bytes]], Ticket] = {}
        self._waiting: deque[Ticket] = deque()
        self._suspects: deque[Ticket] = deque()  # each runs alone, so a death is its own
        self._width, self._counted = width(self._executor), perf_counter()

    @property
    def width(self) -> int:
        if perf_counter() > self._counted + _RECOUNT_SECONDS:
            self._counted = perf_counter()
            with suppress(Exception):  # if the cluster is gone, the tasks will tell
                self._width = width(self._executor)
        return self._width

    def __len__(self) -> int:
        return len(self._running) + len(self._waiting) + len(self._suspects)

    def add(self, ticket: Ticket) -> None:
        self._waiting.append(ticket)

    def retry(self, ticket: Ticket) -> bool:
        """Run a lost task again. False if it has been shown to kill whoever runs it."""
        # Dask has already tried it on several workers.
        if ticket.retries == (2 if isinstance(self._executor, LocalPool) else 1):
            return False
        ticket.retries += 1
        self._suspects.append(ticket)
        return True

    def dispatch(self) -> None:
        """Keep a task ready behind each running one."""
        if self._suspects and not self._running:
            self._submit(self._suspects.popleft())
        if self._suspects or any(ticket.retries for ticket in self._running.values()):
            return
        while self._waiting and len(self._running) < 2 * self.width:
            self._submit(self._waiting.popleft())

    def finished(self) -> list[Ticket]:
        """The tasks that have ended, after a moment's wait at most. Raises what a task raised."""
        self.dispatch()
        with interrupts_held():  # or one could leave a future locked
            done, _ = wait(self._running, self._patience, FIRST_COMPLETED)
            # `wait` misses a cancelled future until a worker takes it up, which may be never.
            done.update(future for future in self._running if future.cancelled())
        pool = self._executor
        check_connection(pool)
        if isinstance(pool, LocalPool):
            is_broken = any(isinstance(_error_of(future), BrokenExecutor) for future in done)
            if is_broken or (not done and pool.has_lost_a_worker()):
                pool.shutdown()
                lost, self._running = list(self._running.values()), {}
                for ticket in lost:
                    ticket.result = LOST
                return lost
        ended = [(future, self._running.pop(future)) for future in done]
        return [ticket for future, ticket in ended if self._receive(future, ticket)]

    def close(self) -> None:
        if isinstance(self._executor, LocalPool) and self._running:
            self._executor.shutdown()
        for future in self._running:
            future.cancel()
        self._running = {}

    def _submit(self, ticket: Ticket, is_asked_for: bool = False) -> None:
        job = self._job if is_asked_for or len(self._job) < _SMALL_JOB else None
        seconds = self._deadline.ends - perf_counter()
        call = __version__, self._key, job, pickle.dumps(ticket.task), seconds
        try:
            future = self._executor.submit(worker.serve, *call, next(self._serials))
        except Exception as error:
            if isinstance(error, RuntimeError) and not isinstance(error, BrokenExecutor):
                raise WorkerError(f"the executor takes no more tasks: {error}") from error
            future = Future()
            future.set_exception(error)
        if not isinstance(future, Future):
            raise no_executor(self._executor)
        self._running[future] = ticket

    def _receive(self, future: Future[tuple[str, bytes]], ticket: Ticket) -> bool:
        error = _error_of(future)
        if isinstance(error, Exception):
            if type(error).__name__ == "KilledWorker":  # Dask's, which may not be installed
                ticket.result = LOST
                return True
            if isinstance(error, BrokenExecutor) or ticket.mishaps == _MOST_MISHAPS:
                raise _failure(error) from error
            # Dask cancels all tasks when it restarts. It gives other errors too, as when a worker
            # dies just after handing in its result.
            ticket.mishaps += 1
            self._submit(ticket)
            return False
        outcome, data = future.result()
        if outcome == worker.NEEDS_JOB:
            self._submit(ticket, is_asked_for=True)
            return False
        if outcome == worker.OTHER_VERSION:
            message = f"a worker has csp-engine {data.decode()}, not {__version__}"
            raise WorkerError(message, None, "install the same version everywhere")
        if outcome == worker.RAISED:
            raise pickle.loads(data)
        ticket.result = pickle.loads(data)
        return True


def _error_of(future: Future[Any]) -> BaseException | None:
    return CancelledError() if future.cancelled() else future.exception()


def _failure(error: Exception) -> WorkerError:
    """A task's own errors come back as results, so this one is the executor's."""
    if isinstance(error, BrokenExecutor):
        hint = "it may have run out of memory; try again with a new executor"
        return WorkerError("a worker died, and its executor cannot go on", None, hint)
    if isinstance(error, CancelledError):
        return WorkerError(f"the executor cancelled a task {_MOST_MISHAPS + 1} times")
    hint = f"they must be running, and they and their scheduler need csp-engine {__version__}"
    return WorkerError(f"the workers failed: {type(error).__name__}: {error}", None, hint)
