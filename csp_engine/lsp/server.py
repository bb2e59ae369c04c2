"""The protocol's methods, and the server's life."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from csp_engine.editing.pool import Pool
from csp_engine.editing.quota import Quota
from csp_engine.editing.streams import reserved_output
from csp_engine.lsp.assistance import TOKEN_TYPES, Cursor, semantic_tokens
from csp_engine.lsp.checking import Checks
from csp_engine.lsp.documents import Document
from csp_engine.plugins.registry import load_plugin
from csp_engine.version import __version__


def run_server(quota: Quota, plugins: Sequence[str]) -> None:
    replies = reserved_output()
    for plugin in plugins:
        load_plugin(plugin)  # for its docs, and so that a faulty one is reported once
    pool = Pool("editor", quota, plugins)
    server = LanguageServer("csp", __version__, types.TextDocumentSyncKind.Full)
    _follow_edits(server, Checks(pool))
    _answer_questions(server)
    try:
        pool.warm_up()
        server.start_io(sys.stdin.buffer, replies)
    finally:
        pool.close()


def _document(server: LanguageServer, uri: str) -> Document:
    held = server.workspace.get_text_document(uri)
    name = held.path if uri.startswith("file:") else Path(held.path).name
    return Document(name, held.source, held.position_codec)


def _follow_edits(server: LanguageServer, checks: Checks) -> None:
    def check(uri: str) -> None:
        version = server.workspace.get_text_document(uri).version
        checks.start(uri, _document(server, uri), lambda found: publish(uri, found, version))

    def publish(uri: str, found: list[types.Diagnostic], version: int | None) -> None:
        server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, found, version)
        )

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        check(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        check(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        for held in list(server.workspace.text_documents.values()):
            if held.uri != params.text_document.uri and "include" in held.source:
                check(held.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        checks.cancel(params.text_document.uri)
        publish(params.text_document.uri, [], None)


def _answer_questions(server: LanguageServer) -> None:
    async def cursor(uri: str, position: types.Position) -> Cursor:
        return await asyncio.to_thread(Cursor, _document(server, uri), position)

    @server.feature(types.TEXT_DOCUMENT_COMPLETION)
    async def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        return (await cursor(params.text_document.uri, params.position)).completions()

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        return (await cursor(params.text_document.uri, params.position)).hover()

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def define(params: types.DefinitionParams) -> types.Location | None:
        uri = params.text_document.uri
        document = _document(server, uri)
        found = (await asyncio.to_thread(Cursor, document, params.position)).definition()
        if found is None:
            return None
        path, place = found
        if path != document.draft.name:
            uri = Path(path).as_uri()
            document = _document(server, uri)
        return types.Location(uri, document.range(*place))

    legend = types.SemanticTokensLegend(TOKEN_TYPES, [])

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)
    async def colour(params: types.SemanticTokensParams) -> types.SemanticTokens:
        return await asyncio.to_thread(semantic_tokens, _document(server, params.text_document.uri))
