"""Worker processes: kept warm, watched for time and memory, and killed to cancel a job."""

from __future__ import annotations

import asyncio
import json
import os
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from time import monotonic
from typing import Final, Literal

import psutil

from csp_engine.editing.quota import Message, Quota, failed
from csp_engine.model.deadline import MEMORY_LIMIT, TIME_LIMIT

Send = Callable[[Message], Awaitable[None]]

_WARM: Final = 2  # one for the next job, and one for the edit that cancels it
_WATCH_SECONDS: Final = 0.02
_GRACE_SECONDS: Final = 2  # for a worker that heeds its deadline to draw what it found


class _Worker:
    def __init__(self, quota: Quota, arguments: Sequence[str]) -> None:
        self._quota = quota
        home = str(Path(__file__).parents[2])
        self._process = Popen(
            [sys.executable, "-P", "-m", "csp_engine.editing.worker", *arguments],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([*sys.path, home])},
            start_new_session=True,  # Ctrl-C is for the server, which then ends its workers
        )
        self._ends = float("inf")

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def megabytes(self) -> float:
        try:
            return psutil.Process(self._process.pid).memory_info().rss / 2**20
        except psutil.Error:
            return 0

    async def run(self, request: Message, send: Send) -> Message | None:
        """Pass on a job's messages. If the job does not end by itself, gives the reason."""
        self._ends = float("inf")
        relay = asyncio.create_task(self._relay(request, send))
        try:
            while not (await asyncio.wait([relay], timeout=_WATCH_SECONDS))[0]:
                if self.megabytes > self._quota.megabytes:
                    return self._quota.reached(MEMORY_LIMIT)
                if monotonic() > self._ends:
                    return self._quota.reached(TIME_LIMIT)
            return relay.result()
        finally:
            relay.cancel()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            assert pipe is not None
            with suppress(OSError):
                pipe.close()

    async def _relay(self, request: Message, send: Send) -> Message | None:
        await asyncio.to_thread(self._write, request)
        while message := await asyncio.to_thread(self._read):
            if message["kind"] == "done":
                return None
            if message["kind"] == "started":  # starting Python is not on the puzzle's clock
                self._ends = monotonic() + self._quota.seconds + _GRACE_SECONDS
            else:
                await send(message)
        return failed("the worker process ended without an answer")

    def _write(self, request: Message) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # it has died, as the next read finds
            self._process.stdin.write(f"{json.dumps(request)}\n".encode())
            self._process.stdin.flush()

    def _read(self) -> Message | None:
        assert self._process.stdout is not None
        try:
            message: Message = json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            return None
        return message


class Pool:
    def __init__(
        self, client: Literal["page", "editor"], quota: Quota, plugins: Sequence[str]
    ) -> None:
        self._quota = quota
        self._arguments = [client, str(quota.seconds), str(quota.megabytes), *plugins]
        self._idle: list[_Worker] = []  # the warmest first
        self._busy: set[_Worker] = set()

    def warm_up(self) -> None:
        for worker in [each for each in self._idle if not each.is_alive]:
            self._idle.remove(worker)
            worker.kill()
        while not self._idle or len(self._idle) + len(self._busy) < _WARM:
            self._idle.append(_Worker(self._quota, self._arguments))

    async def run(self, request: Message, send: Send) -> None:
        """Have a worker do a job. Cancelling this kills the worker."""
        self.warm_up()
        worker = self._idle.pop(0)
        self._busy.add(worker)
        self.warm_up()
        is_reusable = False
        try:
            ending = await worker.run(request, send)
            # Memory that one job leaves behind must not count against the next.
            is_reusable = ending is None and worker.megabytes < self._quota.megabytes / 4
        finally:
            self._busy.discard(worker)
            if is_reusable and len(self._idle) < _WARM:
                self._idle.insert(0, worker)
            else:
                worker.kill()
        if ending is not None:
            await send(ending)

    def close(self) -> None:
        for worker in [*self._idle, *self._busy]:
            worker.kill()
