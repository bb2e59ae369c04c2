"""The latest PDFs and pages to play, kept in memory for the browser to open."""

from __future__ import annotations

from base64 import b64decode
from typing import Final
from uuid import uuid4

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from csp_engine.editing.quota import Message

_MOST_KEPT: Final = 20
# A page to play holds its own script, and needs nothing else.
_POLICY: Final = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'"
)


class Handouts:
    def __init__(self) -> None:
        self._kept: dict[str, Response] = {}

    def keep(self, file: Message) -> Message:
        """The message for the page, with an address in place of the content."""
        key, content = uuid4().hex, b64decode(file["base64"])
        if file["name"].endswith(".pdf"):
            self._kept[key] = Response(content, media_type="application/pdf")
        else:
            headers = {"Content-Security-Policy": _POLICY}
            self._kept[key] = Response(content, 200, headers, "text/html")
        self._kept = dict(list(self._kept.items())[-_MOST_KEPT:])
        return {"kind": "file", "name": file["name"], "address": f"made/{key}"}

    async def serve(self, request: Request) -> Response:
        gone = PlainTextResponse("This is no longer kept. Make it again in the playground.", 404)
        return self._kept.get(request.path_params["key"], gone)
