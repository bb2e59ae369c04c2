"""The server's guards, its workers, and how it starts and ends."""

import json
import os
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from csp_engine.cli.main import commands
from tests.conftest import PATIENCE, until

REASON = "the `web` extra is not installed"
psutil = pytest.importorskip("psutil", reason=REASON)
client = pytest.importorskip("websockets.sync.client", reason=REASON)

SPINS = "var x in 1..2\nclue spins(x)"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def status(server, path, headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def connect(server):
    return client.connect(f"ws://127.0.0.1:{server.port}/jobs", proxy=None, open_timeout=PATIENCE)


def ask(line, text):
    line.send(json.dumps({"id": 1, "task": "check", "name": "puzzle.csp", "text": text}))


def answer(line, text):
    ask(line, text)
    found = {}
    while "done" not in found:
        message = json.loads(line.recv(PATIENCE))
        found[message["kind"]] = message
        found.setdefault(f"first {message['kind']}", message)
    return found


def spinning_worker(server):
    (flag,) = until(lambda: list(server.folder.glob("spinning-*")))
    flag.unlink()
    return psutil.Process(int(flag.name.removeprefix("spinning-")))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("host", "origin", "is_own"),
    [
        ("127.0.0.1:PORT", None, True),
        ("localhost:PORT", "http://localhost:PORT", True),
        ("other.example:PORT", None, False),
        ("other.example:PORT", "http://other.example:PORT", False),
        ("localhost.other.example:PORT", None, False),
        ("127.0.0.1:1", None, False),
        ("127.0.0.1:PORT", "http://other.example", False),
        ("127.0.0.1:PORT", "http://127.0.0.1:1", False),
        ("127.0.0.1:PORT", "null", False),
    ],
)
def test_another_host_or_origin_is_refused(server, host, origin, is_own):
    given = {"Host": host, "Origin": origin}
    headers = {k: v.replace("PORT", str(server.port)) for k, v in given.items() if v}
    found = [status(server, "/shelf", headers), status(server, "/jobs", headers | UPGRADE)]
    assert found == ([200, 101] if is_own else [403, 403])


def test_include_reaches_no_file(server):
    nearby = server.folder / "nearby.csp"
    nearby.write_text("var x in 1..1")
    with connect(server) as line:
        assert answer(line, 'include "einstein"')["verdict"]["verdict"] == "unique"
        for name in (nearby.name, nearby, "../puzzles/einstein.csp"):
            assert "reads no folder" in answer(line, f'include "{name}"')["error"]["message"]


def test_the_help_gives_only_the_manual(server):
    assert status(server, "/help/docs/language.md", {}) == 200
    for path in (
        "/help/pyproject.toml",
        "/help/docs/../version.py",
        "/help/docs/images/../../README.md",
    ):
        assert status(server, path, {}) == 404


def test_lines_of_an_included_file_are_not_taken_for_the_editors(server):
    with connect(server) as line:
        found = answer(line, 'include "einstein"\nclue Brit is green')
    places = {item["place"]: item["line"] for item in found["first note"]["items"]}
    assert places == {"einstein.csp:14": 0, "line 2": 2}


def test_the_next_job_or_leaving_kills_a_runaway(server):
    with connect(server) as line:
        ask(line, SPINS)
        first = spinning_worker(server)
        assert answer(line, "var x in 1..2")["verdict"]["verdict"] == "multiple"
        assert has_ended(first)
        ask(line, SPINS)
        second = spinning_worker(server)
    until(lambda: has_ended(second))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "killed"])
def test_no_process_is_left_behind(serve, ending):
    server = serve()
    with connect(server) as line:
        ask(line, SPINS)
        busy = spinning_worker(server)
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert busy in workers and len(workers) > 1
        os.killpg(server.process.pid, ending)
        exit_status = server.process.wait(PATIENCE)
    if ending == signal.SIGINT:
        assert exit_status == 0 and all(map(has_ended, workers))
    until(lambda: all(map(has_ended, workers)))
    assert server.complaints() == ""


def test_a_busy_port_gets_a_clear_message(web_extra):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = CliRunner().invoke(commands, ["serve", "--no-browser", "--port", str(port)])
    assert run.exit_code == 2
    assert f"port {port} is in use" in run.stderr and "--port" in run.stderr


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)
    run = CliRunner().invoke(commands, ["serve", "--no-browser"])
    assert run.exit_code == 2
    assert 'pip install "csp-engine[web]"' in run.stderr
