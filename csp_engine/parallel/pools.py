"""The executors behind `--jobs` and `--scheduler`. Each starts when it is first given work."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Final

from csp_engine.model.errors import WorkerError
from csp_engine.model.extras import require_extra
from csp_engine.parallel.executors import OnDask

_CONNECTING_SECONDS: Final = 3


class LocalPool(Executor):
    """Processes that end with the pool, or with this process. After `shutdown` it starts anew."""

    def __init__(self, size: int) -> None:
        self._max_workers = size  # named as on the standard pools
        self._pool: _Processes | None = None

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if self._pool is None:
            # Forking saves each worker its imports, but is safe only without other threads.
            can_fork = sys.platform == "linux" and threading.active_count() == 1
            context = multiprocessing.get_context("fork" if can_fork else "spawn")
            self._pool = _Processes(self._max_workers, context, _serve_the_parent)
        with interrupts_held():
            return self._pool.submit(fn, *args, **kwargs)

    def less_one(self) -> LocalPool:
        return LocalPool(max(1, self._max_workers - 1))

    def has_lost_a_worker(self) -> bool:
        """A pool does not notice by itself if the worker died halfway through sending a result."""
        return self._pool is not None and self._pool.has_lost_a_worker()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            with interrupts_held():
                pool.kill()


class _Processes(ProcessPoolExecutor):
    """Before Python 3.14, a pool has no public way to its processes."""

    def has_lost_a_worker(self) -> bool:
        return not all(process.is_alive() for process in list(self._processes.values()))

    def kill(self) -> None:
        for process in list(self._processes.values()):
            process.kill()
        results: Any = self._result_queue
        results._writer.close()  # or the pool would wait for ever for the rest of a result
        self.shutdown()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. Processes and threads begun in it never see one."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


class Cluster(Executor):
    """The workers of a Dask scheduler."""

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        self._address = address
        self._tell = tell
        self._connected: Any = None

    @property
    def _client(self) -> Any:  # named as on Dask's own executor
        if self._connected is None:
            self._connected = _connect(self._address)
            if not self._connected.nthreads():
                self._tell(f"Waiting for a worker to join `{self._address}`.")
        return self._connected

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return OnDask(self._client.get_executor()).submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._connected is not None:
            with suppress(OSError):  # the scheduler may be gone
                self._connected.close()
            self._connected = None


def _connect(address: str) -> Any:
    require_extra("dask", "`--scheduler`", WorkerError)
    from importlib import import_module

    client = import_module("distributed").Client
    try:
        return client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except Exception as error:
        message = f"cannot reach a Dask scheduler at `{address}`: {error}"
        hint = "give the address that `dask scheduler` prints, such as tcp://host:8786"
        raise WorkerError(message, None, hint) from None
