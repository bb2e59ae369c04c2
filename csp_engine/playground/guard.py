"""Keeps other sites' pages, in the same browser, away from the server."""

from __future__ import annotations

from typing import Final

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK: Final = "127.0.0.1"

_HEADERS: Final = {
    # The editor writes its own style sheet into the page.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Refuses another Host, as DNS rebinding would send, and any Origin but the page's own."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        endings = [f":{port}", ""] if port == 80 else [f":{port}"]
        self._hosts = {name + ending for name in (LOOPBACK, "localhost") for ending in endings}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and not self._is_own(Headers(scope=scope)):
            refusal = PlainTextResponse("The playground answers only its own page.", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        return host in self._hosts and set(headers.getlist("origin")) <= {f"http://{host}"}
