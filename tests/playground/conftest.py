import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import csp_engine
from tests.conftest import PATIENCE

PLUGIN = """
import os
import csp_engine as csp

print("a plugin may print")

@csp.constraint
def odd(a): return a % 2 == 1

@csp.constraint
def spins(a):
    open(f"spinning-{os.getpid()}", "w").close()
    while True: pass

@csp.constraint
def hoards(a):
    held = [b"x" * 2**20 for _ in range(600)]
    while held: pass

@csp.constraint
def dies(a): os._exit(1)
"""


class Server:
    """`csp serve` on the build under test, in a process group of its own, as in a terminal."""

    def __init__(self, folder, *arguments):
        self.folder = folder
        (folder / "mine.py").write_text(PLUGIN)
        options = ["--no-browser", "--port", "0", "--timeout", "600", "--plugin", "mine.py"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "csp_engine", "serve", *options, *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(Path(csp_engine.__file__).parent.parent)},
            stdout=subprocess.PIPE,
            stderr=(folder / "stderr").open("w"),
            text=True,
            start_new_session=True,
        )
        for line in self.process.stdout:
            if found := re.search(r"http://127.0.0.1:(\d+)/", line):
                self.address, self.port = found[0], int(found[1])
                return
        pytest.fail(f"the server did not start: {self.complaints()}")

    def complaints(self):
        return (self.folder / "stderr").read_text().replace("a plugin may print", "").strip()

    def stop(self):
        with self.process:
            self.process.send_signal(signal.SIGTERM)


@pytest.fixture(scope="session")
def web_extra():
    pytest.importorskip("nicegui", reason="the `web` extra is not installed")


@pytest.fixture(scope="session")
def server(web_extra, tmp_path_factory):
    shared = Server(tmp_path_factory.mktemp("server"), "--memory", "300")
    yield shared
    shared.stop()
    assert shared.complaints() == ""


@pytest.fixture
def serve(web_extra, tmp_path):
    """Starts a server with other arguments."""
    started = []

    def serve(*arguments):
        started.append(Server(tmp_path, *arguments))
        return started[-1]

    yield serve
    for each in started:
        each.stop()


@pytest.fixture
def tab(browser):
    """Opens tabs that share storage. None may fail in a script, or ask for more than its server."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: faults.append(error.error))

        def tab(server):
            page = context.new_page()
            own = (server.address, "data:", "blob:")
            page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
            page.goto(server.address)
            return page

        yield tab
    assert faults == []


@pytest.fixture
def page(tab, server):
    return tab(server)
