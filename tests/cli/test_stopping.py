"""Time limits, Ctrl-C, terminals and pipes. Nobody can list or count all of 30 queens."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

ENDLESS = "var x[1..40] in 1..9"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_a_timeout_prints_what_was_found(csp):
    run = csp("solve", "-", "--all", "--json", "--timeout", "0.5", text=ENDLESS)
    result = json.loads(run.stdout)
    assert (run.exit_code, result["status"], result["complete"]) == (3, "solved", False)
    assert result["solutions"] and "Incomplete" in run.stderr


def test_a_count_cut_short_is_not_passed_off_as_the_answer(csp):
    run = csp("count", "queens", "--set", "n=30", "--timeout", "0.1")
    assert run.exit_code == 3
    assert run.stdout.startswith("at least ") and "time limit" in run.stderr


def test_a_timeout_covers_grounding(csp):
    text = "var x in 1..3\nfor i in 1..1500, j in 1..1500 if i + j = 2 { rule x != i }"
    run = csp("solve", "-", "--json", "--timeout", "0.05", text=text)
    result = json.loads(run.stdout)
    assert (run.exit_code, result["status"], result["solutions"]) == (3, "unknown", [])


@posix
def test_ctrl_c_leaves_whole_json(start):
    Path("p.csp").write_text(ENDLESS)
    process = start("solve", "p.csp", "--all", "--json", bufsize=0)
    first = process.stdout.read(1)
    process.send_signal(signal.SIGINT)
    rest, errors = process.communicate(timeout=30)
    result = json.loads(first + rest)
    assert (process.returncode, result["complete"]) == (130, False)
    assert result["solutions"] and errors == b"Incomplete: interrupted.\n"


@posix
def test_progress_shows_on_a_terminal(start):
    screen, terminal = os.openpty()
    process = start("count", "queens", "--set", "n=30", "--timeout", "20", stderr=terminal)
    os.close(terminal)
    shown = b""
    while b"nodes" not in shown:
        shown += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[0].startswith(b"at least ")
    assert process.returncode == 130
    os.close(screen)


@posix
def test_all_streams_and_a_closed_pipe_ends_quietly(start):
    Path("p.csp").write_text(ENDLESS)
    process = start("solve", "p.csp", "--all")
    assert process.stdout.readline() == b"Solution 1\n"
    process.stdout.close()
    assert (process.wait(timeout=30), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported(start):
    with open("/dev/full", "w") as full:
        process = start("solve", "einstein", stdout=full)
    errors = process.communicate(timeout=30)[1]
    assert process.returncode == 74
    assert errors.count(b"\n") == 1


def test_an_ascii_locale_gets_escapes_in_text_and_utf8_in_json(start):
    Path("p.csp").write_text("enum Pet: 猫\nvar x in Pet", encoding="utf-8")
    text = start("solve", "p.csp", env={"PYTHONIOENCODING": "ascii"})
    data = start("solve", "p.csp", "--json", env={"PYTHONIOENCODING": "ascii"})
    assert text.communicate(timeout=30)[0].strip() == b"x = \\u732b"
    assert json.loads(data.communicate(timeout=30)[0])["solutions"][0]["values"] == {"x": "猫"}


def test_a_plain_solve_imports_no_costly_library(start):
    process = start("solve", "einstein", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split()[-1] for line in process.communicate(timeout=30)[1].splitlines()}
    assert b"click" in imported
    assert not imported & {b"rich", b"yaml", b"networkx"}


@posix
def test_a_timeout_covers_reading(start):
    process = start("solve", "-", "--json", "--timeout", "0.1", stdin=subprocess.PIPE)
    assert process.wait(timeout=30) == 3
    assert json.loads(process.stdout.read())["status"] == "unknown"


@posix
def test_ctrl_c_while_reading_leaves_whole_json(start):
    os.mkfifo("p.csp")
    process = start("solve", "p.csp", "--json")
    with open("p.csp", "w"):  # returns once the command has opened its end
        process.send_signal(signal.SIGINT)
    output, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (130, b"Incomplete: interrupted.\n")
    assert json.loads(output)["status"] == "unknown"
