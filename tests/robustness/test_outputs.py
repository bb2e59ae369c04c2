"""Every command, when its output cannot be written, or cannot hold what it has to say."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

resource = pytest.importorskip("resource", reason="needs POSIX")

PRINTING = [
    "--help",
    "--version",
    "solve --help",
    "list",
    "new mine",
    "solve 猫.csp",
    "solve slitherlink",
    "solve queens --all --jobs 2",
    "count queens --each lines.jsonl",
    "count queens --each lines.jsonl --jobs 2",
    "check 猫.csp",
    "explain 猫.csp",
    "generate zebra-generator --count 2 --jobs 2",
    "graph hanoi",
    "hanoi --disks 2 --names 猫,b,c",
    "hanoi --disks 2 --compare",
    "minizinc register --dir .",
    "minizinc solve x.fzn",
]
WRITING = [
    "new out/mine",
    "solve 猫.csp --svg out/a.svg",
    "solve 猫.csp --svg out/a.svg --blank",
    "explain 猫.csp --html out/a.html",
    "generate zebra-generator --out out/a.csp",
    "generate zebra-generator --out out --count 2",
    "graph hanoi --out out/a.graphml",
    "graph hanoi --out out/a.svg",
    "hanoi --disks 2 --svg out/a.svg",
    "minizinc register --dir out",
]


@pytest.fixture(autouse=True)
def inputs(in_an_empty_folder):
    text = 'title "Café"\nenum Pet: 猫, dog\nvar x in Pet\nclue "→": x != dog'
    Path("猫.csp").write_text(text, encoding="utf-8")
    Path("lines.jsonl").write_text('{"id": "猫", "n": 4}\n{"n": "猫"}\n', encoding="utf-8")
    Path("x.fzn").write_text("var 1..3: x :: output_var; solve satisfy;")
    Path("out").mkdir()


def ending(process):
    errors = process.communicate(timeout=90)[1]
    return process.returncode, errors


@pytest.mark.parametrize("command", PRINTING)
def test_a_closed_pipe_ends_quietly(start, command):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*command.split(), stdout=writer)
    os.close(writer)
    assert ending(process) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
class TestAFullDisk:
    @pytest.mark.parametrize("command", [*PRINTING[:2], *PRINTING[7:10], *PRINTING[-2:]])
    def test_is_reported(self, start, command):
        with open("/dev/full", "w") as full:
            status, errors = ending(start(*command.split(), stdout=full))
        assert (status, errors.count(b"\n")) == (74, 1) and b"No space" in errors

    @pytest.mark.parametrize("command", ["solve nothing", "solve --nothing", "count queens"])
    def test_may_hold_the_messages_too(self, start, command):
        with open("/dev/full", "w") as full:
            assert ending(start(*command.split(), stdout=full, stderr=full))[0] == 74


@pytest.mark.parametrize(("closed", "puzzle"), [(0, "-"), (1, "queens"), (2, "queens")])
def test_a_closed_stream_is_an_empty_one(start, closed, puzzle):
    status, errors = ending(start("count", puzzle, preexec_fn=lambda: os.close(closed)))
    assert status in (0, 2) and b"Traceback" not in errors


@pytest.mark.parametrize("command", PRINTING[3:])
def test_any_encoding_can_be_printed(start, command):
    encoding = ["ascii", "latin-1", "cp1252"][PRINTING.index(command) % 3]
    process = start(*command.split(), env={"PYTHONIOENCODING": encoding})
    output, errors = process.communicate(timeout=90)
    assert process.returncode == (2 if "--each" in command else 0)
    assert output and b"Traceback" not in errors


@pytest.mark.parametrize("command", WRITING)
def test_a_file_that_does_not_fit_is_not_left_half_written(csp, command):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, before[1]))
    # Python would keep a cache of a late import cut short.
    was_off, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        run = csp(*command.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        sys.dont_write_bytecode = was_off
    assert (run.exit_code, os.listdir("out")) == (74, [])
    assert "cannot write `out/" in run.stderr


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_in_the_middle_of_a_write_leaves_the_old_file(start, name):
    Path("out/a.dot").write_text("old")
    Path("striking.py").write_text(
        "import signal\n"
        "from csp_engine.cli import graph\n"
        "def lines(*_):\n"
        "    yield 'x' * 100_000\n"
        f"    signal.raise_signal(signal.{name})\n"
        "    signal.raise_signal(signal.SIGINT)\n"  # the first Ctrl-C only asks a search to stop
        "graph.WRITERS = {'.dot': lines}\n"
    )
    command = "graph hanoi --out out/a.dot --force --plugin striking.py"

    def as_in_a_terminal():
        signal.signal(signal.Signals[name], signal.SIG_DFL)

    process = start(*command.split(), stdout=subprocess.DEVNULL, preexec_fn=as_in_a_terminal)
    assert ending(process)[0] == (130 if name == "SIGINT" else -signal.Signals[name])
    assert os.listdir("out") == ["a.dot"] and Path("out/a.dot").read_text() == "old"
