"""What the page asks of the server. The routes are private to it."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from contextlib import suppress
from dataclasses import asdict
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from uuid import uuid4

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from csp_engine import resources
from csp_engine.editing.highlighting import highlights
from csp_engine.editing.pool import Pool
from csp_engine.editing.quota import Message
from csp_engine.loading.drafts import MAX_FILE_SIZE, Draft, bundled_drafts, starters
from csp_engine.loading.library import bundled_puzzles, by_kind
from csp_engine.model.errors import PuzzleError
from csp_engine.playground import manual
from csp_engine.playground.handouts import Handouts
from csp_engine.playground.served import Served
from csp_engine.reasoning.explaining.grading import DIFFICULTIES


def routes(pool: Pool, first: Served | None) -> list[BaseRoute]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    handouts = Handouts()
    fixed = {
        "bundled": [{"name": each.name, "text": each.text} for each in bundled_drafts()],
        "starters": [{"name": each.name, "text": each.text} for each in starters()],
        "run": uuid4().hex,  # so that `first` is opened once, and not at each reload
        "largest": MAX_FILE_SIZE,
        "difficulties": DIFFICULTIES,
        "example": "einstein.csp",
    }

    def shelf(_: Request) -> Response:
        return JSONResponse(fixed | {"first": first and first.described()})

    async def jobs(socket: WebSocket) -> None:
        await _serve_jobs(socket, pool, handouts)

    return [
        Route("/shelf", shelf),
        Route("/gallery", _gallery),
        Route("/decode", _decode, methods=["POST"]),
        Route("/highlight", _highlight, methods=["POST"]),
        Route("/made/{key}", handouts.serve),
        WebSocketRoute("/jobs", jobs),
        Mount("/help/docs/images", StaticFiles(directory=resources.folder("docs") / "images")),
        Route("/help/{page:path}", _help),
        Mount("/codemirror", StaticFiles(directory=_codemirror())),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]


def _gallery(_: Request) -> Response:
    kinds = by_kind(bundled_puzzles())
    return JSONResponse({kind: list(map(asdict, puzzles)) for kind, puzzles in kinds.items()})


def _help(request: Request) -> Response:
    path = manual.pages().get(request.path_params["page"])
    if path is None:
        return PlainTextResponse("The manual has no such page.", 404)
    return HTMLResponse(manual.rendered(path))


def _codemirror() -> Path:
    """NiceGUI's build of the editor. The `web` extra pins the versions that keep it here."""
    spec = find_spec("nicegui")
    assert spec is not None and spec.origin is not None
    folder = Path(spec.origin).parent / "elements" / "codemirror" / "dist"
    if not (folder / "index.js").is_file():
        hint = 'install the right one with `pip install "csp-engine[web]"`'
        raise PuzzleError("this version of NiceGUI lacks the playground's editor", None, hint)
    return folder


async def _decode(request: Request) -> Response:
    """A file's text, read as every command reads it."""
    try:
        draft = Draft.decoded(request.query_params.get("name", ""), await request.body())
    except PuzzleError as error:
        return JSONResponse({"error": "; ".join(filter(None, [error.message, error.hint]))})
    return JSONResponse({"text": draft.text})


async def _highlight(request: Request) -> Response:
    text = (await request.body()).decode(errors="replace")
    draft = Draft(request.query_params.get("name", ""), text)
    return JSONResponse(await run_in_threadpool(_coloured, draft))


def _coloured(draft: Draft) -> list[tuple[int, int, str]]:
    """As in JavaScript, an emoji counts as two."""
    found = list(highlights(draft))
    text = draft.text[: found[-1][1] if found else 0]
    units = list(accumulate((1 + (character > "\uffff") for character in text), initial=0))
    return [(units[start], units[end], style) for start, end, style in found]


async def _serve_jobs(socket: WebSocket, pool: Pool, handouts: Handouts) -> None:
    """A page has one job at a time: its next message, or its leaving, cancels the last."""

    async def answer(request: Message) -> None:
        async def send(message: Message) -> None:
            if message["kind"] == "file":
                message = handouts.keep(message)
            with suppress(WebSocketDisconnect, RuntimeError):  # the page has just left
                await socket.send_text(json.dumps(message | {"id": request["id"]}))

        await pool.run(request, send)
        await send({"kind": "done"})

    await socket.accept()
    job: asyncio.Task[None] | None = None
    try:
        async for request in socket.iter_json():
            await _cancel(job)
            job = asyncio.create_task(answer(request)) if "task" in request else None
    finally:
        await _cancel(job)


async def _cancel(job: asyncio.Task[None] | None) -> None:
    if job is not None:
        job.cancel()
        await asyncio.wait([job])
