"""Runs the playground on a loopback port until it is interrupted."""

from __future__ import annotations

import errno
import os
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import uvicorn
from starlette.applications import Starlette

from csp_engine.editing.pool import Pool
from csp_engine.editing.quota import Quota
from csp_engine.loading.drafts import MAX_FILE_SIZE
from csp_engine.model.errors import PuzzleError
from csp_engine.playground.guard import LOOPBACK, Guard
from csp_engine.playground.routes import routes
from csp_engine.playground.served import Served


def run_server(
    port: int, quota: Quota, plugins: Sequence[str], first: Served | None, open_browser: bool
) -> None:
    pool = Pool("page", quota, plugins)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        address = f"http://{LOOPBACK}:{port}/"
        pool.warm_up()
        print(f"The playground is at {address} until you press Ctrl-C.", flush=True)
        if open_browser:  # in a thread, as a browser in the terminal does not return
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        yield
        pool.close()  # here too, as uvicorn ends by raising the signal again

    with _listen(port) as listener:
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(Starlette(routes=routes(pool, first), lifespan=lifespan), port),
            log_level="warning",
            ws_max_size=8 * MAX_FILE_SIZE,  # room for escapes, so that the reader does the refusing
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        try:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])
        finally:
            pool.close()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        hint = "choose another with `--port`"
        if error.errno == errno.EADDRINUSE:
            hint = f"a playground may be running there already; if not, {hint}"
            raise PuzzleError(f"port {port} is in use", None, hint) from None
        cause = os.strerror(error.errno or 0)
        raise PuzzleError(f"cannot listen on port {port}: {cause}", None, hint) from None
