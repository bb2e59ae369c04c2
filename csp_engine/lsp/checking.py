"""Checks each open file after every edit, in the playground's workers and within their limits."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Final

from lsprotocol.types import Diagnostic

from csp_engine.editing.pool import Pool
from csp_engine.editing.quota import Message
from csp_engine.lsp.diagnostics import diagnostics
from csp_engine.lsp.documents import Document

Publish = Callable[[list[Diagnostic]], None]

_PAUSE_SECONDS: Final = 0.12  # for the next key
_LINGER_SECONDS: Final = 0.4  # the last marks stay this long, so that quick answers do not flicker
_MOST_AT_ONCE: Final = 4


class Checks:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._running: dict[str, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(_MOST_AT_ONCE)

    def start(self, uri: str, document: Document, publish: Publish) -> None:
        self.cancel(uri)
        self._running[uri] = asyncio.create_task(self._check(document, publish))

    def cancel(self, uri: str) -> None:
        if uri in self._running:
            self._running.pop(uri).cancel()

    async def _check(self, document: Document, publish: Publish) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        messages: list[Message] = []
        job, shown = asyncio.create_task(self._gather(document, messages)), -1
        try:
            while not (await asyncio.wait([job], timeout=_LINGER_SECONDS))[0]:
                if len(messages) > shown:
                    shown = len(messages)
                    publish(diagnostics(messages, document, is_done=False))
        finally:
            job.cancel()
        job.result()
        publish(diagnostics(messages, document, is_done=True))

    async def _gather(self, document: Document, messages: list[Message]) -> None:
        async def keep(message: Message) -> None:
            messages.append(message)

        request = {"task": "check", "name": document.draft.name, "text": document.draft.text}
        async with self._turns:
            await self._pool.run(request, keep)
