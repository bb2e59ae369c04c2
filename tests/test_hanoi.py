"""The Hanoi methods against published lengths, the textbook recurrences and the rules."""

import json
import os
import subprocess
import sys
import tracemalloc
from decimal import Decimal
from functools import cache
from itertools import islice, permutations
from pathlib import Path

import pytest
from click.testing import CliRunner

import csp_engine as csp
from csp_engine.cli.main import commands
from csp_engine.hanoi import Towers, compare, plan
from csp_engine.solving.build import BUILD


def run(line, *more):
    return CliRunner().invoke(commands, ["hanoi", *line.split(), *more], catch_exceptions=False)


def spelt(moves):
    return " ".join(start + end for start, end in moves)


@cache
def least(disks, pegs):
    if disks == 1 or pegs == 3:
        return 2**disks - 1
    return min(2 * least(top, pegs) + least(disks - top, pegs - 1) for top in range(1, disks))


def three(n, a, b, c):
    return [*three(n - 1, a, c, b), (a, b), *three(n - 1, c, b, a)] if n else []


def halving(n, a, b, c, d):
    if not n:
        return []
    k = n // 2
    middle = [*three(k, a, d, b), (a, b), *three(k, d, b, a)]
    return halving(n - 1 - k, a, c, b, d) + middle + halving(n - 1 - k, c, b, a, d)


def test_the_moves_are_those_of_the_plain_recursions():
    assert spelt(plan(Towers(2), "recursive")) == "ac ab cb"
    assert spelt(plan(Towers(3, 4), "halves")) == "ac ad ab db cb"
    for disks in range(1, 13):
        for method, moves in (
            (plan(Towers(disks), "recursive"), three(disks, *"abc")),
            (plan(Towers(disks, 4), "halves"), halving(disks, *"abcd")),
        ):
            assert (list(method), method.length) == (moves, len(moves))


@pytest.mark.parametrize(
    ("method", "pegs", "lengths"),
    [
        ("halves", 4, [1, 3, 5, 9, 13, 21, 25, 41, 49, 81]),
        ("frame-stewart", 4, [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]),
        ("frame-stewart", 5, [1, 3, 5, 7, 11, 15, 19, 23]),
        ("search", 3, [1, 3, 7, 15, 31]),
        ("search", 4, [1, 3, 5, 9, 13, 17]),
        ("search", 5, [1, 3, 5, 7, 11]),
    ],
)
def test_known_lengths(method, pegs, lengths):
    assert [plan(Towers(n, pegs), method).length for n in range(1, len(lengths) + 1)] == lengths


@pytest.mark.parametrize("pegs", [4, 5, 6, 7, 9, 30])
def test_frame_stewart_takes_the_best_split(pegs):
    for disks in range(1, 50):
        towers = Towers(disks, pegs)
        found = plan(towers)
        assert found.length == len(list(found)) == least(disks, pegs)
        assert towers.solved_by(found)


@pytest.mark.parametrize("method", ["halves", "frame-stewart", "search"])
def test_any_peg_may_be_the_source_or_the_target(method):
    for source, target in permutations("wxyz", 2):
        towers = Towers(3, list("wxyz"), source, target)
        assert towers.solved_by(plan(towers, method))


@pytest.mark.parametrize("moves", ["", "ac ab", "ab ab", "cb", "ax", "aa ac ab cb", "ab ac bc"])
def test_the_checker_refuses(moves):
    assert not Towers(2).solved_by(map(tuple, moves.split()))


@pytest.mark.parametrize(
    ("method", "pegs"), [("recursive", 3), ("halves", 4), ("frame-stewart", 4)]
)
def test_a_tall_pile_is_moved_lazily(method, pegs):
    tracemalloc.start()
    try:
        assert sum(1 for _ in islice(plan(Towers(10_000, pegs), method), 20_000)) == 20_000
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_very_many_pegs():
    towers = Towers(10_000, 5_000)
    found = plan(towers)
    assert found.length == len(list(found)) == 1 + 2 * 4_998 + 4 * 5_001
    assert towers.solved_by(found)


def test_lengths_print_in_full():
    assert run("--disks 64 --pegs 4 --length").output == "18433\n"
    assert run("--disks 2..3 --length").output == "2: 3\n3: 7\n"
    assert Decimal(run("--disks 20000 --length").output) == 2**20000 - 1
    printed = run("--disks 20000 --length --json").output
    assert json.loads(printed, parse_int=Decimal)["length"] == 2**20000 - 1
    assert "not replayed" in run("--disks 20000 --compare --pegs 3").output


def test_names_stay_text():
    names = ("--names", 'x"y,\x1b[1m,北')
    assert json.loads(run("--disks 1 --json", *names).output)["moves"] == [['x"y', "\x1b[1m"]]
    assert run("--disks 1 --to 北", *names).output == 'x"y -> 北\n'
    assert run("--disks 1", *names).output == 'x"y -> \\x1b[1m\n'


def test_search_ignores_a_file_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("hanoi", "hanoi.csp"):
        Path(name).write_text("var x in 1..2")
    assert spelt(plan(Towers(2), "search")) == "ac ab cb"


def test_compare_shows_where_halving_loses():
    assert (
        "halves first loses at 6 disks: 21 moves against 17" in run("--disks 4..6 --compare").output
    )
    methods = json.loads(run("--disks 6 --pegs 4 --compare --json").output)["methods"]
    assert {name: (m["length"], m["excess"], m["legal"]) for name, m in methods.items()} == {
        "recursive": (63, 46, True),
        "halves": (21, 4, True),
        "frame-stewart": (17, 0, True),
        "search": (17, 0, True),
    }
    assert 17 < methods["search"]["states"] <= 2 * 4**6


def test_only_what_is_proved_is_called_the_optimum():
    assert compare(Towers(3, 5)).proved
    assert "optimum" in run("--disks 17 --pegs 4 --compare").output
    printed = run("--disks 17 --pegs 5 --compare").output
    assert "optimum" not in printed and "skipped: too large, at 5^17 states" in printed


def test_a_limit_is_no_answer():
    result = run("--disks 1000 --method search")
    assert (result.exit_code, result.stdout) == (3, "") and "--max-states" in result.stderr
    with pytest.raises(csp.LimitError, match="time"):
        plan(Towers(12, 4), "search", timeout=1e-6)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--disks 0", "disks must be a whole number from 1"),
        ("--disks -3", "disks must be a whole number from 1"),
        ("--disks 1..99999999999999999999 --length", "to 1,000,000"),
        ("--disks many", "a range such as"),
        ("--disks 5..2 --length", "try 2..5"),
        ("--disks 2..5", "needs --compare or --length"),
        ("--disks 3 --pegs 2", "pegs must be a whole number from 3"),
        ("--disks 3 --pegs 3 --method halves", "works on 4 pegs, not 3"),
        ("--disks 3 --pegs 4 --method recursive", "works on 3 pegs, not 4"),
        ("--disks 3 --names x,y,x", "2 pegs are called `x`"),
        ("--disks 3 --names x,y,", "name is empty"),
        ("--disks 3 --names xyz", "apart by commas"),
        ("--disks 3 --names x,y,z --pegs 4", "has 3 names"),
        ("--disks 3 --from c --to c", "start and end on peg `c`"),
        ("--disks 3 --to d", "the pegs are a, b, c"),
        ("--disks 3 --compare --method search", "every method"),
    ],
)
def test_bad_input(line, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_output_streams_and_a_closed_pipe_ends_it(form, tmp_path):
    command = [sys.executable, "-m", "csp_engine", "hanoi", "--disks", "1000", *form]
    env = os.environ | {"PYTHONPATH": str(Path(csp.__file__).parents[1])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=env, cwd=tmp_path, **pipes) as process:
        try:
            assert len(process.stdout.read(50_000)) == 50_000
            process.stdout.close()
            assert (process.wait(30), process.stderr.read()) == (141, b"")
        finally:
            process.kill()


def test_a_timeout_stops_the_moves_and_leaves_whole_json():
    result = run("--disks 60 --json --timeout 0.05")
    assert (result.exit_code, json.loads(result.stdout)["complete"]) == (3, False)
    assert run("--disks 60 --timeout 0.05").exit_code == 3


@pytest.mark.skipif(BUILD != "compiled", reason="too slow uncompiled")
@pytest.mark.parametrize(("disks", "pegs", "moves"), [(13, 4, 97), (12, 5, 47), (11, 6, 33)])
def test_search_confirms_the_frame_stewart_numbers(disks, pegs, moves):
    rows = json.loads(run(f"--disks {disks} --pegs {pegs} --compare --json").stdout)["methods"]
    assert rows["search"]["length"] == rows["frame-stewart"]["length"] == moves
    assert rows["search"]["legal"]
