"""A function on each of a stream of items: in batches, in order, and in bounded memory."""

from __future__ import annotations

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from time import perf_counter
from typing import Any, Final

from csp_engine.model.deadline import Deadline
from csp_engine.model.errors import WorkerError
from csp_engine.parallel.dispatching import LOST, Dispatcher, Ticket
from csp_engine.parallel.executors import AnyExecutor
from csp_engine.parallel.pools import interrupts_held
from csp_engine.parallel.worker import portable
from csp_engine.solving.limits import Limits

Function = Callable[[Any, Limits], object]

_NOT_YET: Final = object()  # in a stream, in place of an item that is slow to come
_BATCH_SECONDS: Final = 0.1
_LARGEST_BATCH: Final = 500
_BATCHES_HELD: Final = 24  # for each worker, behind one that is slow


@dataclass
class _Done:
    """The results of a batch's first items; the `error` is that of the next."""

    results: list[object]
    seconds: float
    error: Exception | None = None


@dataclass
class _Mapping:
    function: Function

    def work(self, items: list[object], limits: Limits) -> _Done:
        done, started = _Done([], 0.0), perf_counter()
        for item in items:
            try:
                done.results.append(self.function(item, limits))
            except Exception as error:
                done.error = portable(error)
                break
            done.seconds = perf_counter() - started
            if done.seconds > 4 * _BATCH_SECONDS:
                break
        return done


def in_order(
    executor: AnyExecutor,
    function: Function,
    items: Iterable[object],
    deadline: Deadline,
    pause: Callable[[], None] = lambda: None,
) -> Generator[tuple[Any, Any], None, None]:
    """Each item with its result, which is `LOST` if it kills every worker that takes it.

    An error is raised in its turn. `pause` is called whenever no more results are ready.
    """
    dispatcher = Dispatcher(executor, _Mapping(function), deadline)
    batches = _Batches(dispatcher, iter(items))
    try:
        while batches.fill():
            if dispatcher:
                batches.collect()
                dispatcher.dispatch()
            yield from batches.ready()
            pause()
            deadline.check()
        if batches.error is not None:
            raise batches.error
    finally:
        dispatcher.close()


def mapped(
    executor: AnyExecutor,
    function: Function,
    items: Iterable[object],
    deadline: Deadline,
    noun: str,
) -> Generator[Any, None, None]:
    """The results in order, with an error in place of an item that kills its workers."""
    with closing(in_order(executor, function, items, deadline)) as results:
        for number, (_, result) in enumerate(results, 1):
            if result is LOST:
                raise WorkerError(f"every worker that took up {noun} {number:,} died")
            yield result


class _Batches:
    def __init__(self, dispatcher: Dispatcher, items: Iterator[object]) -> None:
        self.error: Exception | None = None  # of the stream itself
        self._dispatcher = dispatcher
        self._items: Iterator[object] | None = items
        self._held: deque[Ticket] = deque()
        self._size = 1

    def fill(self) -> bool:
        """Give the dispatcher what it has room for. False when all is done."""
        width = self._dispatcher.width
        while len(self._dispatcher) < 2 * width and len(self._held) < _BATCHES_HELD * width:
            batch, is_full = self._take()
            if batch:
                self._held.append(Ticket(batch))
                self._dispatcher.add(self._held[-1])
                self._dispatcher.dispatch()
            if not is_full:
                break
        return self._items is not None or bool(self._held)

    def _take(self) -> tuple[list[object], bool]:
        batch: list[object] = []
        ends = perf_counter() + _BATCH_SECONDS
        try:
            for item in self._items or ():
                if item is _NOT_YET:
                    return batch, False
                batch.append(item)
                if len(batch) == self._size or perf_counter() > ends:
                    return batch, perf_counter() <= ends
        except Exception as error:
            self.error = error
        self._items = None
        return batch, False

    def collect(self) -> None:
        for ticket in self._dispatcher.finished():
            done, items = ticket.result, ticket.task
            if done is LOST:
                ticket.result = None
                for single in self._replace(ticket, [[item] for item in items]):
                    if not self._dispatcher.retry(single):
                        single.result = _Done([LOST], 0.0)
            elif done.error is None:
                fitting = int(len(done.results) * _BATCH_SECONDS / max(done.seconds, 1e-6))
                self._size = size = max(1, min(fitting, 2 * self._size, _LARGEST_BATCH))
                starts = range(len(done.results), len(items), size)
                for rest in self._insert_after(ticket, [items[at : at + size] for at in starts]):
                    self._dispatcher.add(rest)

    def _replace(self, ticket: Ticket, batches: list[list[object]]) -> list[Ticket]:
        if len(batches) == 1:
            return [ticket]
        parts = self._insert_after(ticket, batches)
        self._held.remove(ticket)
        return parts

    def _insert_after(self, ticket: Ticket, batches: list[list[object]]) -> list[Ticket]:
        parts = [Ticket(batch) for batch in batches]
        place = self._held.index(ticket) + 1
        for part in reversed(parts):
            self._held.insert(place, part)
        return parts

    def ready(self) -> Iterator[tuple[Any, Any]]:
        while self._held and self._held[0].result is not None:
            ticket = self._held.popleft()
            yield from zip(ticket.task, ticket.result.results, strict=False)
            if ticket.result.error is not None:
                raise ticket.result.error


def as_they_come(items: Iterator[object]) -> Iterator[object]:
    """For `in_order`: a stream that may stall, such as a pipe, read by a thread of its own."""
    arrived: queue.Queue[tuple[bool, Any]] = queue.Queue(2 * _LARGEST_BATCH)

    def read() -> None:
        try:
            for item in items:
                arrived.put((True, item))
            arrived.put((False, None))
        except Exception as error:
            arrived.put((False, error))

    yield from islice(items, 1)  # a pool starts on this one, and can still fork
    with interrupts_held():
        threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            is_item, item = arrived.get(timeout=0.01)
        except queue.Empty:
            is_item, item = True, _NOT_YET
        if not is_item:
            break
        yield item
    if item is not None:
        raise item
