"""`csp solve --svg`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands

OUT = Path("out.svg")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def solve(*args, text=None):
    return CliRunner().invoke(commands, ["solve", *args], input=text, catch_exceptions=False)


@pytest.mark.parametrize("name", ["hitori", "water-jugs"])
def test_the_solution_is_printed_as_ever_and_drawn(name):
    result = solve(name, "--svg", "out.svg")
    assert (result.exit_code, result.stdout) == (0, solve(name).stdout)
    assert OUT.read_text("utf-8").strip() == csp.load(name).solve().solutions[0].to_svg()


def test_json_stays_whole():
    assert json.loads(solve("queens", "--json", "--svg", "out.svg").stdout)["status"] == "solved"
    assert OUT.exists()


def test_a_blank_prints_no_solution_and_needs_none():
    result = solve("queens", "--set", "n=3", "--svg", "out.svg", "--blank")
    assert (result.exit_code, result.stdout) == (0, "")
    assert OUT.read_text("utf-8").strip() == csp.load("queens", n=3).to_svg()


def test_a_file_is_replaced_only_by_force_and_only_by_a_picture():
    OUT.write_text("mine")
    assert "already exists" in solve("queens", "--svg", "out.svg").stderr
    unsolvable = solve("queens", "--set", "n=3", "--svg", "out.svg", "--force")
    assert (unsolvable.exit_code, OUT.read_text()) == (1, "mine")
    assert "was not written" in unsolvable.stderr
    assert solve("queens", "--svg", "out.svg", "--force").exit_code == 0
    assert OUT.read_text().startswith("<svg")


@pytest.mark.parametrize("blank", [[], ["--blank"]])
def test_a_limit_leaves_no_file(blank):
    result = solve("queens", "--set", "n=5000", "--timeout", "1e-9", "--svg", "out.svg", *blank)
    assert (result.exit_code, OUT.exists()) == (3, False)
    assert "time limit" in result.stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("queens --svg out.svg --all", "one picture"),
        ("queens --svg out.svg --limit 2", "one picture"),
        ("queens --svg out.svg --each -", "one picture"),
        ("queens --blank", "needs --svg"),
        ("queens --svg out.svg --blank --json", "solves nothing"),
        ("queens --svg nowhere/out.svg", "no folder"),
        ("water-jugs --svg out.svg --blank", "no blank picture"),
        ("- --svg out.svg", "too large to draw"),
    ],
)
def test_refusals(args, message):
    result = solve(*args.split(), text="var x[1..2000] in bool")
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert message in result.stderr
