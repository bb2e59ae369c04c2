import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import csp_engine
from csp_engine.cli.main import commands


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def csp():
    """Runs a command in this process. `text` is its standard input."""

    def run(*args, text=None):
        return CliRunner().invoke(commands, args, input=text, catch_exceptions=False)

    return run


@pytest.fixture
def start():
    """Starts a command as a process of its own, on the build under test."""
    started = []

    def start(*args, env=(), **streams):
        home = {"PYTHONPATH": str(Path(csp_engine.__file__).parent.parent), "TERM": "xterm"}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = [sys.executable, "-m", "csp_engine", *args]
        started.append(subprocess.Popen(command, env=os.environ | home | dict(env), **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
