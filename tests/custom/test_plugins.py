import importlib.metadata
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from csp_engine.plugins import registry

EVEN = "import csp_engine as csp\n@csp.constraint\ndef even(x):\n    return {}\n"
PUZZLE = "var x in 0..4\nrule even(abs(x))"


def plugin(name="evens.py", body="x % 2 == 0"):
    Path(name).write_text(EVEN.format(body))
    return name


def count(*plugins, text=PUZZLE):
    options = [word for each in plugins for word in ("--plugin", each)]
    return CliRunner().invoke(commands, ["count", "-", *options], text, catch_exceptions=False)


@pytest.mark.parametrize("name", ["evens.py", "my-rules.py", "json.py"])
def test_a_file_loads_once_and_hides_no_module(name):
    assert count(plugin(name), f"./{name}").stdout == "3\n"
    assert list(registry._REGISTRY.plugins) == [os.path.realpath(name)]
    assert hasattr(importlib.import_module("json"), "dumps")


def test_a_module_loads(monkeypatch, tmp_path):
    plugin()
    monkeypatch.syspath_prepend(tmp_path)
    assert count("evens").stdout == "3\n"
    assert list(registry._REGISTRY.plugins) == ["evens"]


def test_a_puzzle_loads_nothing():
    plugin("even.py")
    assert "there is no function `even`" in count().stderr
    assert count(text='include "even.py"\n' + PUZZLE).exit_code == 2
    assert list(registry._REGISTRY.plugins) == []


def test_entry_points_are_read_only_for_an_unknown_function(monkeypatch, tmp_path):
    plugin()
    Path("evens-1.dist-info").mkdir()
    Path("evens-1.dist-info/METADATA").write_text("Name: evens\nVersion: 1\n")
    Path("evens-1.dist-info/entry_points.txt").write_text("[csp_engine.constraints]\nall = evens\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert csp.loads("define f(x) = abs(x)\nvar x in 1..2\nrule distinct(f(x), 1)").count() == 1
    assert list(registry._REGISTRY.plugins) == []
    assert csp.loads(PUZZLE).count() == 3


@pytest.mark.parametrize("name", ["absent", "absent.py", "absent.inner", "", "."])
def test_a_missing_plugin(name):
    run = count(name)
    assert run.exit_code == 2
    assert "there is no plugin" in run.stderr


@pytest.mark.parametrize("text", ["import absent", "def (", "raise SystemExit(0)"])
def test_a_broken_plugin(text):
    Path("broken.py").write_text(text)
    run = count("broken.py")
    assert run.exit_code == 2
    assert "the plugin `broken.py` raised" in run.stderr
    assert run.stderr.count("File ") == 1


def test_two_plugins_may_not_share_a_name():
    assert "both define `even`" in count(plugin(), plugin("others.py")).stderr


@pytest.mark.parametrize(
    "rule", ["rule even(0)", "rule even(x)", "rule even(x * x * x * y)", "rule not even(y)"]
)
def test_an_exception_shows_the_users_frames_only(rule):
    run = count(plugin(body="1 / x > 0"), text=f"var x in 0..3\nvar y in 0..99\n{rule}")
    assert run.exit_code == 2
    assert run.stderr.startswith("<stdin>:3:")
    assert "`even(0)` raised ZeroDivisionError" in run.stderr
    assert run.stderr.count("File ") == 1
    assert 'evens.py", line 4, in even' in run.stderr


@pytest.mark.parametrize("top", [50, 5000])
def test_ctrl_c_stops_a_slow_predicate(top):
    plugin(body="bool(print(x, flush=True) or __import__('time').sleep(0.2))")
    Path("slow.csp").write_text(f"var x in 1..{top}\nrule even(x)")
    command = [sys.executable, "-m", "csp_engine", "count", "slow.csp", "--plugin", "evens.py"]
    home = {"PYTHONPATH": str(Path(csp.__file__).parents[1])}
    with subprocess.Popen(
        command,
        env=os.environ | home,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        later_calls = process.stdout.readlines()
    assert process.returncode == 130
    assert len(later_calls) < 20
