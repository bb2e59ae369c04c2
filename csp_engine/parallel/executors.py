"""What may be given as an executor, and what it tells of itself."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from typing import Any, Final, Protocol, TypeAlias

from csp_engine.model.errors import WorkerError

_CUT_OFF: Final = ("connecting", "closing", "closed")


class DaskClient(Protocol):
    def get_executor(self) -> Executor: ...


AnyExecutor: TypeAlias = Executor | DaskClient


class OnDask(Executor):
    """In place of Dask's executor, whose future never ends if fetching the result fails."""

    def __init__(self, theirs: Any) -> None:
        self._theirs = theirs
        self._client = theirs._client
        if self._client.asynchronous:
            hint = "give one that was made without `asynchronous=True`"
            raise WorkerError("an asynchronous Dask client cannot be waited for", None, hint)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if self._theirs._shutdown:
            raise RuntimeError("it was shut down")
        task = self._client.submit(fn, *args, **self._theirs._kwargs | kwargs | {"pure": False})
        future: Future[Any] = Future()
        future.add_done_callback(lambda _: task.release())  # which also cancels it
        self._client.loop.add_callback(_relay, task, future)
        return future


async def _relay(task: Any, future: Future[Any]) -> None:
    with suppress(InvalidStateError):  # we have cancelled it meanwhile
        try:
            result = await task
        except BaseException as error:
            if task.cancelled():
                future.cancel()
            else:
                future.set_exception(error)
        else:
            future.set_result(result)


def adapted(given: Any) -> Executor:
    """An `AnyExecutor` as one whose futures are standard, and end."""
    executor: Executor = given.get_executor() if _is_from_dask(given, "Client") else given
    check_connection(executor)
    if _is_from_dask(executor, "ClientExecutor"):
        return OnDask(executor)
    if not hasattr(executor, "submit"):
        raise no_executor(given)
    return executor


def _is_from_dask(value: object, name: str) -> bool:
    """Told without importing Dask, which is slow, and may not be installed."""
    kinds = type(value).__mro__
    return any(k.__name__ == name and k.__module__.startswith("distributed.") for k in kinds)


def no_executor(given: object) -> WorkerError:
    wanted = "a `concurrent.futures` executor or a Dask client"
    return WorkerError(f"`executor` must be {wanted}, not `{type(given).__name__}`")


def check_connection(executor: Executor) -> None:
    """Dask's futures may never end once the scheduler is lost."""
    if getattr(getattr(executor, "_client", None), "status", None) in _CUT_OFF:
        raise WorkerError("the connection to the Dask scheduler was lost")


def width(executor: Executor) -> int:
    """How many tasks it runs at once, as far as it tells."""
    client = getattr(executor, "_client", None)
    if hasattr(client, "nthreads"):
        return max(2, sum(client.nthreads().values()))  # type: ignore[union-attr]
    return getattr(executor, "_max_workers", None) or os.cpu_count() or 1
