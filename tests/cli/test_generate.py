"""`csp generate`."""

import json
import signal
from pathlib import Path

import csp_engine

SMALL = ("generate", "sudoku-generator", "--set", "box=2")
TRIVIAL = "var x in 1..2\ncandidates { clue x = value(x) }"


def test_it_prints_a_puzzle_with_one_solution(csp):
    result = csp(*SMALL)
    assert result.exit_code == 0
    assert csp("count", "-", text=result.stdout).stdout == "1\n"


def test_json_has_a_line_for_each_puzzle_of_the_seed(csp):
    lines = csp(*SMALL, "--json", "--count", "3", "--seed", "5").stdout.splitlines()
    generator = csp_engine.load("sudoku-generator", box=2)
    assert len(lines) == 3
    for number, line in enumerate(map(json.loads, lines), 1):
        made = generator.generate(seed=5, number=number)
        assert (line["source"], line["clues"]) == (made.source, made.clues)
        assert line["solution"]["values"] == made.solution.values
        assert line["difficulty"] == made.difficulty


def test_a_file_is_overwritten_only_when_asked(csp):
    Path("mine.csp").write_text("precious")
    assert csp(*SMALL, "--out", "mine.csp").exit_code == 2
    assert Path("mine.csp").read_text() == "precious"
    assert csp(*SMALL, "--out", "mine.csp", "--force").exit_code == 0
    assert Path("mine.csp").read_text() == csp(*SMALL).stdout


def test_a_series_goes_into_a_folder_or_is_refused_whole(csp):
    assert csp(*SMALL, "--count", "2", "--out", "book").exit_code == 0
    Path("book/sudoku-1.csp").unlink()
    assert csp(*SMALL, "--count", "2", "--out", "book").exit_code == 2
    assert [path.name for path in Path("book").iterdir()] == ["sudoku-2.csp"]


def test_each_line_gets_its_puzzle(csp):
    Path("sizes").write_text('{"id": "a", "islanders": 3}\n{"id": "b", "islanders": 1}\n')
    result = csp("generate", "knights-and-knaves-generator", "--each", "sizes", "--json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["id"], len(first["solution"]["values"]["kind"])) == ("a", 3)
    assert second == {"id": "b", "status": "none"}


def test_failures_have_their_statuses(csp):
    assert csp("generate", "einstein").exit_code == 2
    loose = csp("generate", "-", text=f"var y in 1..2\n{TRIVIAL}")
    assert (loose.exit_code, loose.stdout) == (1, "")
    assert "several solutions" in loose.stderr
    hard = csp("generate", "-", "--difficulty", "expert", "--out", "new.csp", text=TRIVIAL)
    assert (hard.exit_code, list(Path().iterdir())) == (3, [])
    assert csp(*SMALL, "--count", "1000000", "--timeout", "0.2").exit_code == 3


def test_puzzles_stream_until_an_interrupt(start):
    process = start(*SMALL, "--count", "1000000")
    assert process.stdout.readline() == b"# Puzzle 1\n"
    process.send_signal(signal.SIGINT)
    assert b"interrupted" in process.communicate()[1]
    assert process.returncode == 130


def test_a_puzzle_with_an_objective_has_no_difficulty(csp):
    result = csp("generate", "-", "--json", text=f"var y in 1..3\nmaximize y\n{TRIVIAL}")
    assert (result.exit_code, json.loads(result.stdout)["difficulty"]) == (0, None)
