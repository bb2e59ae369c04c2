"""An editor, made of pygls's client, that talks to `csp lsp` in a process of its own."""

import asyncio
import os
import sys
from pathlib import Path

import pytest

import csp_engine
from tests.conftest import PATIENCE
from tests.playground.conftest import PLUGIN

INSTALLED = """
import csp_engine as csp

open("the-installed-plugin-ran", "w").close()

@csp.constraint
def even(a): return a % 2 == 0
"""


class Editor:
    """In a text, `$` is the cursor."""

    def __init__(self, folder, *arguments, encodings=None):
        from lsprotocol import types
        from pygls.lsp.client import LanguageClient

        self.folder, self.types, self.loop = folder, types, asyncio.new_event_loop()
        self.client, self.versions, self.published = LanguageClient("tests", "1"), {}, []
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.append(params)
        )
        (folder / "mine.py").write_text(PLUGIN.replace("odd(a):", 'odd(a): "Not even.";'))
        (folder / "installed.py").write_text(INSTALLED)
        record = folder / "installed-1.dist-info"
        record.mkdir(exist_ok=True)
        (record / "METADATA").write_text("Name: installed\nVersion: 1\n")
        (record / "entry_points.txt").write_text("[csp_engine.constraints]\neven = installed\n")
        paths = os.pathsep.join([str(Path(csp_engine.__file__).parent.parent), str(folder)])
        self.environment = os.environ | {"PYTHONPATH": paths}
        command = [sys.executable, "-m", "csp_engine", "lsp", "--stdio", "--plugin", "mine.py"]
        command += ["--timeout", "600", *arguments]
        self.wait(self.client.start_io(*command, cwd=folder, env=self.environment))
        general = types.GeneralClientCapabilities(position_encodings=encodings)
        params = types.InitializeParams(types.ClientCapabilities(general=general))
        self.capabilities = self.wait(self.client.initialize_async(params)).capabilities
        self.notify(self.client.initialized, types.InitializedParams())

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def notify(self, method, params):
        async def send():
            method(params)
            await asyncio.sleep(0)

        self.wait(send())

    def until(self, condition):
        async def poll():
            while not (found := condition()):
                await asyncio.sleep(0.01)
            return found

        return self.wait(poll())

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def write(self, text, name="puzzle.csp"):
        types, uri = self.types, self.uri(name)
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        if version == 1:
            item = types.TextDocumentItem(uri, "csp", version, text)
            self.notify(self.client.text_document_did_open, types.DidOpenTextDocumentParams(item))
        else:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            params = types.DidChangeTextDocumentParams(document, changes)
            self.notify(self.client.text_document_did_change, params)

    def marks(self, name="puzzle.csp"):
        """The diagnostics of the latest text, once its check has ended."""
        uri = self.uri(name)

        def final():
            own = [p for p in self.published if (p.uri, p.version) == (uri, self.versions[uri])]
            return [p for p in own if all(each.code != "checking" for each in p.diagnostics)]

        return list(self.until(final)[-1].diagnostics)

    def check(self, text, name="puzzle.csp"):
        self.write(text, name)
        return self.marks(name)

    def ask(self, question, text, name="puzzle.csp"):
        types, lines = self.types, text.partition("$")[0].split("\n")
        self.write(text.replace("$", ""), name)
        position = types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        params = getattr(types, f"{question.title()}Params")(
            text_document=types.TextDocumentIdentifier(self.uri(name)), position=position
        )
        return self.wait(getattr(self.client, f"text_document_{question}_async")(params))

    def quit(self):
        self.wait(self.client.shutdown_async(None))
        self.notify(self.client.exit, None)
        self.wait(self.client._server.wait())
        self.wait(self.client.stop())
        self.loop.close()
        assert self.client._server.returncode == 0


@pytest.fixture(scope="session")
def lsp_extra():
    pytest.importorskip("pygls", reason="the `lsp` extra is not installed")


@pytest.fixture(scope="module")
def editor(lsp_extra, tmp_path_factory):
    shared = Editor(tmp_path_factory.mktemp("an editor's caf\xe9"), "--memory", "300")
    yield shared
    shared.quit()
