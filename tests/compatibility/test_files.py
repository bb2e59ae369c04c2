"""Files that a release read or wrote keep their meaning. Add to `format-1`, but never edit it."""

import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from csp_engine.cli.main import commands

FROZEN = Path(__file__).with_name("format-1")
CASES = [json.loads(line) for line in (FROZEN / "answers.jsonl").read_text("utf-8").splitlines()]


def run(line, text=None):
    return CliRunner().invoke(commands, shlex.split(line), input=text, catch_exceptions=False)


def cut_to(found, wanted):
    """What was found, without the keys that are not wanted, as a later release may add some."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: cut_to(found[key], wanted[key]) for key in wanted if key in found}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(cut_to, found, wanted))
    return found


@pytest.fixture(autouse=True)
def beside_the_files(monkeypatch):
    monkeypatch.chdir(FROZEN)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"])
def test_a_frozen_file_keeps_its_answer(case):
    printed = run(f"{case['run']} --json", case.get("input")).stdout
    found = [json.loads(line) for line in printed.splitlines()]
    assert cut_to(found, case["gives"]) == case["gives"]


def test_frozen_flatzinc_keeps_its_answer():
    assert run("minizinc solve -a program.fzn").stdout == "x = 1;\ny = 3;\n----------\n==========\n"


def test_every_frozen_file_is_used():
    used = {word.rpartition("=")[2] for case in CASES for word in shlex.split(case["run"])}
    assert {path.name for path in FROZEN.iterdir()} - used == {"answers.jsonl", "program.fzn"}


@pytest.mark.parametrize("name", sorted(path.name for path in FROZEN.glob("drawn*")))
def test_frozen_marks_are_still_drawn(name, tmp_path):
    assert run(f"solve {name} --svg {shlex.quote(str(tmp_path / 'a.svg'))}").exit_code == 0
